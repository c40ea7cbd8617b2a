// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Works out the right answer for a member path, simply and with libbpf alone.  A struct may have
 * several definitions, the "candidates", so each step is applied to all of them.
 */
#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "truth.h"

struct definition {
	const char *tag;
	struct type type;
};

struct state {
	struct type type;
	__u64 bit_offset;
	__u32 bit_size;
	/* The way here led from a forward into another module, and only a name joined the two. */
	bool guessed;
};

struct states {
	struct state *list;
	size_t count;
	/* Some candidate lacked a member or a pointer that the path needs. */
	bool failed;
};

static const struct btf *kernel;
static struct definition *definitions;
static size_t nr_definitions;

/* Returns @list with room for one more.  It doubles when @count is 0 or a power of two. */
static void *grown(void *list, size_t count, size_t size)
{
	if (__builtin_popcountl(count) > 1)
		return list;
	list = reallocarray(list, 2 * count + 1, size);
	if (!list)
		errx(2, "out of memory");
	return list;
}

static const char *tag_of(struct type type)
{
	return btf__name_by_offset(type.btf, btf__type_by_id(type.btf, type.id)->name_off);
}

static int compare_definitions(const void *a, const void *b)
{
	return strcmp(((const struct definition *)a)->tag, ((const struct definition *)b)->tag);
}

void truth_index(struct btf *const *btfs, size_t count)
{
	kernel = btfs[0];
	for (size_t i = 0; i < count; i++) {
		for (__u32 id = i ? btf__type_cnt(kernel) : 1; id < btf__type_cnt(btfs[i]); id++) {
			struct type type = { btfs[i], id };

			if (!btf_is_composite(btf__type_by_id(type.btf, id)) || !*tag_of(type))
				continue;
			definitions = grown(definitions, nr_definitions, sizeof(*definitions));
			definitions[nr_definitions++] = (struct definition){ tag_of(type), type };
		}
	}
	qsort(definitions, nr_definitions, sizeof(*definitions), compare_definitions);
}

const struct btf_type *resolved(struct type *type)
{
	const struct btf_type *record = btf__type_by_id(type->btf, type->id);

	while (btf_is_mod(record) || btf_is_typedef(record)) {
		type->id = record->type;
		record = btf__type_by_id(type->btf, type->id);
	}
	if (btf_is_composite(record) && type->id < btf__type_cnt(kernel))
		type->btf = kernel;
	return record;
}

static void add(struct states *states, struct state state)
{
	resolved(&state.type);
	states->list = grown(states->list, states->count, sizeof(state));
	states->list[states->count++] = state;
}

/* Adds the definitions of @tag in @owner, or anywhere if NULL.  Returns whether there were any. */
static bool add_owned(struct states *states, const char *tag, bool is_union,
		      const struct btf *owner)
{
	const struct definition key = { tag }, *end = definitions + nr_definitions;
	const struct definition *each =
		bsearch(&key, definitions, nr_definitions, sizeof(key), compare_definitions);
	size_t before = states->count;

	while (each && each > definitions && !strcmp(each[-1].tag, tag))
		each--;
	for (; each && each < end && !strcmp(each->tag, tag); each++)
		if ((!owner || each->type.btf == owner) &&
		    btf_is_union(btf__type_by_id(each->type.btf, each->type.id)) == is_union)
			add(states, (struct state){ each->type });
	return states->count > before;
}

/*
 * Adds @tag's definitions by the manual's rule: those in @own, the module that has the pointer;
 * failing that, the kernel's; failing that, those of all modules.
 */
static bool add_definitions(struct states *states, const char *tag, bool is_union,
			    const struct btf *own)
{
	return add_owned(states, tag, is_union, own) || add_owned(states, tag, is_union, kernel) ||
	       add_owned(states, tag, is_union, NULL);
}

static bool add_target(struct states *states, struct type target, bool guessed)
{
	const struct btf_type *record = resolved(&target);
	const struct btf *declarer = target.id < btf__type_cnt(kernel) ? kernel : target.btf;
	size_t first = states->count;

	if (!btf_is_fwd(record)) {
		add(states, (struct state){ target, .guessed = guessed });
		return true;
	}
	if (!add_definitions(states, tag_of(target), btf_kflag(record), target.btf))
		return false;
	for (struct state *each = states->list + first; each < states->list + states->count; each++)
		each->guessed = guessed || (each->type.btf != declarer && each->type.btf != kernel);
	return true;
}

bool first_definition(struct type *forward)
{
	struct states states = {};
	bool found = add_target(&states, *forward, false);

	if (found)
		*forward = states.list[0].type;
	free(states.list);
	return found;
}

static int compare_states(const void *left, const void *right)
{
	const struct state *a = left, *b = right;

	if (a->type.btf != b->type.btf)
		return a->type.btf < b->type.btf ? -1 : 1;
	return (a->type.id > b->type.id) - (a->type.id < b->type.id) ?: a->guessed - b->guessed;
}

/* Follows each candidate's pointer.  Returns false if the pointers' offsets differ. */
static bool follow(struct states *states, struct verdict *verdict)
{
	struct states targets = { .failed = states->failed };
	bool agree = true;
	size_t kept = 0;

	verdict->bit_offsets[verdict->nr_hops++] = states->list[0].bit_offset;
	for (size_t i = 0; i < states->count; i++) {
		struct type pointer = states->list[i].type;
		const struct btf_type *record = resolved(&pointer);

		agree &= states->list[i].bit_offset == states->list[0].bit_offset;
		if (!btf_is_ptr(record) ||
		    !add_target(&targets, (struct type){ pointer.btf, record->type },
				states->list[i].guessed))
			targets.failed = true;
	}
	qsort(targets.list, targets.count, sizeof(*targets.list), compare_states);
	for (size_t i = 0; i < targets.count; i++)
		if (!kept || compare_states(&targets.list[kept - 1], &targets.list[i]))
			targets.list[kept++] = targets.list[i];
	targets.count = kept;
	free(states->list);
	*states = targets;
	return agree;
}

static bool find_member(struct state *state, const char *name)
{
	const struct btf_type *record = resolved(&state->type);

	for (__u32 i = 0; btf_is_composite(record) && i < btf_vlen(record); i++) {
		const struct btf_member *member = &btf_members(record)[i];
		const char *own = btf__name_by_offset(state->type.btf, member->name_off);
		struct state inner = {
			{ state->type.btf, member->type },
			state->bit_offset + btf_member_bit_offset(record, i),
			btf_member_bitfield_size(record, i),
			state->guessed,
		};

		if (*own ? !strcmp(own, name) : find_member(&inner, name)) {
			*state = inner;
			return true;
		}
	}
	return false;
}

static void take_member(struct states *states, const char *name)
{
	size_t kept = 0;

	for (size_t i = 0; i < states->count; i++) {
		if (find_member(&states->list[i], name))
			states->list[kept++] = states->list[i];
		else
			states->failed = true;
	}
	states->count = kept;
}

static void describe_leaf(struct state leaf, struct verdict *verdict)
{
	const struct btf_type *record = resolved(&leaf.type);

	verdict->bit_offsets[verdict->nr_hops] = leaf.bit_offset;
	verdict->bit_size = leaf.bit_size;
	verdict->size = btf__resolve_size(leaf.type.btf, leaf.type.id);
	verdict->kind = btf_is_any_enum(record) ? BTF_KIND_ENUM : btf_kind(record);
	verdict->is_signed = btf_is_any_enum(record) && btf_kflag(record);
	if (btf_is_int(record))
		verdict->is_signed = btf_int_encoding(record) & BTF_INT_SIGNED;
}

static bool leaves_agree(const struct states *states, struct verdict *verdict)
{
	describe_leaf(states->list[0], verdict);
	for (size_t i = 1; i < states->count; i++) {
		struct verdict other = *verdict;

		describe_leaf(states->list[i], &other);
		if (other.bit_offsets[other.nr_hops] != verdict->bit_offsets[other.nr_hops] ||
		    other.bit_size != verdict->bit_size || other.size != verdict->size ||
		    other.kind != verdict->kind || other.is_signed != verdict->is_signed)
			return false;
	}
	return true;
}

struct verdict truth_of(const struct path *path)
{
	struct verdict verdict = {};
	struct states states = {};
	bool agree = true;

	add_definitions(&states, path->tag, false, kernel);
	for (int i = 0; i < path->nr_steps && states.count && agree; i++) {
		if (path->after_pointer[i])
			agree = follow(&states, &verdict);
		take_member(&states, path->members[i]);
		agree &= !(states.failed && states.count);
	}
	if (!agree || (states.count && !leaves_agree(&states, &verdict)))
		verdict.outcome = AMBIGUOUS;
	else if (!states.count)
		verdict.outcome = FAILED;
	for (size_t i = 0; i < states.count; i++) {
		verdict.some_guess |= states.list[i].guessed;
		verdict.some_know |= !states.list[i].guessed;
	}
	free(states.list);
	return verdict;
}
