/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Searching every type: for the uses of one, or for members by name. */
#ifndef CTFQ_SEARCH_USES_H
#define CTFQ_SEARCH_USES_H

#include "ctfq/base/words.h"

void do_uses(const struct arguments *arguments);
/* Adds entries to the reply's open list, and returns how many. */
u32 show_members_named(const char *glob);

#endif /* CTFQ_SEARCH_USES_H */
