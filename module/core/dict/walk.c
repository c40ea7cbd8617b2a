// SPDX-License-Identifier: GPL-2.0-or-later
/* The walk over a type's parts, and finding a member by name. */
#include "walk.h"

/* @type resolves to a struct, union or array. */
void ctfq_walk_start(struct ctfq_walk *walk, const struct ctfq_dict *dict, u32 type)
{
	walk->dict = dict;
	walk->base = 0;
	walk->depth = 1;
	walk->work = 0;
	walk->levels[0] = (struct ctfq_level){ ctfq_resolve(dict, type) };
}

/* Returns 1 with an item, its offset counted from the start; 0 at the level's end; or an errno. */
int ctfq_walk_next(struct ctfq_walk *walk, struct ctfq_item *item)
{
	struct ctfq_level *level = ctfq_walk_level(walk);

	if (!ctfq_spend(&walk->work, 1))
		return -EOVERFLOW;
	if (level->next >= ctfq_walk_type(walk)->count)
		return 0;
	*item = ctfq_item(walk->dict, level->type, level->next++);
	item->value += walk->base;
	return 1;
}

/* Goes into the current item.  The depth can overflow only if the walk began at an array. */
int ctfq_walk_enter(struct ctfq_walk *walk, const struct ctfq_item *item)
{
	if (walk->depth == CTFQ_MAX_DEPTH)
		return -EOVERFLOW;
	walk->levels[walk->depth++] = (struct ctfq_level){ ctfq_resolve(walk->dict, item->type) };
	walk->base = item->value;
	return 0;
}

/* Comes back to the item that was entered.  Returns false on leaving the outermost type. */
bool ctfq_walk_leave(struct ctfq_walk *walk, struct ctfq_item *item)
{
	if (!--walk->depth)
		return false;
	*item = ctfq_item(walk->dict, ctfq_walk_level(walk)->type, ctfq_walk_level(walk)->next - 1);
	walk->base -= item->value;
	item->value += walk->base;
	return true;
}

/* The doubts about where the current item of each of the outer @levels lies. */
u32 ctfq_walk_doubts(const struct ctfq_walk *walk, u32 levels)
{
	u32 doubts = 0;

	for (const struct ctfq_level *level = walk->levels; level < walk->levels + levels; level++) {
		const struct ctfq_type *type = ctfq_type(walk->dict, level->type);

		doubts |= ctfq_item_doubts(walk->dict, level->type, level->next - 1);
		/* An element's place follows from the size of those before it. */
		if (type->kind == CTFQ_KIND_ARRAY)
			doubts |= ctfq_traits(walk->dict, type->ref) & CTFQ_DOUBTS;
	}
	return doubts;
}

static __always_inline int find_direct(const struct ctfq_dict *dict, u32 id,
				       const struct ctfq_key *name, u32 *work,
				       struct ctfq_item *item)
{
	const struct ctfq_dict *owner = ctfq_owner(dict, id);
	const struct ctfq_type *type = ctfq_type(dict, id);
	u64 wanted = ctfq_key_hint(name) * CTFQ_EVERY_BYTE;
	u32 end = type->first + type->count;

	/* Fetch the members into the cache while their hints are searched. */
	prefetch(owner->members + type->first);
	prefetch(owner->members + end - !!type->count);
	/* Hints are compared eight at a time, so sixteen count as one step of work. */
	if (!ctfq_spend(work, type->count / 16))
		return -EOVERFLOW;
	for (u32 at = type->first; at < end; at += 8) {
		u64 hits = ctfq_zero_bytes(get_unaligned_le64(owner->hints + at) ^ wanted);

		for (; hits && at + __ffs64(hits) / 8 < end; hits &= hits - 1) {
			const struct ctfq_member *member = &owner->members[at + __ffs64(hits) / 8];

			if (ctfq_key_is(name, ctfq_string(owner, member->name))) {
				item->type = member->type;
				item->value = member->bit_offset;
				item->bit_size = member->bit_size;
				item->doubts = ctfq_item_doubts(dict, id,
								member - owner->members - type->first);
				return 0;
			}
			if (!ctfq_spend(work, 1 + name->length / 8))
				return -EOVERFLOW;
		}
	}
	return -ENOENT;
}

static void skip_named(struct ctfq_walk *walk)
{
	struct ctfq_level *level = ctfq_walk_level(walk);
	const struct ctfq_type *type = ctfq_walk_type(walk);
	const u8 *hints = ctfq_owner(walk->dict, level->type)->hints;
	u32 next = type->nr_unnamed ? level->next : type->count;

	while (next < type->count && hints[type->first + next])
		next++;
	level->next = next;
}

/* Whether an unnamed member may have members that the data does not show. */
static bool hides_members(const struct ctfq_dict *dict, const struct ctfq_item *unnamed)
{
	return ctfq_is_opaque(dict, unnamed->type) ||
	       (ctfq_resolved(dict, unnamed->type)->kind == CTFQ_KIND_UNKNOWN && !unnamed->bit_size);
}

/* Not inlined, so that the usual lookup does without the walk's stack. */
static noinline int find_nested(const struct ctfq_dict *dict, u32 type, const struct ctfq_key *name,
				u32 *work, struct ctfq_item *item)
{
	struct ctfq_item holder;
	struct ctfq_walk walk;
	int err = -ENOENT, missing = -ENOENT;

	ctfq_walk_start(&walk, dict, type);
	walk.work = *work;
	while (err == -ENOENT) {
		int more;

		skip_named(&walk);
		more = ctfq_walk_next(&walk, &holder);
		if (more < 0)
			return more;
		if (!more && !ctfq_walk_leave(&walk, &holder))
			return missing;
		if (!more || *holder.name)
			continue;
		if (hides_members(dict, &holder))
			missing = -ENODATA;
		if (!ctfq_has_members(ctfq_resolved(dict, holder.type)))
			continue;
		err = ctfq_walk_enter(&walk, &holder);
		if (err)
			return err;
		err = find_direct(dict, ctfq_walk_level(&walk)->type, name, &walk.work, item);
	}
	*work = walk.work;
	if (err)
		return err;
	item->value += walk.base;
	item->doubts |= ctfq_walk_doubts(&walk, walk.depth - 1);
	return 0;
}

/*
 * Looks in struct or union @type, and in its unnamed members.  Leaves item->name
 * unset.  Returns -ENODATA if the name could be among members that are unknown.
 */
int ctfq_find_member(const struct ctfq_dict *dict, u32 type, const struct ctfq_key *name,
		     u32 *work, struct ctfq_item *item)
{
	int err = find_direct(dict, type, name, work, item);

	if (err == -ENOENT && ctfq_is_opaque(dict, type))
		return -ENODATA;
	if (err == -ENOENT && ctfq_type(dict, type)->nr_unnamed)
		return find_nested(dict, type, name, work, item);
	return err;
}
