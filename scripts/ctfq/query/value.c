// SPDX-License-Identifier: GPL-2.0-or-later
/* Bytes as a value of a type, in text and as structured JSON. */
#include <math.h>

#include "value.h"

/* No more than this is read for a value: its text would be longer than any that is given. */
#define MAX_VALUE_SIZE	(256U << 20)

/* A member or element, or the whole. */
struct part {
	u64 type;
	u64 bit;
	u32 bit_size;
};

struct value {
	const u8 *data;
	size_t size;
};

enum byte_order byte_order_of(u64 type)
{
	struct ctfq_description is = describe(type);
	const struct libctfq_dict *dict;

	if (!(is.traits & CTFQ_SWAPPED))
		return ORDER_OF_TARGET;
	dict = dict_by_id(is.dict);
	return dict && dict->big_endian ? ORDER_LITTLE : ORDER_BIG;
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

bool is_open_array(u64 type)
{
	struct ctfq_description is = describe_resolved(type);

	return is.kind == CTFQ_KIND_ARRAY && !is.count && !(is.traits & CTFQ_UNORDERED);
}

static bool is_list(const struct ctfq_description *is)
{
	if (!(is->traits & CTFQ_SIZED) || is->traits & (CTFQ_UNORDERED | CTFQ_OPAQUE))
		return false;
	return (is->kind == CTFQ_KIND_ARRAY && is->count) || has_members(is->kind);
}

/* The reply has a place of its own for the doubt. */
static const char *keep_unmarked(char *text, struct libctfq_failure *failure)
{
	size_t length = text ? strlen(text) : 0, mark = strlen(CTFQ_DOUBTFUL_VALUE);

	if (length > mark && !strcmp(text + length - mark, CTFQ_DOUBTFUL_VALUE))
		text[length - mark] = 0;
	return keep_text(text, failure);
}

/* The library's text for a part. */
static const char *formatted(const struct value *value, struct part part)
{
	struct libctfq_answer leaf = {
		.type = part.type,
		.bit_offset = part.bit,
		.bit_size = part.bit_size,
	};
	struct ctfq_description is = describe_resolved(part.type);
	struct libctfq_failure *failure = NULL;
	char *text;

	if (!(is.traits & CTFQ_SIZED) ||
	    part.bit + (part.bit_size ?: is.type_size * 8) > value->size * 8)
		return "?";
	ctfq__format_leaf(source, &leaf, value->data + part.bit / 8, value->size - part.bit / 8,
			  &text, &failure);
	return keep_unmarked(text, failure);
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
	struct part whole = { leaf->type, leaf->bit_offset % 8, leaf->bit_size };
	struct value value = { data, value_size(leaf) };
	struct libctfq_failure *failure = NULL;
	const char *text;
	char *plain;

	/* This comes first because it refuses what is too large or deep to be walked. */
	ctfq__format_leaf(source, leaf, data, value.size, &plain, &failure);
	text = keep_unmarked(plain, failure);
	if (failed())
		return;
	json_string("type", c_type(leaf->type));
	json_string("text", text);
	if (reply_in_json)
		json_part(&value, "value", whole);
	say("%s\n", text);
	reply_doubt(details_of(leaf->type, CTFQ_DETAILS_DEEP).doubts);
	if (leaf->bit_size)
		reply_doubt(leaf->traits & CTFQ_DOUBT_LEADING_PAD);
}

/* With the escapes that the library gives a char[N]. */
void show_string_value(u64 type, const char *string)
{
	char *text = pool_alloc(4 * strlen(string) + 3), *end = stpcpy(text, "\"");

	for (const u8 *at = (const u8 *)string; *at; at++) {
		if (*at < ' ' || *at > '~')
			end += sprintf(end, "\\%03o", *at);
		else
			end += sprintf(end, "%s%c", strchr("\"\\", *at) ? "\\" : "", *at);
	}
	*end = '"';
	json_string("type", c_type(type));
	json_string("text", text);
	json_string("value", string);
	say("%s\n", text);
}
