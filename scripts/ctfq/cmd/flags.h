/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The commands that name a value. */
#ifndef CTFQ_CMD_FLAGS_H
#define CTFQ_CMD_FLAGS_H

#include "command.h"

/* Whether enum has been given TYPE VALUE, and not a NAME. */
bool ends_in_value(const struct arguments *arguments);
void do_enum_value(const struct arguments *arguments);
void do_flags(const struct arguments *arguments);

#endif /* CTFQ_CMD_FLAGS_H */
