// SPDX-License-Identifier: GPL-2.0-or-later
/* ctfq uses: what holds, points to, takes or returns a type. */
#include "link/graph/map.h"
#include "uses.h"
#include "walk.h"

#define MAX_DEPTH 1024

enum use {
	HOLDS = BIT(0),
	POINTS = BIT(1),
	TAKES = BIT(2),
	RETURNS = BIT(3),
	/* Set for each type that has been examined, since the map cannot store 0. */
	KNOWN = BIT(4),
};

struct search {
	struct ctfq_description target;
	const char *target_name;
	/* Caches, for each type handle, its bits of enum use. */
	struct map uses;
	u32 depth;
	/* The dict that is being searched. */
	const struct libctfq_dict *dict;
	/* How many uses have been printed. */
	u32 count;
};

static unsigned int tag_kind_of(const struct ctfq_description *is)
{
	if (is->kind != CTFQ_KIND_FORWARD)
		return is->kind;
	return is->tag_kind ?: CTFQ_KIND_STRUCT;
}

/* A forward declaration of the target counts as the target, as does a copy in another dict. */
static bool is_target(const struct search *search, const struct ctfq_description *is)
{
	const struct ctfq_description *target = &search->target;
	bool both_sized = is->traits & target->traits & CTFQ_SIZED;

	if (is->type == target->type)
		return true;
	if (!*search->target_name || tag_kind_of(is) != tag_kind_of(target))
		return false;
	if (both_sized && (is->type_size != target->type_size || is->count != target->count))
		return false;
	return !strcmp(name_of_type(is->type), search->target_name);
}

static u32 uses_in(struct search *search, u64 type);

static u32 uses_in_prototype(struct search *search, const struct ctfq_description *function)
{
	u32 uses = uses_in(search, function->referenced) & (HOLDS | POINTS) ? RETURNS : 0;
	const void *mark = pool_mark();

	libctfq_for_each(members_of(function->type), parameter)
		if (uses_in(search, parameter->type) & (HOLDS | POINTS))
			uses |= TAKES;
	pool_release(mark);
	return uses;
}

static u32 find_uses_in(struct search *search, u64 type)
{
	struct ctfq_description is = describe(type);
	u32 uses;

	while (!is_target(search, &is)) {
		if (is.kind == CTFQ_KIND_FUNCTION)
			return uses_in_prototype(search, &is);
		if (!is.referenced)
			return 0;
		if (is.kind != CTFQ_KIND_POINTER) {
			is = describe(is.referenced);
			continue;
		}
		uses = uses_in(search, is.referenced);
		return uses & HOLDS ? POINTS : uses;
	}
	return HOLDS;
}

static u32 uses_in(struct search *search, u64 type)
{
	u32 uses = type ? map_get(&search->uses, type) : KNOWN;

	if (uses || failed())
		return uses & ~KNOWN;
	if (++search->depth > MAX_DEPTH)
		fail(EOVERFLOW, "pointers and prototypes nest more than %u deep", MAX_DEPTH);
	uses = find_uses_in(search, type);
	search->depth--;
	map_set(&search->uses, type, uses | KNOWN);
	return uses;
}

static void show_uses(struct search *search, const char *name, u64 type)
{
	static const char *const words[] = { "holds", "points", "takes", "returns" };
	u32 uses = uses_in(search, type);

	for (size_t i = 0; uses && i < ARRAY_SIZE(words); i++) {
		if (!(uses & BIT(i)))
			continue;
		json_open(NULL, '{');
		json_string("name", name);
		json_string("how", words[i]);
		json_string("dict", search->dict->name);
		json_close('}');
		say("%-8s %s:%s\n", words[i], printable(search->dict->name), printable(name));
		search->count++;
	}
}

static void show_member_uses(void *search, const char *path, const struct libctfq_entry *member,
			     u64 bit)
{
	show_uses(search, path, member->type);
}

void do_uses(const struct arguments *arguments)
{
	struct search search = {};
	const struct member_visitor visitor = { show_member_uses, &search };
	u64 type = find_type(arguments->text);

	if (!type)
		return;
	search.target = describe(type);
	search.target_name = name_of_type(type);
	json_string("type", c_type(type));
	json_open("uses", '[');
	libctfq_for_each(searched_dicts(), dict) {
		const void *mark = pool_mark();

		search.dict = dict;
		walk_dict(&visitor, dict->id);
		libctfq_for_each(symbols_of(dict->id), symbol)
			show_uses(&search, symbol->name, symbol->type);
		pool_release(mark);
	}
	json_close(']');
	map_free(&search.uses);
	if (!search.count)
		fail(ENOENT, "no member, function or variable uses %s", c_type(type));
}
