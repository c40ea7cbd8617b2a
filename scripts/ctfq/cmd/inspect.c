// SPDX-License-Identifier: GPL-2.0-or-later
/* The commands about one type: describe, members, at, layout and print. */
#include <unistd.h>

#include "ctfq/query/find.h"
#include "inspect.h"

/* No more than this is read for a value: its text would be longer than any that is given. */
#define MAX_VALUE_SIZE (256U << 20)

__printf(2, 3) static void property(const char *key, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say("%-16s%s\n", key, pool_vprintf(format, arguments));
	va_end(arguments);
}

static void show_text(const char *key, const char *text)
{
	json_string(key, text);
	property(key, "%s", printable(text));
}

static void show_number(const char *key, u64 number)
{
	json_number(key, number);
	property(key, "%llu", number);
}

static void show_flag(const char *key, bool value)
{
	json_bool(key, value);
	if (value)
		property(key, "yes");
}

static void show_reference(const char *key, u64 type)
{
	const char *text = c_type(type);

	json_string(key, text);
	json_handle(pool_printf("%s_handle", key), type);
	property(key, "%s (@%#llx)", text, type);
}

static void show_shape(struct ctfq_description array)
{
	const char *text = "";

	if (array.traits & CTFQ_UNORDERED) {
		json_string("shape", NULL);
		property("shape", "unknown: give --array-order");
		return;
	}
	json_open("shape", '[');
	while (array.kind == CTFQ_KIND_ARRAY) {
		if (array.traits & CTFQ_UNORDERED) {
			json_string(NULL, NULL);
			text = pool_printf("%s[?]", text);
			break;
		}
		json_number(NULL, array.count);
		text = pool_printf("%s[%u]", text, array.count);
		array = describe_resolved(array.referenced);
	}
	json_close(']');
	property("shape", "%s", text);
}

static void show_member(unsigned int kind, const struct libctfq_entry *member, u32 index)
{
	const char *name = member->name, *type, *size;

	json_string("name", name);
	if (kind == CTFQ_KIND_ENUM) {
		json_literal("value", "%s", value_text(member->traits, member->value));
		say("%s = %s\n", printable(name), value_text(member->traits, member->value));
		return;
	}
	type = c_type(member->type);
	size = size_text(member->traits, member->size);
	json_string("type", type);
	json_handle("handle", member->type);
	json_size(member->traits, member->size);
	json_bool("signed", member->traits & CTFQ_SIGNED);
	if (kind == CTFQ_KIND_FUNCTION) {
		say("arg%u%s%s: %s, %s\n", index + 1, *name ? " " : "", printable(name), type, size);
		return;
	}
	json_number("offset", member->value / 8);
	json_number("bit_offset", member->value);
	json_number("bit_size", member->bit_size);
	say("%s: %s, %s, %s\n", *name ? printable(name) : "(unnamed)", type,
	    place_text(member->value, member->bit_size), size);
}

static void show_members(u64 type)
{
	struct libctfq_entry **members = members_of(type);
	struct ctfq_description whole = describe_resolved(type);
	unsigned int kind = whole.kind == CTFQ_KIND_FORWARD ? whole.tag_kind : whole.kind;
	u32 index = 0;

	json_open("members", '[');
	libctfq_for_each(members, member) {
		json_open(NULL, '{');
		show_member(kind, member, index++);
		json_close('}');
	}
	json_close(']');
	if (kind == CTFQ_KIND_FUNCTION) {
		json_bool("varargs", whole.traits & CTFQ_VARARGS);
		say("%s", whole.traits & CTFQ_VARARGS ? "...\n" : "");
	}
}

void do_members(const struct arguments *arguments)
{
	u64 type = find_type(arguments->text);

	if (!type)
		return;
	json_string("type", c_type(type));
	show_members(type);
}

static void describe_behind_aliases(struct ctfq_description resolved)
{
	static const char *const encodings[] = { "plain", "char", "bool", "complex" };

	switch (resolved.kind) {
	case CTFQ_KIND_INTEGER:
		show_number("bits", resolved.bits);
		fallthrough;
	case CTFQ_KIND_FLOAT:
		show_text("encoding", resolved.encoding < ARRAY_SIZE(encodings) ?
				      encodings[resolved.encoding] : "unknown");
		break;
	case CTFQ_KIND_ARRAY:
		show_shape(resolved);
		break;
	case CTFQ_KIND_FORWARD:
		show_text("tag_kind", ctfq__kind_name(resolved.tag_kind));
		break;
	case CTFQ_KIND_FUNCTION:
	case CTFQ_KIND_STRUCT:
	case CTFQ_KIND_UNION:
	case CTFQ_KIND_ENUM:
		if (resolved.traits & CTFQ_OPAQUE) {
			json_string("members", NULL);
			property("members", "unknown");
			break;
		}
		show_number("count", resolved.count);
		say("\n");
		show_members(resolved.type);
	}
}

void do_describe(const struct arguments *arguments)
{
	u64 type = find_type(arguments->text);
	struct ctfq_description description;

	if (!type)
		return;
	description = describe(type);
	show_text("name", name_of(type));
	show_text("type", c_type(type));
	show_text("kind", ctfq__kind_name(description.kind));
	show_text("handle", pool_printf("@%#llx", type));
	show_text("dict", dict_name(description.dict));
	if (description.traits & CTFQ_SIZED) {
		show_number("size", description.type_size);
	} else {
		json_string("size", NULL);
		property("size", "unknown");
	}
	show_flag("signed", description.traits & CTFQ_SIGNED);
	if (description.referenced)
		show_reference("referenced", description.referenced);
	if (description.resolved != type)
		show_reference("resolved", description.resolved);
	describe_behind_aliases(describe(description.resolved));
}

static void show_covering(struct libctfq_entry **entries, const char *key, u32 padding)
{
	json_open(key, '[');
	libctfq_for_each(entries, entry)
		if ((entry->traits & CTFQ_PADDING) == padding)
			json_string(NULL, entry->name);
	json_close(']');
}

void do_at(const struct arguments *arguments)
{
	const char *number = arguments->words[arguments->count - 1];
	struct libctfq_failure *failure = NULL;
	struct libctfq_entry **entries;
	u64 type, byte;

	if (!parse_number(number, &byte)) {
		fail(EINVAL, "'%s' is not a byte offset, such as 72 or 0x48", number);
		return;
	}
	type = find_type(join_words(arguments->words, arguments->count - 1));
	if (!type)
		return;
	ctfq__at(source, type, byte, &entries, &failure);
	entries = keep_entries(entries, failure);
	json_string("type", c_type(type));
	json_number("offset", byte);
	show_covering(entries, "paths", 0);
	show_covering(entries, "padding", CTFQ_PADDING);
	json_open("members", '[');
	libctfq_for_each(entries, entry) {
		const char *path = entry->name, *leaf;

		if (entry->traits & CTFQ_PADDING) {
			say("padding in %s\n", printable(path));
			continue;
		}
		leaf = c_type(entry->type);
		json_open(NULL, '{');
		json_string("path", path);
		json_string("type", leaf);
		json_number("bit_offset", entry->value);
		json_number("bit_size", entry->bit_size);
		json_close('}');
		say("%s: %s, %s\n", printable(path), leaf,
		    place_text(entry->value, entry->bit_size));
	}
	json_close(']');
	say("%s", entries[0] ? "" : "padding\n");
}

static void show_report(u64 type, const char *text)
{
	size_t length = strlen(text);

	json_string("type", c_type(type));
	json_string("text", text);
	say("%s%s", text, length && text[length - 1] == '\n' ? "" : "\n");
}

void do_layout(const struct arguments *arguments)
{
	struct libctfq_failure *failure = NULL;
	u64 type = find_type(arguments->text);
	char *text;

	if (!type)
		return;
	ctfq__layout(source, type, &text, &failure);
	show_report(type, keep_text(text, failure));
}

/* No more than @wanted is read, so the input may be endless or hold several values. */
static size_t read_value(u8 *data, size_t wanted)
{
	size_t size = 0;
	ssize_t got = 0;

	while (size < wanted && (got = read(STDIN_FILENO, data + size, wanted - size)) > 0)
		size += got;
	if (got < 0)
		fail_setup(errno, "standard input: %m");
	return size;
}

void do_print(const struct arguments *arguments)
{
	struct libctfq_failure *failure = NULL;
	u64 type = find_type(arguments->text);
	struct ctfq_description description;
	size_t size = MAX_VALUE_SIZE;
	char *text;
	u8 *data;

	if (!type)
		return;
	description = describe(type);
	if (description.traits & CTFQ_SIZED)
		size = min_t(u64, size, description.type_size);
	data = pool_alloc(size);
	size = read_value(data, size);
	if (ctfq__format(source, type, data, size, &text, &failure) == -ERANGE)
		fail(ERANGE, "read %zu bytes, too few for %s (%s)", size, c_type(type),
		     size_text(description.traits, description.type_size));
	show_report(type, keep_text(text, failure));
}
