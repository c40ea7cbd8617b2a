// SPDX-License-Identifier: GPL-2.0-or-later
/* A value that a probe can reach, in the fetch syntax of kprobe_events. */
#include "fetch.h"

/* The kernel's MAX_ARGSTR_LEN, MAX_ARRAY_LEN and FETCH_INSN_MAX, less the other steps. */
#define MAX_FETCH_LENGTH	63
#define MAX_ELEMENTS		64
#define MAX_DEREFERENCES	11

static const char STACK[] = "$stack";

const char *fetch_refuse(const struct object *object, const char *why)
{
	fail(ENOTDIR, "'%s' %s", object->expression, why);
	return "";
}

static const char *address_of(const struct object *object, u64 byte)
{
	if (*object->base == '@' && !object->dereferences)
		return pool_printf("%s+%llu", object->base, object->offset + byte);
	return pool_printf("+%llu(%s)", object->offset + byte, object->base);
}

/* What fetches a scalar that starts at @byte; in a register, that is a multiple of 8. */
static const char *value_at(const struct object *object, u64 byte)
{
	if (!object->base && object->special)
		return object->special;
	if (!object->base)
		return pool_printf("$arg%llu", object->offset + byte / 8 + 1);
	if (object->base == STACK && byte % 8 == 0)
		return pool_printf("$stack%llu", (object->offset + byte) / 8);
	return address_of(object, byte);
}

void object_follow(struct object *object, u64 bit)
{
	if (!object->base && bit % 64)
		fetch_refuse(object, "follows a pointer that is split between registers");
	if (object->dereferences == MAX_DEREFERENCES)
		fetch_refuse(object, "follows more pointers than a kprobe can");
	object->base = value_at(object, bit / 8);
	object->offset = 0;
	object->dereferences++;
}

/* Kernels use "const unsigned char *" for file names, and u8 for bytes. */
static bool is_string(const struct ctfq_description *type, enum style style)
{
	struct ctfq_description element;

	if ((type->kind != CTFQ_KIND_POINTER && type->kind != CTFQ_KIND_ARRAY) || !type->referenced)
		return false;
	if (style != BY_TYPE)
		return style != IN_HEX;
	element = describe_resolved(type->referenced);
	if (element.kind != CTFQ_KIND_INTEGER)
		return false;
	return !strcmp(name_of(element.type), "char") ||
	       !strcmp(c_type(type->type), "const unsigned char *");
}

static const char *string_type(enum style style)
{
	return style == AS_USER_STRING ? "ustring" : "string";
}

/* Such as u32; NULL if a kprobe has no type for it. */
static const char *scalar_type(const struct ctfq_description *type, enum style style)
{
	u64 size = type->type_size;

	if (type->kind == CTFQ_KIND_POINTER)
		return "x64";
	if ((type->kind != CTFQ_KIND_INTEGER && type->kind != CTFQ_KIND_ENUM) ||
	    size > 8 || __builtin_popcountll(size) != 1)
		return NULL;
	if (style == IN_HEX)
		return pool_printf("x%llu", size * 8);
	return pool_printf("%c%llu", type->traits & CTFQ_SIGNED ? 's' : 'u', size * 8);
}

static const char *fetch_bits(const struct object *object, const struct ctfq_description *type,
			      u64 bit, u32 width)
{
	u64 unit = object->base && scalar_type(type, BY_TYPE) ? type->type_size * 8 : 64;
	u64 start = bit - bit % unit;

	/* A packed bitfield may cross its type's boundaries. */
	if (object->base && bit + width > start + unit) {
		start = bit - bit % 8;
		for (unit = 8; unit < 64 && bit + width > start + unit;)
			unit *= 2;
	}
	if (bit + width > start + unit)
		return fetch_refuse(object,
				    "does not lie within 64 bits that a kprobe can read at once");
	return pool_printf("%s:b%u@%llu/%llu", value_at(object, start / 8), width, bit - start,
			   unit);
}

static const char *fetch_array(const struct object *object, const struct ctfq_description *array,
			       u64 bit, enum style style)
{
	struct ctfq_description element;
	const char *type;

	if (!object->base || array->traits & CTFQ_UNORDERED)
		return fetch_refuse(object,
				    "is an array that cannot be fetched whole: choose an element");
	if (is_string(array, style))
		return pool_printf("%s:%s", address_of(object, bit / 8), string_type(style));
	element = describe_resolved(array->referenced);
	type = scalar_type(&element, style);
	if (!type || !array->count || array->count > MAX_ELEMENTS)
		return fetch_refuse(object,
				    "is not an array of 1 to 64 scalars: choose an element");
	return pool_printf("%s:%s[%u]", address_of(object, bit / 8), type, array->count);
}

static const char *fetch_unchecked(struct object *object, const struct leaf *leaf, enum style style)
{
	struct ctfq_description type = describe_resolved(leaf->type);
	const char *scalar = scalar_type(&type, style);
	bool as_string = style == AS_STRING || style == AS_USER_STRING;
	u64 bit = leaf->bit_offset;

	if (as_string && !is_string(&type, style))
		return fetch_refuse(object,
				    "is neither a pointer nor an array, so it is no string");
	if (as_string && type.traits & CTFQ_PERCPU)
		return fetch_refuse(object, "is a per-CPU pointer, which holds no address");
	if (leaf->bit_size)
		return fetch_bits(object, &type, bit, leaf->bit_size);
	if (type.kind == CTFQ_KIND_ARRAY)
		return fetch_array(object, &type, bit, style);
	if (has_members(type.kind))
		return fetch_refuse(object,
				    pool_printf("is a %s: choose a member", c_type(leaf->type)));
	if (!scalar)
		return fetch_refuse(object, pool_printf("has type %s, which a kprobe cannot show",
							c_type(leaf->type)));
	if (is_string(&type, style) && !(type.traits & CTFQ_PERCPU)) {
		object_follow(object, bit);
		return pool_printf("%s:%s", address_of(object, 0), string_type(style));
	}
	if (!object->base && bit % 64)
		return fetch_bits(object, &type, bit, type.type_size * 8);
	return pool_printf("%s:%s", value_at(object, bit / 8), scalar);
}

const char *fetch_leaf(struct object *object, const struct leaf *leaf, enum style style)
{
	const char *fetch = fetch_unchecked(object, leaf, style);

	if (strlen(fetch) > MAX_FETCH_LENGTH)
		fail(EOVERFLOW, "'%s' needs a fetch of more than the %u bytes that a kprobe takes",
		     object->expression, MAX_FETCH_LENGTH);
	return fetch;
}

void object_at_place(struct object *object, const struct place *place)
{
	object->base = place->kind == ON_STACK ? STACK : NULL;
	object->offset = place->at;
	if (place->by_reference)
		object_follow(object, 0);
}
