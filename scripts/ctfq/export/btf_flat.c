// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Most BPF programs were built from BTF in which pahole had flattened a[2][3] into a[6], and
 * libbpf relocates an access only against an array of the same shape.  It tries every type of a
 * name, and ignores a suffix that starts with ___.  So each type that holds an array of arrays
 * gets a flat twin.
 */
#include "btf_flat.h"
#include "btf_tags.h"
#include "core/dict/limits.h"
#include "ctfq/query/type.h"
#include "lib/platform/words.h"

/* Merged types can nest deeper, or hold themselves.  The check of the export then refuses them. */
#define MAX_DEPTH (CTFQ_MAX_DEPTH * CTFQ_MAX_DEPTH)

struct flattener {
	struct btf *btf;
	struct map *flat_ids;
	u32 depth;
};

static int flatten(struct flattener *flattener, u32 id);

/* Returns a copy, since adding a record may move the strings. */
static const char *name_with(const struct btf *btf, u32 offset, const char *suffix)
{
	const char *name = btf__str_by_offset(btf, offset);

	return *name ? pool_printf("%s%s", name, suffix) : "";
}

/*
 * A twin goes unnamed if ctfq could not read its name back.  No program seeks it, since the kernel
 * allows only far shorter names in its BTF.
 */
static const char *twin_name(const struct btf *btf, const struct btf_type *type)
{
	const char *name = name_with(btf, type->name_off, FLAT_SUFFIX);

	return strlen(name) > CTFQ_MAX_NAME ? "" : name;
}

static int flatten_array(struct flattener *flattener, u32 id)
{
	struct btf *btf = flattener->btf;
	struct btf_array array = *btf_array(btf__type_by_id(btf, id));
	u32 inner = array.type;
	u64 length = array.nelems;
	int element;

	while (btf_is_array(btf__type_by_id(btf, inner))) {
		const struct btf_array *row = btf_array(btf__type_by_id(btf, inner));

		length *= row->nelems;
		if (length > U32_MAX)
			return id;
		inner = row->type;
	}
	element = flatten(flattener, inner);
	if (element < 0)
		return element;
	return element == array.type ? id : btf__add_array(btf, array.index_type, element, length);
}

static int flatten_reference(struct flattener *flattener, u32 id)
{
	struct btf *btf = flattener->btf;
	struct btf_type reference = *btf__type_by_id(btf, id);
	int target = flatten(flattener, reference.type);

	if (target < 0)
		return target;
	if (target == reference.type)
		return id;
	if (btf_is_typedef(&reference) && *twin_name(btf, &reference))
		return btf__add_typedef(btf, twin_name(btf, &reference), target);
	if (btf_is_ptr(&reference))
		return btf__add_ptr(btf, target);
	/* libbpf looks through typedefs, qualifiers and tags, so the twin needs none. */
	return target;
}

/* bpf_core_type_matches() compares an array behind a pointer, but a struct there only by name. */
static bool points_to_array_of_arrays(const struct btf *btf, const struct btf_type *type)
{
	if (!btf_is_ptr(type))
		return false;
	type = btf__type_by_id(btf, type->type);
	for (int depth = 0; depth < CTFQ_MAX_DEPTH && (btf_is_mod(type) || btf_is_typedef(type)); depth++)
		type = btf__type_by_id(btf, type->type);
	return btf_is_array(type) && btf_is_array(btf__type_by_id(btf, btf_array(type)->type));
}

static int add_twin(struct flattener *flattener, u32 id)
{
	struct btf *btf = flattener->btf;
	struct btf_type head = *btf__type_by_id(btf, id);
	const char *name = twin_name(btf, &head);
	int twin = btf_is_struct(&head) ? btf__add_struct(btf, name, head.size) :
					  btf__add_union(btf, name, head.size);

	for (u32 i = 0; i < btf_vlen(&head) && twin > 0; i++) {
		const struct btf_type *type = btf__type_by_id(btf, id);
		const struct btf_member *member = &btf_members(type)[i];
		int err = btf__add_field(btf, name_with(btf, member->name_off, ""),
					 flatten(flattener, member->type),
					 btf_member_bit_offset(type, i),
					 btf_member_bitfield_size(type, i));

		if (err)
			return err;
	}
	return twin;
}

/* The members' twins are added first, since no record may come between a struct's members. */
static int flatten_members(struct flattener *flattener, u32 id)
{
	bool differs = false;

	for (u32 i = 0; i < btf_vlen(btf__type_by_id(flattener->btf, id)); i++) {
		u32 type = btf_members(btf__type_by_id(flattener->btf, id))[i].type;
		int flat = flatten(flattener, type);

		if (flat < 0)
			return flat;
		differs |= flat != type;
	}
	return differs ? add_twin(flattener, id) : id;
}

/* Returns the type's twin, or @id if it needs none, or a negative errno. */
static int flatten(struct flattener *flattener, u32 id)
{
	const struct btf_type *type = btf__type_by_id(flattener->btf, id);
	int flat = map_get(flattener->flat_ids, id);
	bool refers = btf_is_typedef(type) || btf_is_mod(type) ||
		      points_to_array_of_arrays(flattener->btf, type);

	if (flat)
		return flat;
	if ((!btf_is_array(type) && !btf_is_composite(type) && !refers) ||
	    flattener->depth == MAX_DEPTH)
		return id;
	map_set(flattener->flat_ids, id, id);
	flattener->depth++;
	if (refers)
		flat = flatten_reference(flattener, id);
	else if (btf_is_array(type))
		flat = flatten_array(flattener, id);
	else
		flat = flatten_members(flattener, id);
	flattener->depth--;
	if (flat > 0)
		map_set(flattener->flat_ids, id, flat);
	return flat;
}

/* Returns "" for a type that libbpf does not seek by name when it relocates an access. */
static const char *sought_name(const struct btf *btf, u32 id)
{
	const struct btf_type *type = btf__type_by_id(btf, id);

	return btf_is_composite(type) || btf_is_typedef(type) ?
		btf__str_by_offset(btf, type->name_off) : "";
}

int add_flat_types(struct btf *btf, struct map *flat_ids)
{
	struct flattener flattener = { btf, flat_ids };
	u32 end = btf__type_cnt(btf);
	int result = 0;

	/* The source is an export itself if it has twins already. */
	for (u32 id = btf_first_own(btf); id < end; id++)
		if (ends_with(sought_name(btf, id), FLAT_SUFFIX))
			return 0;
	for (u32 id = btf_first_own(btf); id < end && result >= 0; id++)
		if (*sought_name(btf, id))
			result = flatten(&flattener, id);
	return min_t(int, result, 0);
}
