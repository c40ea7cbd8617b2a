/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Comparing snapshots.  Each function adds to the reply's open list, and returns how many changes. */
#ifndef CTFQ_SEARCH_CHANGES_H
#define CTFQ_SEARCH_CHANGES_H

#include "snapshot.h"

/* One of the two may be NULL. */
u32 show_item_changes(const struct item *old, const struct item *new);
u32 show_text_change(const char *name, const char *change, const char *old, const char *new);
/* Both are sorted.  What a side cannot speak of is no change, and counts in its nr_unknown. */
u32 show_changes(struct snapshot *old, struct snapshot *new);

#endif /* CTFQ_SEARCH_CHANGES_H */
