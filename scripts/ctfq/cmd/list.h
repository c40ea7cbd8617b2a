/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The commands that list names and types. */
#ifndef CTFQ_CMD_LIST_H
#define CTFQ_CMD_LIST_H

#include "command.h"

void do_candidates(const struct arguments *arguments);
void do_names(const struct arguments *arguments);
void do_types(const struct arguments *arguments);
void do_labels(const struct arguments *arguments);

#endif /* CTFQ_CMD_LIST_H */
