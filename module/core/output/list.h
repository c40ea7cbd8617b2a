/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Answers that are lists of records.  A failure is left in the sink. */
#ifndef CTFQ_LIST_H
#define CTFQ_LIST_H

#include "core/query/search.h"
#include "records.h"

int ctfq_list_candidate(void *context, enum ctfq_space space, const struct ctfq_match *match);
void ctfq_list_items(struct ctfq_records *records, const struct ctfq_dict *dict, u32 type,
		     const u64 *value);

/*
 * A list may run through several dicts, and these give one dict's part of it.
 * Call them only if ctfq_list_enter() returned true for that dict.
 */
bool ctfq_list_enter(struct ctfq_records *records, const struct ctfq_dict *dict);
void ctfq_list_types(struct ctfq_records *records, const struct ctfq_dict *dict);
void ctfq_list_labels(struct ctfq_records *records, const struct ctfq_dict *dict);
void ctfq_list_names(struct ctfq_records *records, const struct ctfq_dict *dict,
		     enum ctfq_space space, const char *glob);
void ctfq_list_dict(struct ctfq_records *records, const struct ctfq_catalog *catalog,
		    const struct ctfq_dict *dict);

#endif /* CTFQ_LIST_H */
