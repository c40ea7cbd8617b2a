/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Answering a query.  This takes no lock and allocates nothing. */
#ifndef CTFQ_FIND_H
#define CTFQ_FIND_H

#include "place.h"
#include "query.h"

int ctfq_choose_scope(const struct ctfq_view *view, u32 id, const char *text, struct ctfq_span name,
		      struct ctfq_scope *scope, struct ctfq_error *error);
int ctfq_find(const struct ctfq_view *view, const struct ctfq_query_input *query,
	      struct ctfq_answer *answer);
int ctfq_find_candidates(const struct ctfq_view *view, const struct ctfq_query_input *query,
			 ctfq_visit_fn *visit, void *context, struct ctfq_error *error);
int ctfq_find_definition(const struct ctfq_view *view, u64 handle, struct ctfq_place *definition,
			 struct ctfq_error *error);

#endif /* CTFQ_FIND_H */
