/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finding the definitions that a name has in a scope. */
#ifndef CTFQ_SEARCH_H
#define CTFQ_SEARCH_H

#include "core/dict/key.h"
#include "core/dict/scope.h"

struct ctfq_name {
	struct ctfq_key key;
	u8 space;
	/* The keyword before it, as a kind; CTFQ_KIND_UNKNOWN if there was none. */
	u8 kind;
	/* If nonzero, the name is a basic type's and @key is unused. */
	u16 spelling;
};

/* An entry of a dict, and its type. */
struct ctfq_match {
	const struct ctfq_dict *dict;
	u32 entry;
	u32 type;
	/* The entry also represents its duplicates in other dicts: see directory.h. */
	bool has_duplicates;
	bool duplicates_by_tag;
};

/* Returns 0 to go on, or an errno that ends the search. */
typedef int ctfq_visit_fn(void *context, enum ctfq_space space, const struct ctfq_match *match);

struct ctfq_search {
	struct ctfq_name name;
	struct ctfq_scope scope;
	u32 *work;
	/* Set by ctfq_search(): the first candidate, and whether there are more. */
	struct ctfq_match best;
	bool several;

	/* Private to search.c. */
	u8 rank;
	bool done;
	u8 flags;
	u64 hash;
	ctfq_visit_fn *visit;
	void *context;
};

enum ctfq_visit_flag {
	/* Visit every duplicate, and not just one that represents them all. */
	CTFQ_VISIT_DUPLICATES = BIT(0),
	/* Every definition in the catalog, whatever the scope and whichever hides another. */
	CTFQ_VISIT_EVERYWHERE = BIT(1),
	/* With CTFQ_VISIT_EVERYWHERE, those inside functions too. */
	CTFQ_VISIT_LOCAL = BIT(2),
};

int ctfq_search(struct ctfq_search *search);
int ctfq_search_visit(struct ctfq_search *search, unsigned int flags, ctfq_visit_fn *visit,
		      void *context);

#endif /* CTFQ_SEARCH_H */
