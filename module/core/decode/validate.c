// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Checking and computing what no single record shows: cycles, depth, sizes, and
 * where bitfields lie.  One depth-first pass goes over the declarators and one
 * over the structs, each with a stack of its own in place of recursion.
 */
#include "core/dict/key.h"
#include "steps.h"

/* The depth of a type that is on the stack.  A type that is not yet visited has the depth 0. */
#define IN_PROGRESS	127
#define TOO_DEEP	"nests more than 64 deep"

/* A type on the stack, the next of its items to visit, and the greatest depth of those visited. */
struct frame {
	struct ctfq_type *type;
	u32 next;
	u32 depth;
};

struct validator {
	struct ctfq_opener *opener;
	struct ctfq_dict *dict;
	u32 turns;
	u32 height;
	struct frame stack[CTFQ_MAX_DEPTH];
};

static int fail(struct validator *validator, int error, const struct ctfq_type *type,
		const char *what)
{
	const struct ctfq_dict *dict = validator->dict;
	u32 index = type - dict->types, number = index;

	/* A message gives the ID that the data uses, and BTF's IDs also count other records. */
	while (dict->type_ids && number < dict->nr_stored_types &&
	       ctfq_rank(dict->type_ids, number + 1) <= index)
		ctfq_yield_at(number++);
	return ctfq_open_error(validator->opener, error, "type section, type %u (%s %.40s): %s",
			       number + !!dict->parent, ctfq_kind_name(type->kind),
			       ctfq_type_name(dict, ctfq_own_id(dict, type)), what);
}

/* A parent's types are validated already, so @id is one of the dict's own. */
static __always_inline int push(struct validator *validator, u32 id)
{
	struct ctfq_type *type = &validator->dict->types[id - validator->dict->first_type];

	if (type->depth == IN_PROGRESS)
		return fail(validator, -EBADMSG, type, "is part of a cycle");
	if (validator->height == CTFQ_MAX_DEPTH)
		return fail(validator, -EOVERFLOW, validator->stack[0].type, TOO_DEEP);
	type->depth = IN_PROGRESS;
	validator->stack[validator->height++] = (struct frame){ type };
	return 0;
}

static __always_inline int pop(struct validator *validator)
{
	const struct frame *frame = &validator->stack[--validator->height];

	if (frame->depth >= CTFQ_MAX_DEPTH)
		return fail(validator, -EOVERFLOW, frame->type, TOO_DEEP);
	frame->type->depth = frame->depth + 1;
	return 0;
}

static bool is_validated(const struct ctfq_type *type)
{
	return type->depth && type->depth != IN_PROGRESS;
}

/* Whether a bitfield of @type can have @bits.  This keeps types of size 0 out of bitfields. */
static bool holds_bits(const struct ctfq_dict *dict, const struct ctfq_type *type, u64 bits)
{
	if (type->kind != CTFQ_KIND_INTEGER && type->kind != CTFQ_KIND_ENUM &&
	    type->kind != CTFQ_KIND_UNKNOWN)
		return false;
	return bits <= CTFQ_MAX_BITFIELD &&
	       (!(type->flags & CTFQ_SIZED) || bits <= ctfq_size(dict, type) * 8);
}

/* Gives a pointer, array, typedef or qualifier its size, once the type it refers to has one. */
static int measure(struct validator *validator, struct ctfq_type *type)
{
	const struct ctfq_dict *dict = validator->dict;
	const struct ctfq_type *target = ctfq_type(dict, type->ref);
	u64 size = 0;

	if (type->kind == CTFQ_KIND_POINTER) {
		size = dict->pointer_size;
		type->flags |= dict->pointer_size ? CTFQ_SIZED : 0;
	} else if (type->kind == CTFQ_KIND_ARRAY) {
		if (check_mul_overflow(ctfq_size(dict, target), (u64)type->count, &size) ||
		    size > CTFQ_MAX_TYPE_SIZE)
			return fail(validator, -EBADMSG, type, "its size overflows");
		type->flags |= target->flags & CTFQ_SIZED;
	} else if (type->kind != CTFQ_KIND_FUNCTION) {
		type->resolved = ctfq_resolve(dict, type->ref);
		size = ctfq_size(dict, target);
		type->flags |= target->flags & (CTFQ_SIZED | CTFQ_SIGNED | CTFQ_NARROW);
		target = ctfq_type(dict, type->resolved);
		if (type->kind == CTFQ_KIND_SLICE && !holds_bits(dict, target, type->slice_bits))
			return fail(validator, -EBADMSG, type, "does not fit the type it slices");
	}
	return ctfq_build_size(validator->opener, type, size);
}

/* Validates the type on top of the stack, or pushes a type that has to be validated first. */
static __always_inline int step_declarator(struct validator *validator)
{
	struct frame *frame = &validator->stack[validator->height - 1];
	const struct ctfq_dict *dict = validator->dict;
	struct ctfq_type *type = frame->type;
	u32 nr_parameters = type->kind == CTFQ_KIND_FUNCTION ? type->count : 0;
	u32 first = type->first_parameter;

	/* Item 0 is the type referred to, and a function's parameters follow it. */
	for (u32 item = frame->next; item <= nr_parameters; item++) {
		u32 id = item ? ctfq_get(&dict->parameters, first + item - 1, CTFQ_COL_TYPE) :
				type->ref;
		const struct ctfq_type *used = ctfq_type(dict, id);

		if (ctfq_yield_at(validator->turns++))
			return -EINTR;
		if (!ctfq_has_ref(used))
			continue;
		if (!is_validated(used)) {
			frame->next = item;
			return push(validator, id);
		}
		frame->depth = max_t(u32, frame->depth, (u32)used->depth);
	}
	return pop(validator) ?: measure(validator, type);
}

/* Returns @member with the bit offset and width of its type, if that type stands for a bitfield. */
static struct ctfq_row absorb_bits(const struct ctfq_dict *dict, struct ctfq_row member)
{
	const struct ctfq_type *type = ctfq_type(dict, member.type);

	if (type->kind == CTFQ_KIND_SLICE)
		member.type = type->ref;
	for (; type->flags & CTFQ_NARROW; type = ctfq_type(dict, type->ref)) {
		if (type->kind == CTFQ_KIND_SLICE || type->kind == CTFQ_KIND_INTEGER) {
			member.value += type->kind == CTFQ_KIND_SLICE ? type->slice_offset :
									type->bit_offset;
			member.bit_size = member.bit_size ?: ctfq_bits(type);
		}
		if (type->kind == CTFQ_KIND_INTEGER)
			break;
	}
	return member;
}

/*
 * Without slices, CTF has no way to give an enum bitfield its width.  When the
 * next member starts inside the enum, the bitfield ends there.
 */
static void infer_enum_width(const struct ctfq_dict *dict, struct ctfq_row *member, u32 next_row)
{
	const struct ctfq_type *resolved = ctfq_resolved(dict, member->type);
	u64 gap = absorb_bits(dict, ctfq_row(&dict->members, next_row)).value - member->value;

	if (resolved->kind == CTFQ_KIND_ENUM && gap && gap < ctfq_size(dict, resolved) * 8)
		member->bit_size = min_t(u64, gap, member->bit_size ?: gap);
}

/* Gives member @index of @type, whose own type has @bits, its final offset and width. */
static int place_bitfield(struct validator *validator, const struct ctfq_type *type, u32 index,
			  struct ctfq_row *member, u64 bits)
{
	struct ctfq_dict *dict = validator->dict;
	u32 row = type->first + index;

	*member = absorb_bits(dict, *member);
	if (member->bit_size || member->value % 8) {
		/* gcc does not mark a bitfield that is as wide as its type. */
		bits = member->bit_size ?: bits;
		if (!holds_bits(dict, ctfq_resolved(dict, member->type), bits))
			return fail(validator, -EBADMSG, type, "a bitfield does not fit its type");
		member->bit_size = bits;
	}
	if (validator->opener->losses & CTFQ_LOSES_ENUM_WIDTHS && type->kind == CTFQ_KIND_STRUCT &&
	    index + 1 < type->count)
		infer_enum_width(dict, member, row + 1);
	ctfq_set(&dict->members, row, CTFQ_COL_TYPE, member->type);
	ctfq_set(&dict->members, row, CTFQ_COL_VALUE, member->value);
	ctfq_set(&dict->members, row, CTFQ_COL_BITS, member->bit_size);
	return 0;
}

static __always_inline int place_member(struct validator *validator, struct ctfq_type *type,
					u32 index, struct ctfq_row member)
{
	const struct ctfq_dict *dict = validator->dict;
	const struct ctfq_type *held = ctfq_type(dict, member.type);
	u64 bits = ctfq_size(dict, held) * 8, end;
	bool may_be_bitfield = held->flags & CTFQ_NARROW || member.bit_size || member.value % 8 ||
			       validator->opener->losses & CTFQ_LOSES_ENUM_WIDTHS;

	if (!dict->hints[type->first + index] && !*ctfq_string(dict, member.name))
		type->has_unnamed = true;
	if (may_be_bitfield && place_bitfield(validator, type, index, &member, bits))
		return -EBADMSG;
	/* gcc 12's sizes and offsets overflow at 2^32 bits.  Flag only the struct affected. */
	end = member.value + (member.bit_size ?: bits);
	if (end > ctfq_size(dict, type) * 8)
		type->flags |= CTFQ_WRAPPED;
	/* In BTF only offsets overflow, which puts a member inside the one before it. */
	if (unlikely(end > S32_MAX) && type->kind == CTFQ_KIND_STRUCT && index + 1 < type->count &&
	    absorb_bits(dict, ctfq_row(&dict->members, type->first + index + 1)).value < end)
		type->flags |= CTFQ_WRAPPED;
	return ctfq_yield_at(validator->turns++);
}

/* Validates the struct on top of the stack, or pushes a struct that it holds. */
static __always_inline int step_struct(struct validator *validator)
{
	struct frame *frame = &validator->stack[validator->height - 1];
	const struct ctfq_dict *dict = validator->dict;
	struct ctfq_type *type = frame->type;
	int err = 0;

	for (; frame->next < type->count && !err; frame->next++) {
		struct ctfq_row member = ctfq_row(&dict->members, type->first + frame->next);
		u32 id = ctfq_resolve(dict, member.type), depth = 0;
		const struct ctfq_type *inner = ctfq_type(dict, id);

		for (; inner->kind == CTFQ_KIND_ARRAY; depth++) {
			id = ctfq_resolve(dict, inner->ref);
			inner = ctfq_type(dict, id);
		}
		if (ctfq_has_members(inner)) {
			if (!is_validated(inner))
				return push(validator, id);
			depth += inner->depth;
			type->flags |= inner->flags & CTFQ_WRAPPED;
		}
		frame->depth = max_t(u32, frame->depth, depth);
		err = place_member(validator, type, frame->next, member);
	}
	return err ?: pop(validator);
}

static __always_inline int validate_all(struct validator *validator,
					bool (*wanted)(const struct ctfq_type *),
					int (*step)(struct validator *))
{
	struct ctfq_opener *opener = validator->opener;

	ctfq_for_each_own_type(opener, type) {
		int err;

		if (!wanted(type) || type->depth)
			continue;
		err = push(validator, ctfq_own_id(opener->dict, type));
		while (!err && validator->height)
			err = step(validator);
		if (err)
			return err;
	}
	return opener->error;
}

/* Stores a hash byte of each member's name.  A separate loop lets the cache misses overlap. */
static int hint_members(struct ctfq_opener *opener)
{
	struct ctfq_dict *dict = opener->dict;

	if (ctfq_build_alloc(opener, dict->nr_members + sizeof(u64), &dict->hints))
		return opener->error;
	memset(dict->hints + dict->nr_members, 0, sizeof(u64));
	for (u32 i = 0; i < dict->nr_members && ctfq_keep_going(opener, i); i++)
		dict->hints[i] = ctfq_hint(ctfq_name_hash(ctfq_row_name(dict, &dict->members, i)));
	return opener->error;
}

int ctfq_validate(struct ctfq_opener *opener)
{
	struct validator validator = { .opener = opener, .dict = opener->dict };

	return hint_members(opener) ?:
	       validate_all(&validator, ctfq_has_ref, step_declarator) ?:
	       validate_all(&validator, ctfq_has_members, step_struct);
}
