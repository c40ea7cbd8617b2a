/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A query as the core takes it. */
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

#endif /* CTFQ_QUERY_H */
