/* SPDX-License-Identifier: GPL-2.0-or-later */
/* ctfq trace: running a probe, and printing its events. */
#ifndef CTFQ_CMD_TRACE_H
#define CTFQ_CMD_TRACE_H

#include "command.h"

enum exit_status do_trace(const struct command *table, const struct arguments *arguments);

#endif /* CTFQ_CMD_TRACE_H */
