// SPDX-License-Identifier: GPL-2.0-or-later
/* Finding a fact, and the traits that follow from a type's flags and facts. */
#include "facts.h"

int ctfq_fact_compare(const struct ctfq_fact *left, const struct ctfq_fact *right)
{
	if (left->type != right->type)
		return left->type < right->type ? -1 : 1;
	if (left->item != right->item)
		return left->item < right->item ? -1 : 1;
	return (int)left->kind - (int)right->kind;
}

static int compare_for_search(const void *left, const void *right)
{
	return ctfq_fact_compare(left, right);
}

/* @owner holds the type that @wanted is about, and has facts. */
const struct ctfq_fact *ctfq_fact_search(const struct ctfq_dict *owner,
					 const struct ctfq_fact *wanted)
{
	return bsearch(wanted, owner->facts, owner->nr_facts, sizeof(*wanted), compare_for_search);
}

/* The type's &enum ctfq_trait bits. */
u32 ctfq_traits(const struct ctfq_dict *dict, u32 id)
{
	const struct ctfq_type *inner = ctfq_resolved(dict, id);
	u32 traits = ctfq_type(dict, id)->flags & CTFQ_STORED_TRAITS;

	if (ctfq_is_opaque(dict, id))
		traits |= CTFQ_OPAQUE;

	/* Aliases and arrays got their sizes before their struct was found to be wrapped. */
	while (inner->kind == CTFQ_KIND_ARRAY)
		inner = ctfq_resolved(dict, inner->ref);
	if (inner->flags & CTFQ_WRAPPED)
		traits = (traits & ~CTFQ_SIZED) | CTFQ_WRAPPED;
	return traits;
}
