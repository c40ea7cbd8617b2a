/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The command that writes all types for other tools. */
#ifndef CTFQ_CMD_EXPORT_H
#define CTFQ_CMD_EXPORT_H

#include "command.h"

enum exit_status do_export(const struct command *table, const struct arguments *arguments);

#endif /* CTFQ_CMD_EXPORT_H */
