/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The table of commands. */
#ifndef CTFQ_COMMANDS_H
#define CTFQ_COMMANDS_H

#include "cmd/command.h"

extern const struct command commands[];

#endif /* CTFQ_COMMANDS_H */
