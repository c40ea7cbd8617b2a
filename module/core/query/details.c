// SPDX-License-Identifier: GPL-2.0-or-later
/* A type's declared alignment, and the doubts about what lies in it. */
#include "core/dict/walk.h"
#include "details.h"
#include "find.h"

static u32 declared_alignment(const struct ctfq_dict *dict, u32 id)
{
	for (;;) {
		const struct ctfq_fact *fact =
			ctfq_fact(dict, id, CTFQ_WHOLE_TYPE, CTFQ_FACT_ALIGNMENT);
		const struct ctfq_type *type = ctfq_type(dict, id);

		if (fact)
			return fact->value;
		if (!ctfq_is_alias(type) && type->kind != CTFQ_KIND_ARRAY)
			return 0;
		id = type->ref;
	}
}

/* Flattening moves no byte, and a missing enumerator only leaves a value without its name. */
static u32 doubts_as_part(const struct ctfq_dict *dict, u32 id)
{
	return ctfq_own_doubts(dict, id) & ~(CTFQ_DOUBT_FLATTENED | CTFQ_DOUBT_INCOMPLETE);
}

/* A layout shows the members of what has no name, or a type without one. */
static bool is_shown_inline(const struct ctfq_dict *dict, const struct ctfq_item *item)
{
	return !*item->name || (ctfq_has_members(ctfq_type(dict, item->type)) &&
				!*ctfq_type_name(dict, item->type));
}

static u32 doubts_inside(const struct ctfq_dict *dict, u32 id, bool deep)
{
	u32 possible = dict->doubts | (dict->parent ? dict->parent->doubts : 0), doubts = 0;
	struct ctfq_walk walk;
	struct ctfq_item item;

	if (!possible)
		return 0;
	ctfq_walk_start(&walk, dict, id);
	for (;;) {
		int more = ctfq_walk_next(&walk, &item);

		/* Too much to look at, so nothing can be ruled out. */
		if (more < 0)
			return possible;
		if (!more) {
			if (!ctfq_walk_leave(&walk, &item))
				return doubts;
			continue;
		}
		doubts |= ctfq_traits(dict, item.type) & CTFQ_DOUBTS;
		if (!deep && !is_shown_inline(dict, &item))
			continue;
		item.type = ctfq_innermost_element(dict, item.type);
		doubts |= doubts_as_part(dict, item.type);
		if (ctfq_has_members(ctfq_type(dict, item.type)) && ctfq_walk_enter(&walk, &item))
			return possible;
	}
}

/* The doubts about all that a layout of the type shows or, if @deep, a value of it. */
u32 ctfq_type_doubts(const struct ctfq_dict *dict, u32 id, bool deep)
{
	u32 doubts = ctfq_traits(dict, id) & CTFQ_DOUBTS;

	if (deep) {
		id = ctfq_innermost_element(dict, id);
		doubts |= doubts_as_part(dict, id);
	} else {
		id = ctfq_resolve(dict, id);
		doubts |= ctfq_own_doubts(dict, id);
	}
	if (ctfq_has_members(ctfq_type(dict, id)))
		doubts |= doubts_inside(dict, id, deep);
	return doubts;
}

/* Fills the outputs, which are zero on entry. */
int ctfq_details(const struct ctfq_view *view, struct ctfq_details *details)
{
	struct ctfq_place definition;
	struct ctfq_scope scope;
	struct ctfq_error error;
	u32 id;
	int err = ctfq_scope_by_handle(view, details->type, &scope, &id);

	if (err)
		return err;
	details->alignment = declared_alignment(scope.dict, id);
	/* There is no more to say of a forward without one definition. */
	if (ctfq_find_definition(view, details->type, &definition, &error))
		return 0;
	if (!details->alignment)
		details->alignment = declared_alignment(definition.dict, definition.type);
	details->doubts = definition.doubts | ctfq_type_doubts(definition.dict, definition.type,
							       details->flags & CTFQ_DETAILS_DEEP);
	return 0;
}
