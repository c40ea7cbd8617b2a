/* SPDX-License-Identifier: GPL-2.0-or-later */
/* ctfq diff: what changed between two sources. */
#ifndef CTFQ_CMD_DIFF_H
#define CTFQ_CMD_DIFF_H

#include "command.h"

enum exit_status do_diff(const struct command *table, const struct arguments *arguments);

#endif /* CTFQ_CMD_DIFF_H */
