/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Answering a query.  This takes no lock and allocates nothing. */
#ifndef CTFQ_FIND_H
#define CTFQ_FIND_H

#include "place.h"
#include "shortcut.h"

int ctfq_choose_scope(const struct ctfq_view *view, u32 id, const char *text, struct ctfq_span name,
		      struct ctfq_scope *scope, struct ctfq_error *error);
int ctfq_evaluate(const struct ctfq_view *view, const struct ctfq_query_input *query,
		  struct ctfq_answer *answer);
int ctfq_find_candidates(const struct ctfq_view *view, const struct ctfq_query_input *query,
			 ctfq_visit_fn *visit, void *context, struct ctfq_error *error);
int ctfq_find_definition(const struct ctfq_view *view, u64 handle, struct ctfq_place *definition,
			 struct ctfq_error *error);

/* Fills all of @answer, and returns the negative of its error code. */
static __always_inline int ctfq_find(const struct ctfq_view *view,
				     const struct ctfq_query_input *query,
				     struct ctfq_answer *answer)
{
	if (query->what <= CTFQ_FIND_PATH && !query->scope && !query->from &&
	    !view->kernel->peers && ctfq_shortcut(view->kernel->main, query, answer))
		return 0;
	return ctfq_evaluate(view, query, answer);
}

#endif /* CTFQ_FIND_H */
