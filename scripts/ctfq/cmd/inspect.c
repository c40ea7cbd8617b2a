// SPDX-License-Identifier: GPL-2.0-or-later
/* The commands about one type: describe, members, at and layout. */
#include <err.h>

#include "ctfq/base/options.h"
#include "ctfq/query/find.h"
#include "inspect.h"

#define MAX_UNNAMED (1U << 18)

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

static void show_alignment(u32 alignment)
{
	json_alignment(alignment);
	if (alignment)
		property("align", "%u", alignment);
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
	json_doubt(member->traits);
	reply_doubt(member->traits);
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

/*
 * With --flat, an unnamed struct or union is replaced by its members.  @seen counts the
 * replacements, so that their number can be limited.
 */
static void show_member_list(unsigned int kind, struct libctfq_entry **members, u64 bit, u32 *seen)
{
	u32 index = 0;

	libctfq_for_each(members, member) {
		member->value += bit;
		if (option_given(OPTION_FLAT) && has_members(kind) && !*member->name &&
		    has_members(describe_resolved(member->type).kind) &&
		    !(member->traits & CTFQ_OPAQUE)) {
			if (++*seen > MAX_UNNAMED)
				fail(EOVERFLOW, "more than %u unnamed members", MAX_UNNAMED);
			if (!failed())
				show_member_list(kind, members_of(member->type), member->value,
						 seen);
			continue;
		}
		json_open(NULL, '{');
		show_member(kind, member, index++);
		json_close('}');
	}
}

static void show_members(u64 type)
{
	struct libctfq_entry **members = members_of(type);
	struct ctfq_description whole = describe_resolved(type);
	unsigned int kind = whole.kind == CTFQ_KIND_FORWARD ? whole.tag_kind : whole.kind;
	u32 seen = 0;

	reply_doubt(whole.traits);
	json_open("members", '[');
	show_member_list(kind, members, 0, &seen);
	json_close(']');
	if (kind == CTFQ_KIND_FUNCTION) {
		json_bool("varargs", whole.traits & CTFQ_VARARGS);
		say("%s", whole.traits & CTFQ_VARARGS ? "...\n" : "");
	}
}

/* Returns the type named @text or, if there is none, the type of the function of that name. */
static u64 find_type_or_function(const char *text)
{
	struct libctfq_answer *answer;

	if (find_marked(CTFQ_FIND_TYPE, text, &answer, NULL) == -ENOENT) {
		int err = ctfq__find(source, CTFQ_FIND_SYMBOL, text, &answer, NULL);

		if (err == -ENOTUNIQ)
			find(CTFQ_FIND_SYMBOL, text);
		if (!err && answer->resolved_kind == CTFQ_KIND_FUNCTION) {
			reply_preferred(answer->preferred);
			return ((const struct libctfq_answer *)pool_keep(answer))->type;
		}
	}
	ctfq__free(answer);
	return find_type(text);
}

void do_members(const struct arguments *arguments)
{
	u64 type = find_type_or_function(arguments->text);

	if (!type)
		return;
	json_string("type", c_type(type));
	show_members(type);
}

static void describe_behind_aliases(struct ctfq_description resolved, u32 bit_size)
{
	static const char *const encodings[] = { "plain", "char", "bool", "complex" };

	switch (resolved.kind) {
	case CTFQ_KIND_INTEGER:
		show_number("bits", bit_size ?: resolved.bits);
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
	const struct libctfq_answer *leaf = find_leaf(arguments->text);
	u64 type = leaf ? leaf->type : 0;
	struct ctfq_description description;

	if (!type)
		return;
	description = describe(type);
	reply_doubt(description.traits);
	show_text("name", name_of_type(type));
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
	show_alignment(details_of(type, 0).alignment);
	if (leaf->bit_size)
		show_number("bit_size", leaf->bit_size);
	show_flag("signed", description.traits & CTFQ_SIGNED);
	if (description.referenced)
		show_reference("referenced", description.referenced);
	if (description.resolved != type)
		show_reference("resolved", description.resolved);
	describe_behind_aliases(describe(description.resolved), leaf->bit_size);
}

static void show_covering(struct libctfq_entry **entries, const char *key, u32 padding)
{
	json_open(key, '[');
	libctfq_for_each(entries, entry)
		if ((entry->traits & CTFQ_PADDING) == padding)
			json_string(NULL, entry->name);
	json_close(']');
}

static bool parse_byte(const char *number, u64 *byte)
{
	const char *digits = number + strspn(number, "0");
	bool looks_hexadecimal = *digits && !digits[strspn(digits, "0123456789abcdefABCDEF")];
	bool is_number = parse_number(number, byte);

	if (!is_number && looks_hexadecimal)
		return fail(EINVAL, "'%s' is not a byte offset: if it is hexadecimal, write 0x%s",
			    number, digits);
	if (!is_number)
		return fail(EINVAL, "'%s' is not a byte offset, such as 72 or 0x48", number);
	/* Leading zeros suggest an address copied from an oops, which is hexadecimal. */
	if (looks_hexadecimal && digits > number && strlen(digits) > 1)
		warnx("warning: %s is taken as decimal; if it is hexadecimal, as in an oops, write 0x%s",
		      number, digits);
	return true;
}

void do_at(const struct arguments *arguments)
{
	const char *number = arguments->words[arguments->count - 1];
	struct libctfq_failure *failure = NULL;
	struct libctfq_entry **entries;
	u64 type, byte = 0;

	if (!parse_byte(number, &byte))
		return;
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

		reply_doubt(entry->traits);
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
		json_doubt(entry->traits);
		json_close('}');
		say("%s: %s, %s\n", printable(path), leaf,
		    place_text(entry->value, entry->bit_size));
	}
	json_close(']');
	if (entries[0])
		return;
	/*
	 * No member covers the byte.  Warn if the compiler may have recorded a first member at the
	 * wrong offset, since the byte may then not be padding.
	 */
	reply_doubt(details_of(type, 0).doubts & (CTFQ_DOUBT_LEADING_PAD | CTFQ_DOUBT_GUESS));
	say("padding\n");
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
	reply_doubt(details_of(type, 0).doubts);
}
