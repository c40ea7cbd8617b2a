/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Answering a query.  This takes no lock and allocates nothing. */
#ifndef CTFQ_FIND_H
#define CTFQ_FIND_H

#include "search.h"
#include "core/output/sink.h"

/* The inputs of &struct ctfq_query, with the text in the kernel. */
struct ctfq_query_input {
	const char *text;
	u32 length;
	u32 scope;
	enum ctfq_what what;
	u64 from;
	/* Takes a struct ctfq_hop for each pointer; without it, one is EMSGSIZE. */
	struct ctfq_sink *hops;
};

static inline enum ctfq_space ctfq_space_of(enum ctfq_what what)
{
	return what == CTFQ_FIND_SYMBOL ? CTFQ_SYMBOLS :
	       what == CTFQ_FIND_ENUMERATOR ? CTFQ_ENUMERATORS : CTFQ_TYPES;
}

static __always_inline void ctfq_answer_type(struct ctfq_answer *answer,
					     const struct ctfq_dict *dict, u32 id)
{
	const struct ctfq_type *type = ctfq_type(dict, id);

	answer->type = ctfq_handle(dict, id);
	answer->kind = type->kind;
	answer->resolved_kind = ctfq_resolved(dict, id)->kind;
	answer->traits = type->flags & CTFQ_STORED_TRAITS;
	if (type->kind == CTFQ_KIND_ARRAY || ctfq_is_alias(type) || type->flags & CTFQ_WRAPPED)
		answer->traits = ctfq_traits(dict, id);
	answer->size = answer->traits & CTFQ_SIZED ? type->size : 0;
}

bool ctfq_shortcut(const struct ctfq_dict *dict, const struct ctfq_query_input *question,
		   struct ctfq_answer *answer);

/* Fills all of @answer, and returns the negative of its error code. */
int ctfq_find(const struct ctfq_view *view, const struct ctfq_query_input *question,
	      struct ctfq_answer *answer);
int ctfq_find_candidates(const struct ctfq_view *view, const struct ctfq_query_input *question,
			 void (*visit)(void *, enum ctfq_space, const struct ctfq_match *),
			 void *context, struct ctfq_error *error);
int ctfq_find_definition(const struct ctfq_view *view, u64 handle, struct ctfq_match *definition,
			 struct ctfq_error *error);
int ctfq_describe(const struct ctfq_view *view, struct ctfq_description *description);

#endif /* CTFQ_FIND_H */
