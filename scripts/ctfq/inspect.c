// SPDX-License-Identifier: GPL-2.0-or-later
/* The commands about one type: describe, members, at, layout and print. */
#include "commands.h"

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

static void show_member(unsigned int kind, const struct ctfq_record *member, u32 index)
{
	const char *name = ctfq_record_name(member), *type, *size;
	struct ctfq_description description;

	json_string("name", name);
	if (kind == CTFQ_KIND_ENUM) {
		json_literal("value", "%s", value_text(member->traits, member->value));
		say("%s = %s\n", printable(name), value_text(member->traits, member->value));
		return;
	}
	description = describe(member->type);
	type = c_type(member->type);
	size = size_text(description.traits, description.type_size);
	json_string("type", type);
	json_handle("handle", member->type);
	json_size(description.traits, description.type_size);
	json_bool("signed", description.traits & CTFQ_SIGNED);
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
	const struct ctfq_result *members = members_of(type);
	struct ctfq_description whole = describe_resolved(type);
	unsigned int kind = whole.kind == CTFQ_KIND_FORWARD ? whole.tag_kind : whole.kind;
	u32 index = 0;

	json_open("members", '[');
	ctfq_for_each_record(members, member) {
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
		show_text("tag_kind", ctfq_kind_name(resolved.tag_kind));
		break;
	case CTFQ_KIND_FUNCTION:
	case CTFQ_KIND_STRUCT:
	case CTFQ_KIND_UNION:
	case CTFQ_KIND_ENUM:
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
	show_text("kind", ctfq_kind_name(description.kind));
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

static void show_covering(const struct ctfq_result *records, const char *key, u32 padding)
{
	json_open(key, '[');
	ctfq_for_each_record(records, record)
		if ((record->traits & CTFQ_PADDING) == padding)
			json_string(NULL, ctfq_record_name(record));
	json_close(']');
}

void do_at(const struct arguments *arguments)
{
	const char *number = arguments->words[arguments->count - 1];
	const struct ctfq_result *records;
	u64 type, byte;

	if (!parse_number(number, &byte)) {
		fail(EINVAL, "'%s' is not a byte offset, such as 72 or 0x48", number);
		return;
	}
	type = find_type(join_words(arguments->words, arguments->count - 1));
	if (!type)
		return;
	records = ask_about(CTFQ_IOC_AT, type, byte);
	json_string("type", c_type(type));
	json_number("offset", byte);
	show_covering(records, "paths", 0);
	show_covering(records, "padding", CTFQ_PADDING);
	json_open("members", '[');
	ctfq_for_each_record(records, record) {
		const char *path = ctfq_record_name(record), *leaf;

		if (record->traits & CTFQ_PADDING) {
			say("padding in %s\n", printable(path));
			continue;
		}
		leaf = c_type(record->type);
		json_open(NULL, '{');
		json_string("path", path);
		json_string("type", leaf);
		json_number("bit_offset", record->value);
		json_number("bit_size", record->bit_size);
		json_close('}');
		say("%s: %s, %s\n", printable(path), leaf,
		    place_text(record->value, record->bit_size));
	}
	json_close(']');
	say("%s", records->count ? "" : "padding\n");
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
	u64 type = find_type(arguments->text);

	if (type)
		show_report(type, ask_about(CTFQ_IOC_LAYOUT, type, 0)->data);
}

/* No more than @wanted is read, so the input may be endless or hold several values. */
static struct ctfq_bytes read_value(size_t wanted)
{
	u8 *data = pool_alloc(wanted);
	size_t size = 0;
	ssize_t got = 0;

	while (size < wanted && (got = read(STDIN_FILENO, data + size, wanted - size)) > 0)
		size += got;
	if (got < 0)
		fail_setup(errno, "standard input: %m");
	return (struct ctfq_bytes){ data, size };
}

void do_print(const struct arguments *arguments)
{
	u64 type = find_type(arguments->text);
	struct ctfq_description description;
	struct ctfq_result result = {};
	size_t wanted = CTFQ_MAX_OUTPUT;
	struct ctfq_bytes bytes;
	int err;

	if (!type)
		return;
	description = describe(type);
	if (description.traits & CTFQ_SIZED)
		wanted = min_t(u64, wanted, description.type_size);
	bytes = read_value(wanted);
	err = ctfq_client_format(&client, type, bytes.data, bytes.size, &result);
	if (err == -ERANGE)
		fail(ERANGE, "read %zu bytes, too few for %s (%s)", bytes.size, c_type(type),
		     size_text(description.traits, description.type_size));
	else if (err)
		fail(-err, "%s: %s", c_type(type), ctfq_error_text(&result.error));
	else
		show_report(type, result.data);
	ctfq_result_free(&result);
}
