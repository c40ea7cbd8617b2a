/* SPDX-License-Identifier: GPL-2.0-or-later */
/* ctfq watch: dicts as they come and go. */
#ifndef CTFQ_CMD_WATCH_H
#define CTFQ_CMD_WATCH_H

#include "command.h"

enum exit_status do_watch(const struct command *table, const struct arguments *arguments);

#endif /* CTFQ_CMD_WATCH_H */
