/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The commands about one type. */
#ifndef CTFQ_CMD_INSPECT_H
#define CTFQ_CMD_INSPECT_H

#include "command.h"

void do_describe(const struct arguments *arguments);
void do_members(const struct arguments *arguments);
void do_at(const struct arguments *arguments);
void do_layout(const struct arguments *arguments);

#endif /* CTFQ_CMD_INSPECT_H */
