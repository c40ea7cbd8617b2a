/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The commands that show values. */
#ifndef CTFQ_CMD_READ_H
#define CTFQ_CMD_READ_H

#include "command.h"

void do_print(const struct arguments *arguments);
void do_read(const struct arguments *arguments);

#endif /* CTFQ_CMD_READ_H */
