// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Bytes as a value of a type, in text and as structured JSON.  The library writes
 * the text of all that holds no field in a fixed byte order, such as __be16.
 */
#include <math.h>

#include "value.h"

/* No more than this is read for a value: its text would be longer than any that is given. */
#define MAX_VALUE_SIZE	(256U << 20)
#define MAX_SCALAR_SIZE	16

/* A member or element, or the whole. */
struct part {
	u64 type;
	u64 bit;
	u32 bit_size;
};

struct value {
	const u8 *data;
	size_t size;
	bool big_endian;
	/* The text as it grows, and how far its lines are indented. */
	char *text;
	size_t length;
	size_t room;
	int indent;
};

enum byte_order byte_order_of(u64 type)
{
	for (struct ctfq_description is = describe(type); is.kind >= CTFQ_KIND_TYPEDEF;
	     is = describe(is.referenced)) {
		const char *name = is.kind == CTFQ_KIND_TYPEDEF ? name_of(is.type) : "";

		if (!strcmp(name, "__be16") || !strcmp(name, "__be32") || !strcmp(name, "__be64"))
			return ORDER_BIG;
		if (!strcmp(name, "__le16") || !strcmp(name, "__le32") || !strcmp(name, "__le64"))
			return ORDER_LITTLE;
	}
	return ORDER_OF_TARGET;
}

/* A bitfield takes the bytes that hold its bits, which can be fewer or more than its type's. */
size_t value_size(const struct libctfq_answer *leaf)
{
	if (leaf->bit_size)
		return DIV_ROUND_UP(leaf->bit_offset % 8 + leaf->bit_size, 8);
	if (leaf->traits & CTFQ_SIZED)
		return min_t(u64, leaf->size, MAX_VALUE_SIZE);
	return 0;
}

static bool is_list(const struct ctfq_description *is)
{
	if (!(is->traits & CTFQ_SIZED) || is->traits & (CTFQ_UNORDERED | CTFQ_OPAQUE))
		return false;
	return is->kind == CTFQ_KIND_ARRAY || has_members(is->kind);
}

static bool is_swapped(const struct value *value, u64 type)
{
	return describe_resolved(type).kind == CTFQ_KIND_INTEGER &&
	       byte_order_of(type) == (value->big_endian ? ORDER_LITTLE : ORDER_BIG);
}

static bool holds_swapped(const struct value *value, u64 type)
{
	struct ctfq_description is = describe_resolved(type);

	if (!is_list(&is))
		return is_swapped(value, type);
	if (is.kind == CTFQ_KIND_ARRAY)
		return is.count && holds_swapped(value, is.referenced);
	libctfq_for_each(members_of(type), member)
		if (!member->bit_size && holds_swapped(value, member->type))
			return true;
	return false;
}

/* Bit @index of a bitfield, counted from its lowest. */
static bool bit_of(const struct value *value, struct part part, u32 index)
{
	u64 at = part.bit + (value->big_endian ? part.bit_size - 1 - index : index);

	return value->data[at / 8] & BIT(value->big_endian ? 7 - at % 8 : at % 8);
}

/* Makes a bitfield a whole value of its type. */
static void widen(const struct value *value, struct part part, const struct ctfq_description *is,
		  u8 *bytes)
{
	for (u32 i = 0; i < is->type_size * 8; i++) {
		bool set = is->traits & CTFQ_SIGNED || i < part.bit_size;

		if (set && bit_of(value, part, min_t(u32, i, part.bit_size - 1)))
			bytes[value->big_endian ? is->type_size - 1 - i / 8 : i / 8] |= BIT(i % 8);
	}
}

/* The library's text for a part. */
static const char *formatted(const struct value *value, struct part part)
{
	struct ctfq_description is = describe_resolved(part.type);
	const u8 *data = value->data + part.bit / 8;
	struct libctfq_failure *failure = NULL;
	u8 bytes[MAX_SCALAR_SIZE] = {};
	char *text;

	if (!(is.traits & CTFQ_SIZED) || (part.bit_size && is.type_size > sizeof(bytes)) ||
	    part.bit + (part.bit_size ?: is.type_size * 8) > value->size * 8)
		return "?";
	/* Some formats put an integer that is no bitfield in the middle of a byte. */
	if (!part.bit_size && part.bit % 8 && is.type_size <= sizeof(bytes))
		part.bit_size = is.type_size * 8;
	if (part.bit_size) {
		widen(value, part, &is, bytes);
		data = bytes;
	} else if (is.type_size <= sizeof(bytes) && is_swapped(value, part.type)) {
		for (u32 i = 0; i < is.type_size; i++)
			bytes[i] = data[is.type_size - 1 - i];
		data = bytes;
	}
	ctfq__format(source, is.type, data, is.type_size, &text, &failure);
	return keep_text(text, failure);
}

static struct part member_of(struct part whole, const struct libctfq_entry *member)
{
	return (struct part){ member->type, whole.bit + member->value, member->bit_size };
}

static struct part element_of(struct part whole, const struct ctfq_description *array, u32 index)
{
	return (struct part){ array->referenced,
			      whole.bit + array->type_size / array->count * 8 * index };
}

static void put_byte(struct value *value, char byte)
{
	if (value->length == value->room) {
		value->room = 2 * value->room + 4096;
		value->text = must_have(realloc(value->text, value->room));
	}
	value->text[value->length++] = byte;
}

static void put(struct value *value, const char *text)
{
	for (; *text; text++) {
		put_byte(value, *text);
		for (int i = 0; *text == '\n' && i < value->indent; i++)
			put_byte(value, '\t');
	}
}

static void put_part(struct value *value, struct part part);

static void put_members(struct value *value, struct part whole)
{
	const char *separator = "{\n";

	value->indent++;
	libctfq_for_each(members_of(whole.type), member) {
		put(value, separator);
		separator = ",\n";
		if (*member->name)
			put(value, pool_printf(".%s = ", printable(member->name)));
		put_part(value, member_of(whole, member));
	}
	value->indent--;
	put(value, "\n}");
}

static void put_part(struct value *value, struct part part)
{
	struct ctfq_description is = describe_resolved(part.type);
	const void *mark = pool_mark();

	if (!is_list(&is) || !holds_swapped(value, part.type)) {
		put(value, formatted(value, part));
	} else if (has_members(is.kind)) {
		put_members(value, part);
	} else {
		for (u32 i = 0; i < is.count && !failed(); i++) {
			put(value, i ? ", " : "{ ");
			put_part(value, element_of(part, &is, i));
		}
		put(value, " }");
	}
	pool_release(mark);
}

static bool is_decimal(const char *text)
{
	text += *text == '-';
	return *text && !text[strspn(text, "0123456789")];
}

/* A pointer is a string, because many readers of JSON keep only 53 bits of a number. */
static void json_scalar(const char *key, const struct ctfq_description *is, const char *text)
{
	char *end;
	double real = strtod(text, &end);

	if (is_decimal(text))
		json_literal(key, "%s", text);
	else if (is->encoding == CTFQ_ENCODING_BOOL)
		json_number(key, !strcmp(text, "true"));
	else if (is->kind == CTFQ_KIND_FLOAT && end > text && isfinite(real))
		json_literal(key, "%.17g", real);
	else
		json_string(key, strcmp(text, "?") ? text : NULL);
}

static bool is_string(const struct ctfq_description *array)
{
	struct ctfq_description element = describe_resolved(array->referenced);

	return element.kind == CTFQ_KIND_INTEGER && !strcmp(name_of(element.type), "char");
}

static void json_part(const struct value *value, const char *key, struct part part);

/* As in C, the members of an unnamed member are its holder's. */
static void json_members(const struct value *value, struct part whole)
{
	libctfq_for_each(members_of(whole.type), member) {
		struct ctfq_description is = describe_resolved(member->type);

		if (*member->name)
			json_part(value, member->name, member_of(whole, member));
		else if (has_members(is.kind) && is_list(&is))
			json_members(value, member_of(whole, member));
	}
}

static void json_part(const struct value *value, const char *key, struct part part)
{
	struct ctfq_description is = describe_resolved(part.type);
	const void *mark = pool_mark();

	if (!is_list(&is) || part.bit / 8 + is.type_size > value->size) {
		json_scalar(key, &is, formatted(value, part));
	} else if (has_members(is.kind)) {
		json_open(key, '{');
		json_members(value, part);
		json_close('}');
	} else if (is_string(&is)) {
		json_string(key, pool_string((const char *)value->data + part.bit / 8, is.count));
	} else {
		json_open(key, '[');
		for (u32 i = 0; i < is.count && !failed(); i++)
			json_part(value, NULL, element_of(part, &is, i));
		json_close(']');
	}
	pool_release(mark);
}

void show_value(const struct libctfq_answer *leaf, const u8 *data)
{
	const struct libctfq_dict *dict = dict_by_id(describe(leaf->type).dict);
	struct part whole = { leaf->type, leaf->bit_offset % 8, leaf->bit_size };
	struct value value = { data, value_size(leaf), dict && dict->big_endian };
	struct libctfq_failure *failure = NULL;
	const char *text;
	char *plain;

	/* This comes first because it refuses what is too large or deep to be walked. */
	ctfq__format_leaf(source, leaf, data, value.size, &plain, &failure);
	text = keep_text(plain, failure);
	if (failed())
		return;
	if (holds_swapped(&value, leaf->type)) {
		put_part(&value, whole);
		text = pool_string(value.text, value.length);
		free(value.text);
	}
	json_string("type", c_type(leaf->type));
	json_string("text", text);
	if (reply_in_json)
		json_part(&value, "value", whole);
	say("%s\n", text);
	reply_doubt(details_of(leaf->type, CTFQ_DETAILS_DEEP).doubts);
	if (leaf->bit_size)
		reply_doubt(leaf->traits & CTFQ_DOUBT_LEADING_PAD);
}
