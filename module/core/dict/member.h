/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finding a member by name. */
#ifndef CTFQ_MEMBER_H
#define CTFQ_MEMBER_H

#include "walk.h"

int ctfq_find_nested_member(const struct ctfq_dict *dict, u32 id, const struct ctfq_key *name,
			    u32 *work, struct ctfq_item *item);

/* Looks among the direct members of struct or union @id.  Leaves item->name unset. */
static __always_inline int ctfq_find_own_member(const struct ctfq_dict *dict, u32 id,
						const struct ctfq_key *name, u32 *work,
						struct ctfq_item *item)
{
	const struct ctfq_dict *owner = ctfq_owner(dict, id);
	const struct ctfq_type *type = ctfq_type(dict, id);
	const u8 *hints = owner->hints + type->first;
	u64 wanted = ctfq_hint(name->hash) * CTFQ_EVERY_BYTE;
	u32 count = type->count;

	/* Fetch the members into the cache while their hints are searched. */
	prefetch(ctfq_cell(&owner->members, type->first, CTFQ_COL_NAME));
	/* Hints are compared eight at a time, so sixteen count as one step of work. */
	if (count >= 16 && !ctfq_spend(work, count / 16))
		return -EOVERFLOW;
	for (u32 at = 0; at < count; at += 8) {
		u64 hits = ctfq_zero_bytes(get_unaligned_le64(hints + at) ^ wanted);

		for (; hits; hits &= hits - 1) {
			u32 index = at + __ffs64(hits) / 8;
			struct ctfq_row member;

			if (unlikely(index >= count))
				break;
			member = ctfq_row(&owner->members, type->first + index);
			if (likely(ctfq_key_is(name, ctfq_string(owner, member.name)))) {
				item->type = member.type;
				item->value = member.value;
				item->bit_size = member.bit_size;
				item->doubts = ctfq_item_doubts(dict, id, index);
				return 0;
			}
			if (!ctfq_spend(work, 1 + name->length / 8))
				return -EOVERFLOW;
		}
	}
	return -ENOENT;
}

#endif /* CTFQ_MEMBER_H */
