/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Answers that are lists of records.  A failure is left in the sink. */
#ifndef CTFQ_LIST_H
#define CTFQ_LIST_H

#include "core/query/search.h"
#include "sink.h"

void ctfq_list_end_record(struct ctfq_sink *sink, size_t start, const struct ctfq_dict *dict,
			  const struct ctfq_item *item, u32 traits);
void ctfq_list_item(struct ctfq_sink *sink, const struct ctfq_dict *dict,
		    const struct ctfq_item *item);
void ctfq_list_match(void *sink, enum ctfq_space space, const struct ctfq_match *match);
void ctfq_list_items(struct ctfq_sink *sink, const struct ctfq_dict *dict, u32 type,
		     const u64 *value);
void ctfq_list_types(struct ctfq_sink *sink, const struct ctfq_dict *dict);
void ctfq_list_labels(struct ctfq_sink *sink, const struct ctfq_dict *dict);
void ctfq_list_names(struct ctfq_sink *sink, const struct ctfq_dict *dict, enum ctfq_space space,
		     const char *glob);
void ctfq_list_dicts(struct ctfq_sink *sink, const struct ctfq_view *view);
enum ctfq_reason ctfq_list_covering(struct ctfq_sink *sink, const struct ctfq_dict *dict, u32 type,
				    u64 byte);

bool ctfq_glob_match(const char *glob, const char *name);

/* Not BTF's other records, nor the type 0 that no format stores. */
static inline bool ctfq_is_listed(const struct ctfq_dict *dict, u32 id)
{
	return id && ctfq_type(dict, id)->kind != CTFQ_KIND_NONE;
}

#endif /* CTFQ_LIST_H */
