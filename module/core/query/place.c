// SPDX-License-Identifier: GPL-2.0-or-later
/* One step of a member path: enter a pointer or array, resolve a forward, select a member. */
#include "place.h"

static int fail(struct ctfq_place *place, int err, enum ctfq_reason why)
{
	place->reason = why;
	return err;
}

/* Fails a step that does not suit @type.  An unknown type might suit it, so that is -ENODATA. */
static int unsuitable(struct ctfq_place *place, const struct ctfq_type *type, enum ctfq_reason why)
{
	if (type->kind == CTFQ_KIND_UNKNOWN)
		return fail(place, -ENODATA, CTFQ_REASON_NO_SIZE);
	return fail(place, -ENOTDIR, why);
}

static int enter_array(struct ctfq_place *place, u64 index)
{
	u32 id = ctfq_resolve(place->dict, place->type);
	const struct ctfq_type *type = ctfq_type(place->dict, id);

	if (type->kind != CTFQ_KIND_ARRAY && place->flattened)
		return fail(place, -ENODATA, CTFQ_REASON_FLATTENED);
	if (type->kind != CTFQ_KIND_ARRAY)
		return unsuitable(place, type, CTFQ_REASON_NOT_ARRAY);
	if (type->flags & CTFQ_UNORDERED)
		return fail(place, -ENODATA, CTFQ_REASON_UNORDERED);
	if (type->count && index >= type->count)
		return fail(place, -ERANGE, CTFQ_REASON_PAST_END);
	if (ctfq_item_doubts(place->dict, id, index) & CTFQ_DOUBT_FLATTENED)
		place->flattened = true;
	/* The first element is at 0, however many dimensions there are. */
	if (place->flattened && index)
		place->doubts |= CTFQ_DOUBT_FLATTENED;
	place->type = type->ref;
	return 0;
}

/* Goes behind the pointer, or into the array, that the step applies to. */
int ctfq_place_enter(struct ctfq_place *place, const struct ctfq_step *step, bool *hopped)
{
	const struct ctfq_type *type = ctfq_resolved(place->dict, place->type);

	*hopped = step->kind != CTFQ_STEP_DOT && type->kind == CTFQ_KIND_POINTER;
	if (step->kind == CTFQ_STEP_DOT)
		return 0;
	if (!*hopped && step->kind == CTFQ_STEP_ARROW)
		return unsuitable(place, type, CTFQ_REASON_NOT_POINTER);
	if (!*hopped)
		return enter_array(place, step->number);

	if (ctfq_is_percpu_pointer(place->dict, place->type))
		place->doubts |= CTFQ_DOUBT_PERCPU;
	/* In a flattened array of pointers, this subscript may be another dimension. */
	if (place->flattened)
		place->doubts |= CTFQ_DOUBT_FLATTENED;
	place->bit_offset = 0;
	place->type = type->ref;
	return 0;
}

static int select_element(struct ctfq_place *place, u64 index)
{
	u64 element_bits = ctfq_size(place->dict, ctfq_type(place->dict, place->type)) * 8, offset;
	u32 traits = ctfq_traits(place->dict, place->type);

	if (!index)
		return 0;
	if (traits & CTFQ_WRAPPED)
		return fail(place, -ENODATA, CTFQ_REASON_WRAPPED);
	if (!(traits & CTFQ_SIZED))
		return fail(place, -ENODATA, CTFQ_REASON_NO_SIZE);
	if (check_mul_overflow(index, element_bits, &offset) ||
	    check_add_overflow(place->bit_offset, offset, &place->bit_offset) ||
	    place->bit_offset > CTFQ_MAX_TYPE_SIZE * 8)
		return fail(place, -ERANGE, CTFQ_REASON_PAST_END);
	place->doubts |= traits & CTFQ_DOUBTS;
	return 0;
}

/* Goes to the step's member or element. */
int ctfq_place_select(struct ctfq_place *place, const struct ctfq_step *step, u32 *work)
{
	u32 id = ctfq_resolve(place->dict, place->type);
	const struct ctfq_type *type = ctfq_type(place->dict, id);

	if (step->kind == CTFQ_STEP_INDEX)
		return select_element(place, step->number);
	if (type->flags & CTFQ_WRAPPED)
		return fail(place, -ENODATA, CTFQ_REASON_WRAPPED);
	if (type->kind == CTFQ_KIND_POINTER && step->kind == CTFQ_STEP_DOT)
		return fail(place, -ENOTDIR, CTFQ_REASON_IS_POINTER);
	if (!ctfq_has_members(type))
		return unsuitable(place, type, CTFQ_REASON_NOT_STRUCT);
	place->reason = CTFQ_REASON_NO_MEMBER;
	return ctfq_place_select_member(place, id, &step->member, work);
}

/* @context is a struct ctfq_item with the expected value.  It collects the CTFQ_DOUBT_* bits. */
static int check_same_value(void *context, enum ctfq_space space, const struct ctfq_match *match)
{
	u64 value = ctfq_get(&match->dict->enumerators, match->entry, CTFQ_COL_VALUE);
	struct ctfq_item *index = context;

	index->doubts |= ctfq_enumerator_doubts(match->dict, match->entry);
	return value == index->value ? 0 : -ENOTUNIQ;
}

/* Sets the number of a subscript that names an enumerator, and adds the doubts about it. */
int ctfq_place_look_up_index(struct ctfq_place *place, struct ctfq_step *step,
			     const struct ctfq_scope *scope, u32 *work)
{
	struct ctfq_search search = { { step->member, CTFQ_ENUMERATORS }, *scope, work };
	const struct ctfq_match *best = &search.best;
	struct ctfq_item index = {};
	int err = ctfq_search(&search);

	if (err)
		return err;
	step->number = ctfq_get(&best->dict->enumerators, best->entry, CTFQ_COL_VALUE);
	index.value = step->number;
	err = ctfq_search_visit(&search, 0, check_same_value, &index);
	/* In a module's type or variable, its own enumerator may be meant and not the kernel's. */
	if (!err && !scope->dict && (!ctfq_catalog_is_base(scope->catalog, place->dict) ||
				     !ctfq_catalog_is_base(scope->catalog, place->root)))
		err = ctfq_search_visit(&search, CTFQ_VISIT_EVERYWHERE, check_same_value, &index);
	place->doubts |= index.doubts;
	if (!err && ctfq_traits(best->dict, best->type) & CTFQ_SIGNED && (s64)step->number < 0)
		return -ERANGE;
	return err;
}

/* Fills @name with the tag and kind of the place's struct, union, enum or forward. */
void ctfq_place_name_tag(const struct ctfq_place *place, struct ctfq_name *name)
{
	u32 id = ctfq_resolve(place->dict, place->type);

	*name = (struct ctfq_name){ ctfq_key_of(ctfq_type_name(place->dict, id)), CTFQ_TYPES,
				    .kind = ctfq_tag_kind(ctfq_type(place->dict, id)) };
}

/* Returns -ENOENT unless the search's scope has a definition that is not inside a function. */
static int search_definition(struct ctfq_search *search)
{
	const struct ctfq_match *best = &search->best;
	int err = ctfq_search(search);

	if (err)
		return err;
	if (ctfq_is_forward(best->dict, best->type) || ctfq_is_local(best->dict, best->type))
		return -ENOENT;
	return 0;
}

/* The BSDs' forwards do not say whether they are of a struct or of a union. */
static int search_tag(struct ctfq_search *search, enum ctfq_kind kind)
{
	int err;

	search->name.kind = kind ?: CTFQ_KIND_STRUCT;
	err = search_definition(search);
	if (err != -ENOENT || kind)
		return err;
	search->name.kind = CTFQ_KIND_UNION;
	return search_definition(search);
}

/*
 * Whether only the name links a forward to this definition.  A program's source files mean one type
 * by a tag, but the kernel cannot know a module's type, nor one module another's.
 */
static bool is_guess(const struct ctfq_place *forward, const struct ctfq_search *search)
{
	const struct ctfq_dict *definer = ctfq_owner(search->best.dict, search->best.type);
	const struct ctfq_dict *declarer =
		ctfq_owner(forward->dict, ctfq_resolve(forward->dict, forward->type));

	return !search->scope.catalog->peers && definer != declarer && definer != declarer->parent;
}

/**
 * ctfq_place_define() - Go from a forward to its first definition
 * @place: where the forward is; unchanged after a failure
 * @scope: the query's.  The forward's own module, or else this, is searched first, and then all.
 * @search: the caller sets ->work.  Afterwards ctfq_search_visit() gives the other definitions.
 *
 * Return: 0, -ENODATA if there is none, -EOVERFLOW, or -EAGAIN if modules must be read first.
 */
int ctfq_place_define(struct ctfq_place *place, const struct ctfq_scope *scope,
		      struct ctfq_search *search)
{
	enum ctfq_kind kind;
	int err;

	ctfq_place_name_tag(place, &search->name);
	kind = search->name.kind;
	search->scope = *scope;
	if (!ctfq_catalog_is_base(scope->catalog, place->dict))
		search->scope.dict = place->dict;

	err = search_tag(search, kind);
	if (err == -ENOENT && search->scope.dict) {
		search->scope.dict = NULL;
		err = search_tag(search, kind);
	}
	if (err)
		return err == -ENOENT ? -ENODATA : err;
	if (is_guess(place, search))
		place->doubts |= CTFQ_DOUBT_GUESS;
	place->dict = search->best.dict;
	place->type = search->best.type;
	return 0;
}
