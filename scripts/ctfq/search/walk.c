// SPDX-License-Identifier: GPL-2.0-or-later
/* Visiting the members of a struct or union, and those of the unnamed types inside it. */
#include "ctfq/query/source.h"
#include "walk.h"

/* Unnamed types can nest so that the number of paths grows exponentially. */
#define MAX_NESTED	(1U << 18)
#define MAX_PATH	(1U << 16)
/* Types from no compiler can have an unnamed struct that points to itself. */
#define MAX_DEPTH	256

struct walk {
	const struct member_visitor *visitor;
	u32 nr_nested;
	u32 depth;
	char path[MAX_PATH];
};

static bool has_known_items(const struct ctfq_description *is)
{
	return (has_members(is->kind) || is->kind == CTFQ_KIND_ENUM) && is->traits & CTFQ_SIZED &&
	       !(is->traits & CTFQ_OPAQUE);
}

/* Skips qualifiers and type tags, but stops at a typedef. */
static struct ctfq_description unqualified(u64 type)
{
	struct ctfq_description is = describe(type);

	while (is.kind > CTFQ_KIND_TYPEDEF)
		is = describe(is.referenced);
	return is;
}

static bool append(struct walk *walk, size_t *length, const char *text)
{
	if (*length + strlen(text) >= MAX_PATH)
		return fail(EOVERFLOW, "%.64s...: the path is longer than %u bytes", walk->path,
			    MAX_PATH);
	*length = stpcpy(walk->path + *length, text) - walk->path;
	return true;
}

static void walk_body(struct walk *walk, u64 type, size_t length, u64 bit);

static void enter(struct walk *walk, const struct ctfq_description *is, size_t length, u64 bit)
{
	if (!has_members(is->kind) || !has_known_items(is))
		return;
	walk->depth++;
	if (++walk->nr_nested > MAX_NESTED || walk->depth > MAX_DEPTH)
		fail(EOVERFLOW, "%.64s...: the members fan out too far", walk->path);
	else
		walk_body(walk, is->type, length, bit);
	walk->depth--;
}

/*
 * Enters the struct or union that @type is, holds or points to, if that has no name.  Of an array,
 * only [0] is visited.
 */
static void enter_unnamed(struct walk *walk, u64 type, size_t length, u64 bit)
{
	struct ctfq_description is = unqualified(type);
	const char *separator = ".";

	while ((is.kind == CTFQ_KIND_ARRAY || is.kind == CTFQ_KIND_POINTER) && is.referenced) {
		bool is_pointer = is.kind == CTFQ_KIND_POINTER;

		is = unqualified(is.referenced);
		if (is_pointer)
			bit = 0;
		if (is_pointer && has_members(is.kind))
			separator = "->";
		else if (!append(walk, &length, "[0]"))
			return;
	}
	if (has_members(is.kind) && !*name_of_type(is.type) && append(walk, &length, separator))
		enter(walk, &is, length, bit);
}

/* The path's first @start bytes end with the "." or "->" that goes before a member's name. */
static void walk_body(struct walk *walk, u64 type, size_t start, u64 bit)
{
	libctfq_for_each(members_of(type), member) {
		size_t length = start;

		if (failed())
			return;
		if (!*member->name) {
			struct ctfq_description is = describe_resolved(member->type);

			enter(walk, &is, length, bit + member->value);
		} else if (append(walk, &length, member->name)) {
			walk->visitor->visit(walk->visitor->context, walk->path, member,
					     bit + member->value);
			/* Skipping the kinds that cannot be entered saves a call to describe(). */
			if (member->kind != CTFQ_KIND_INTEGER && member->kind != CTFQ_KIND_TYPEDEF)
				enter_unnamed(walk, member->type, length, bit + member->value);
		}
	}
}

void walk_members(const struct member_visitor *visitor, const struct libctfq_entry *entry)
{
	struct ctfq_description is = { .type = entry->type, .kind = entry->kind,
				       .traits = entry->traits };
	static struct walk walk;
	size_t length = 0;

	walk.visitor = visitor;
	walk.nr_nested = 0;
	if (!*entry->name || !append(&walk, &length, entry->name))
		return;
	if (is.kind == CTFQ_KIND_TYPEDEF)
		enter_unnamed(&walk, describe(entry->type).referenced, length, 0);
	else if (append(&walk, &length, "."))
		enter(&walk, &is, length, 0);
}

u64 body_named_by(const struct libctfq_entry *entry)
{
	struct ctfq_description is = { .type = entry->type, .kind = entry->kind,
				       .traits = entry->traits };

	if (!*entry->name)
		return 0;
	if (is.kind != CTFQ_KIND_TYPEDEF)
		return has_known_items(&is) ? is.type : 0;
	is = unqualified(describe(entry->type).referenced);
	return has_known_items(&is) && !*name_of_type(is.type) ? is.type : 0;
}

struct libctfq_dict **searched_dicts(void)
{
	struct libctfq_dict **dicts = all_dicts(), **end = dicts;
	u32 parent = 0;

	libctfq_for_each(dicts, dict)
		if (dict->own && dict->parent && !source_is_kernel())
			parent = dict->parent;
	libctfq_for_each(dicts, dict)
		if (!dict->error && (dict->own || dict->id == parent))
			*end++ = dict;
	*end = NULL;
	return dicts;
}

void walk_dict(const struct member_visitor *visitor, u32 dict)
{
	const void *before_dict = pool_mark();

	libctfq_for_each(types_of(dict), entry) {
		const void *mark = pool_mark();

		walk_members(visitor, entry);
		pool_release(mark);
	}
	pool_release(before_dict);
}
