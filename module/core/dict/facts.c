// SPDX-License-Identifier: GPL-2.0-or-later
/* Finding a fact, and the traits and doubts that follow from a type's flags and facts. */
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

/* The doubts about a whole type that hold for each of its items. */
#define SHARED_BY_ITEMS (CTFQ_DOUBT_FLATTENED | CTFQ_DOUBT_CUT_VALUE)

static u32 stored_doubts(const struct ctfq_dict *dict, u32 id, u32 item, u32 wanted)
{
	const struct ctfq_fact *fact;

	if (!(ctfq_owner(dict, id)->doubts & wanted))
		return 0;
	fact = ctfq_fact(dict, id, item, CTFQ_FACT_DOUBT);
	return fact ? fact->value & wanted : 0;
}

/* The slow half of ctfq_item_doubts(). */
u32 ctfq_search_item_doubts(const struct ctfq_dict *dict, u32 id, u32 index)
{
	u32 doubts = stored_doubts(dict, id, CTFQ_WHOLE_TYPE, SHARED_BY_ITEMS);

	if (ctfq_type(dict, id)->kind == CTFQ_KIND_ARRAY)
		return doubts;
	return doubts | stored_doubts(dict, id, index, CTFQ_DOUBTS);
}

static u32 first_fact_from(const struct ctfq_dict *owner, u32 id)
{
	u32 low = 0, high = owner->nr_facts;

	while (low < high) {
		u32 middle = low + (high - low) / 2;

		if (owner->facts[middle].type < id)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* The most facts of one type that are read.  Past them, any of the dict's doubts may apply. */
#define MAX_FACTS_READ 1024

/* The doubts about a type and about any of its items. */
u32 ctfq_own_doubts(const struct ctfq_dict *dict, u32 id)
{
	const struct ctfq_dict *owner = ctfq_owner(dict, id);
	u32 doubts = 0, first;

	if (!ctfq_type(dict, id)->has_facts || !owner->doubts)
		return 0;
	first = first_fact_from(owner, id);
	for (u32 at = first; at < owner->nr_facts && owner->facts[at].type == id; at++) {
		if (at - first == MAX_FACTS_READ)
			return owner->doubts;
		if (owner->facts[at].kind == CTFQ_FACT_DOUBT)
			doubts |= owner->facts[at].value;
	}
	return doubts & CTFQ_DOUBTS;
}

/* "int __percpu *" points to a tag around int, among any qualifiers. */
bool ctfq_is_percpu_pointer(const struct ctfq_dict *dict, u32 id)
{
	const struct ctfq_type *pointer = ctfq_resolved(dict, id);

	if (pointer->kind != CTFQ_KIND_POINTER)
		return false;
	for (id = pointer->ref; ctfq_is_alias(ctfq_type(dict, id)); id = ctfq_type(dict, id)->ref)
		if (ctfq_type(dict, id)->kind == CTFQ_KIND_TAG &&
		    !strcmp(ctfq_type_name(dict, id), "percpu"))
			return true;
	return false;
}

/* The type's &enum ctfq_trait bits. */
u32 ctfq_search_traits(const struct ctfq_dict *dict, u32 id)
{
	u32 traits = ctfq_type(dict, id)->flags & CTFQ_STORED_TRAITS;
	u32 inner = ctfq_innermost_element(dict, id);

	if (ctfq_is_opaque(dict, id))
		traits |= CTFQ_OPAQUE;

	/* Aliases and arrays got their sizes before their struct was marked CTFQ_WRAPPED. */
	if (ctfq_type(dict, inner)->flags & CTFQ_WRAPPED)
		traits = (traits & ~CTFQ_SIZED) | CTFQ_WRAPPED;
	return traits | stored_doubts(dict, inner, CTFQ_WHOLE_TYPE, CTFQ_DOUBT_ENUM_SIZE);
}
