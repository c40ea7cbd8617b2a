// SPDX-License-Identifier: GPL-2.0-or-later
/* Finding a member by name, inside unnamed members too. */
#include "member.h"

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
		err = ctfq_find_own_member(dict, ctfq_walk_level(&walk)->type, name, &walk.work,
					   item);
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
	int err = ctfq_find_own_member(dict, type, name, work, item);

	if (err == -ENOENT && ctfq_is_opaque(dict, type))
		return -ENODATA;
	if (err == -ENOENT && ctfq_type(dict, type)->nr_unnamed)
		return find_nested(dict, type, name, work, item);
	return err;
}
