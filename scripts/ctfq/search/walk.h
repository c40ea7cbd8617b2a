/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Visiting the members of a struct or union, and those of the unnamed types inside it. */
#ifndef CTFQ_SEARCH_WALK_H
#define CTFQ_SEARCH_WALK_H

#include "ctfq/query/find.h"

struct member_visitor {
	/*
	 * @path starts with the outermost type's name, and is valid only during the call.  @bit
	 * is the member's offset from the start of that type, or of what the last pointer points to.
	 */
	void (*visit)(void *context, const char *path, const struct libctfq_entry *member, u64 bit);
	void *context;
};

/*
 * Visits the members of an entry of types_of(), if it has any.  Goes into unnamed members, and into
 * types that have no name, as in sock.sk_backlog.head, even behind a pointer or a typedef.
 */
void walk_members(const struct member_visitor *visitor, const struct libctfq_entry *entry);
/*
 * Returns the struct, union or enum that an entry of types_of() names: the entry itself, or the
 * unnamed type behind a typedef.  Returns 0 for anything else.
 */
u64 body_named_by(const struct libctfq_entry *entry);
/* Returns the dicts of the kernel and its modules, or the dicts of --file and their parent. */
struct libctfq_dict **searched_dicts(void);
/* Calls walk_members() for every type of one dict. */
void walk_dict(const struct member_visitor *visitor, u32 dict);

#endif /* CTFQ_SEARCH_WALK_H */
