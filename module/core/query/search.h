/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finding the one definition that a name has in a scope. */
#ifndef CTFQ_SEARCH_H
#define CTFQ_SEARCH_H

#include "core/dict/scope.h"
#include "core/dict/key.h"
#include "compare.h"

struct ctfq_name {
	struct ctfq_key key;
	u8 space;
	/* The keyword before it, as a kind; CTFQ_KIND_UNKNOWN if there was none. */
	u8 kind;
	/* If nonzero, the name is a basic type's and @key is unused. */
	u16 spelling;
};

struct ctfq_search {
	struct ctfq_name name;
	/* The rest of the query.  Definitions must agree as far as its pointers go. */
	const char *rest;
	u32 rest_length;
	u32 work;
	struct ctfq_match best;
	/* Set, and never cleared, when definitions were taken as equal by a tag alone. */
	bool alike;

	/* Private to search.c. */
	u64 hash;
	u8 rank;
	bool ambiguous;
	bool done;
	void (*visit)(void *context, enum ctfq_space space, const struct ctfq_match *match);
	void *context;
};

int ctfq_search(struct ctfq_search *search, const struct ctfq_scope *scope);
int ctfq_search_all(struct ctfq_search *search, const struct ctfq_scope *scope,
		    void (*visit)(void *, enum ctfq_space, const struct ctfq_match *),
		    void *context);

#endif /* CTFQ_SEARCH_H */
