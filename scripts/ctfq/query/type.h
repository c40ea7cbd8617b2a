/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Wrappers of libctfq's queries about a type or a dict.  Results last until the next pool_drain().
 * Any call can fail, for example when a module is unloaded.  It then records the error with fail()
 * and returns an empty result, so a caller need check failed() only to avoid wasted work.
 */
#ifndef CTFQ_QUERY_TYPE_H
#define CTFQ_QUERY_TYPE_H

#include "source.h"

struct ctfq_description describe(u64 type);
struct ctfq_description describe_resolved(u64 type);
struct ctfq_details details_of(u64 type, u32 flags);
struct libctfq_entry **members_of(u64 type);
const char *name_of_type(u64 type);
const char *declaration(u64 type, const char *name);
const char *c_type(u64 type);

struct libctfq_entry **types_of(u32 dict);
struct libctfq_entry **symbols_of(u32 dict);
/* NULL after a failure. */
const struct libctfq_dict *dict_by_id(u32 id);
const char *dict_name(u32 id);

/*
 * These hand a libctfq result to pool_keep(), and record @failure unless it is NULL.  They return
 * an empty list or string in place of NULL.
 */
struct libctfq_entry **keep_entries(struct libctfq_entry **entries,
				    struct libctfq_failure *failure);
const char *keep_text(char *text, struct libctfq_failure *failure);

/* ctfq export btf ends the name of a type's copy with this, if it has flattened the copy's arrays. */
#define FLAT_SUFFIX "___flat"

static inline bool has_members(unsigned int kind)
{
	return kind == CTFQ_KIND_STRUCT || kind == CTFQ_KIND_UNION;
}

#endif /* CTFQ_QUERY_TYPE_H */
