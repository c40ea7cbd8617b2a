/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Requests whose results last as long as the pool.  One that fails, as any may
 * when a module goes, fails the reply and returns something empty.  So a caller
 * need only check where going on would take time.
 */
#ifndef CTFQ_ASK_H
#define CTFQ_ASK_H

#include "reply.h"
#include "source.h"

struct ctfq_description describe(u64 type);
struct ctfq_description describe_resolved(u64 type);
const struct ctfq_result *ask_about(unsigned int command, u64 type, u64 value);
const struct ctfq_result *ask_list(unsigned int command, u32 scope);
const struct ctfq_result *members_of(u64 type);
const char *name_of(u64 type);
const char *declaration(u64 type, const char *name);
const char *c_type(u64 type);

/* These leave the reply alone, and set the result's error or return NULL. */
const char *try_c_type(u64 type);
const struct ctfq_result *try_search(unsigned int command, enum ctfq_what what, const char *text);
const struct ctfq_result *try_about(unsigned int command, u64 type, u64 value);
const struct ctfq_result *required_of(const struct ctfq_result *result, u64 type);

const struct ctfq_result *all_dicts(void);
const struct ctfq_dict_record *dict_by_id(u32 id);
const char *dict_name(u32 id);
void ask_forget(void);

static inline bool has_members(unsigned int kind)
{
	return kind == CTFQ_KIND_STRUCT || kind == CTFQ_KIND_UNION;
}

#endif /* CTFQ_ASK_H */
