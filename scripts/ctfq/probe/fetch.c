// SPDX-License-Identifier: GPL-2.0-or-later
/* A path from an argument, in the fetch syntax of kprobe_events. */
#include <err.h>

#include "fetch.h"

/* The kernel's MAX_ARGSTR_LEN, MAX_ARRAY_LEN and FETCH_INSN_MAX, less the other steps. */
#define MAX_FETCH_LENGTH	63
#define MAX_ELEMENTS		64
#define MAX_DEREFERENCES	11

/* An object in memory at @base plus @offset or, if @base is NULL, in registers from @offset. */
struct object {
	const char *base;
	u64 offset;
	u32 dereferences;
	/* The user's text, for messages. */
	const char *expression;
};

static const char STACK[] = "$stack";

static const char *refuse(const struct object *object, const char *why)
{
	fail(ENOTDIR, "'%s' %s", object->expression, why);
	return "";
}

static const char *address_of(const struct object *object, u64 byte)
{
	return pool_printf("+%llu(%s)", object->offset + byte, object->base);
}

/* What fetches a scalar that starts at @byte; in a register, that is a multiple of 8. */
static const char *value_at(const struct object *object, u64 byte)
{
	if (!object->base)
		return pool_printf("$arg%llu", object->offset + byte / 8 + 1);
	if (object->base == STACK && byte % 8 == 0)
		return pool_printf("$stack%llu", (object->offset + byte) / 8);
	return address_of(object, byte);
}

static void follow(struct object *object, u64 bit)
{
	if (!object->base && bit % 64)
		refuse(object, "follows a pointer that is split between registers");
	if (++object->dereferences > MAX_DEREFERENCES)
		refuse(object, "follows more pointers than a kprobe can");
	object->base = value_at(object, bit / 8);
	object->offset = 0;
}

/* Kernels use "const unsigned char *" for file names, and u8 for bytes. */
static bool is_string(const struct ctfq_description *type, enum style style)
{
	struct ctfq_description element;

	if ((type->kind != CTFQ_KIND_POINTER && type->kind != CTFQ_KIND_ARRAY) || !type->referenced)
		return false;
	if (style != BY_TYPE)
		return style == AS_STRING;
	element = describe_resolved(type->referenced);
	if (element.kind != CTFQ_KIND_INTEGER)
		return false;
	return !strcmp(name_of(element.type), "char") ||
	       !strcmp(c_type(type->type), "const unsigned char *");
}

/* Such as u32; NULL if a kprobe has no type for it. */
static const char *scalar_type(const struct ctfq_description *type, enum style style)
{
	u64 size = type->type_size;

	if (type->kind == CTFQ_KIND_POINTER)
		return "x64";
	if ((type->kind != CTFQ_KIND_INTEGER && type->kind != CTFQ_KIND_ENUM) ||
	    !size || size > 8 || size & (size - 1))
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
		return refuse(object, "does not lie within 64 bits that a kprobe can read at once");
	if (type->traits & CTFQ_SIGNED)
		warnx("warning: '%s' is signed, but a kprobe shows its %u bits unsigned",
		      printable(object->expression), width);
	return pool_printf("%s:b%u@%llu/%llu", value_at(object, start / 8), width, bit - start,
			   unit);
}

static const char *fetch_array(const struct object *object, const struct ctfq_description *array,
			       u64 bit, enum style style)
{
	struct ctfq_description element;
	const char *type;

	if (!object->base || array->traits & CTFQ_UNORDERED)
		return refuse(object,
			      "is an array that cannot be fetched whole: choose an element");
	if (is_string(array, style))
		return pool_printf("%s:string", address_of(object, bit / 8));
	element = describe_resolved(array->referenced);
	type = scalar_type(&element, style);
	if (!type || !array->count || array->count > MAX_ELEMENTS)
		return refuse(object, "is not an array of 1 to 64 scalars: choose an element");
	return pool_printf("%s:%s[%u]", address_of(object, bit / 8), type, array->count);
}

static const char *fetch_leaf(struct object *object, const struct libctfq_answer *leaf,
			      enum style style)
{
	struct ctfq_description type = describe_resolved(leaf->type);
	const char *scalar = scalar_type(&type, style);
	u64 bit = leaf->bit_offset;

	if (style == AS_STRING && !is_string(&type, style))
		return refuse(object, "is neither a pointer nor an array, so it is no string");
	if (style == AS_STRING && type.traits & CTFQ_PERCPU)
		return refuse(object, "is a per-CPU pointer, which holds no address");
	if (leaf->bit_size)
		return fetch_bits(object, &type, bit, leaf->bit_size);
	if (type.kind == CTFQ_KIND_ARRAY)
		return fetch_array(object, &type, bit, style);
	if (has_members(type.kind))
		return refuse(object, pool_printf("is a %s: choose a member", c_type(leaf->type)));
	if (!scalar)
		return refuse(object, pool_printf("has type %s, which a kprobe cannot show",
						  c_type(leaf->type)));
	if (is_string(&type, style) && !(type.traits & CTFQ_PERCPU)) {
		follow(object, bit);
		return pool_printf("%s:string", address_of(object, 0));
	}
	if (!object->base && bit % 64)
		return fetch_bits(object, &type, bit, type.type_size * 8);
	return pool_printf("%s:%s", value_at(object, bit / 8), scalar);
}

/* @path starts from the type of the argument at @place.  May fail the reply. */
const char *fetch_path(const struct place *place, const struct libctfq_answer *path,
		       enum style style, const char *expression)
{
	struct object object = {
		.base = place->kind == ON_STACK ? STACK : NULL,
		.offset = place->at,
		.expression = expression,
	};
	const char *fetch;

	if (place->by_reference)
		follow(&object, 0);
	if (path->from_target)
		follow(&object, 0);
	for (u32 i = 0; i < path->nr_hops; i++)
		follow(&object, path->hops[i].bit_offset);
	fetch = fetch_leaf(&object, path, style);
	if (strlen(fetch) > MAX_FETCH_LENGTH)
		fail(EOVERFLOW, "'%s' needs a fetch of more than the %u bytes that a kprobe takes",
		     expression, MAX_FETCH_LENGTH);
	return fetch;
}
