/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A query as the core takes it, and the part of an answer that says what a type is. */
#ifndef CTFQ_QUERY_H
#define CTFQ_QUERY_H

#include "core/dict/buffer.h"
#include "core/dict/facts.h"

/* The inputs of &struct ctfq_query, with the text in the kernel. */
struct ctfq_query_input {
	const char *text;
	u32 length;
	u32 scope;
	enum ctfq_what what;
	u64 from;
	/* Takes a struct ctfq_hop for each pointer; if NULL, a pointer is EMSGSIZE. */
	const struct ctfq_buffer *hops;
};

static inline enum ctfq_space ctfq_space_of(enum ctfq_what what)
{
	if (what == CTFQ_FIND_SYMBOL)
		return CTFQ_SYMBOLS;
	return what == CTFQ_FIND_ENUMERATOR ? CTFQ_ENUMERATORS : CTFQ_TYPES;
}

static __always_inline void ctfq_answer_type(struct ctfq_answer *answer,
					     const struct ctfq_dict *dict, u32 id)
{
	/* All is read first: the compiler must assume that a store to @answer changes @dict. */
	const struct ctfq_type *type = ctfq_type(dict, id);
	u32 kind = type->kind, resolved_kind = ctfq_resolved(dict, id)->kind;
	u64 handle = ctfq_handle(dict, id), size = type->size;
	u32 traits = ctfq_traits(dict, id);

	answer->type = handle;
	answer->kind = kind;
	answer->resolved_kind = resolved_kind;
	answer->traits = traits;
	answer->size = traits & CTFQ_SIZED ? size : 0;
}

#endif /* CTFQ_QUERY_H */
