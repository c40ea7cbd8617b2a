// SPDX-License-Identifier: GPL-2.0-or-later
/* The commands that are one query: type, offset, symbol and enum. */
#include <ctype.h>

#include "ctfq/query/find.h"
#include "find.h"

static void json_type(const struct libctfq_answer *answer, const char *type)
{
	json_string("type", type);
	json_size(answer->traits, answer->size);
	json_bool("signed", answer->traits & CTFQ_SIGNED);
	json_string("dict", dict_name(answer->dict));
	if (!(answer->traits & CTFQ_DERIVED))
		json_handle("handle", answer->type);
	if (answer->traits & CTFQ_ALIKE)
		json_bool("alike", true);
}

static void json_kinds(const struct libctfq_answer *answer)
{
	json_string("kind", ctfq__kind_name(answer->kind));
	json_string("resolved_kind", ctfq__kind_name(answer->resolved_kind));
}

static const char *answer_type(const struct libctfq_answer *answer)
{
	return answer->derived ?: c_type(answer->type);
}

/* A pointer that the text derived has none of its target's. */
static u32 alignment_of(const struct libctfq_answer *answer)
{
	if (!reply_in_json || !answer->type)
		return 0;
	return details_of(answer->type, 0).alignment;
}

static void show_type(const struct libctfq_answer *answer)
{
	const char *type = answer_type(answer);

	json_string("name", name_of(answer->named));
	json_kinds(answer);
	json_type(answer, type);
	json_alignment(alignment_of(answer));
	say("%s: %s, %s, in %s\n", type, ctfq__kind_name(answer->kind),
	    size_text(answer->traits, answer->size), printable(dict_name(answer->dict)));
}

static void json_hop(u64 bit_offset, const char *type, bool percpu)
{
	json_open(NULL, '{');
	json_number("offset", bit_offset / 8);
	json_number("bit_offset", bit_offset);
	json_string("type", type);
	if (percpu)
		json_bool("percpu", true);
	json_close('}');
}

static void show_path(const struct libctfq_answer *answer)
{
	const char *type = answer_type(answer);

	json_number("offset", answer->bit_offset / 8);
	json_number("bit_offset", answer->bit_offset);
	json_number("bit_size", answer->bit_size);
	json_kinds(answer);
	json_type(answer, type);
	json_open("hops", '[');
	for (u32 i = 0; i < answer->nr_hops; i++) {
		const char *pointer = c_type(answer->hops[i].type);
		bool percpu = answer->traits & CTFQ_DOUBT_PERCPU &&
			      describe(answer->hops[i].type).traits & CTFQ_PERCPU;

		json_hop(answer->hops[i].bit_offset, pointer, percpu);
		say("%s: follow %s%s\n", place_text(answer->hops[i].bit_offset, 0), pointer,
		    percpu ? ", per-CPU" : "");
	}
	json_hop(answer->bit_offset, type, false);
	json_close(']');
	say("%s: %s, %s%s\n", place_text(answer->bit_offset, answer->bit_size), type,
	    size_text(answer->traits, answer->size),
	    answer->traits & CTFQ_SIGNED ? ", signed" : "");
}

static void show_symbol(const struct libctfq_answer *answer)
{
	const char *name = answer->name, *declared = declaration(answer->type, name);

	json_string("name", name);
	json_string("kind", answer->resolved_kind == CTFQ_KIND_FUNCTION ? "function" : "variable");
	json_type(answer, c_type(answer->type));
	json_string("declaration", declared);
	say("%s;\n", declared);
}

static void show_enumerator(const struct libctfq_answer *answer)
{
	const char *value = value_text(answer->traits, answer->value);
	const char *name = answer->name, *type = c_type(answer->type);

	json_string("name", name);
	json_literal("value", "%s", value);
	json_type(answer, type);
	say("%s = %s, in %s\n", printable(name), value, type);
}

void show_answer(enum ctfq_what what, const struct libctfq_answer *answer)
{
	reply_doubt(answer->traits);
	if (what == CTFQ_FIND_TYPE)
		show_type(answer);
	else if (what == CTFQ_FIND_PATH)
		show_path(answer);
	else if (what == CTFQ_FIND_SYMBOL)
		show_symbol(answer);
	else
		show_enumerator(answer);
}

static void find_and_show(enum ctfq_what what, const char *text)
{
	const struct libctfq_answer *answer = find(what, text);

	if (answer)
		show_answer(what, answer);
}

void do_type(const struct arguments *arguments)
{
	find_and_show(CTFQ_FIND_TYPE, arguments->text);
}

void do_offset(const struct arguments *arguments)
{
	find_and_show(CTFQ_FIND_PATH, arguments->text);
}

void do_symbol(const struct arguments *arguments)
{
	find_and_show(CTFQ_FIND_SYMBOL, arguments->text);
}

static bool ends_in_value(const struct arguments *arguments)
{
	const char *last = arguments->words[arguments->count - 1];

	if (*last == '-')
		last++;
	return arguments->count > 1 && isdigit((u8)*last);
}

/* The list is empty if no enumerator has the value. */
static struct libctfq_entry **names_of_value(u64 type, u64 value)
{
	struct libctfq_failure *failure = NULL;
	struct libctfq_entry **names;

	if (ctfq__enum_names(source, type, value, &names, &failure) != -ENOENT)
		return keep_entries(names, failure);
	ctfq__free(failure);
	return keep_entries(NULL, NULL);
}

static void name_value(const char *text, const char *number)
{
	bool negative = *number == '-';
	struct libctfq_entry **names;
	const char *type_text;
	u64 type, value;
	u32 traits;

	if (!parse_number(number + negative, &value) || (negative && value > BIT_ULL(63))) {
		fail(EINVAL, "'%s' is not a 64-bit number", number);
		return;
	}
	type = find_type(text);
	if (!type)
		return;
	value = negative ? -value : value;
	type_text = c_type(type);
	traits = describe_resolved(type).traits;
	names = names_of_value(type, value);
	/* -1 and 2^64 - 1 have the same bits, and only one of them can be meant. */
	if (!names[0] || ((s64)value < 0 && negative != !!(traits & CTFQ_SIGNED))) {
		fail(ENOENT, "%s: no enumerator has the value %s", type_text, number);
		return;
	}
	json_string("name", names[0]->name);
	json_literal("value", "%s", value_text(traits, value));
	json_string("type", type_text);
	json_open("names", '[');
	libctfq_for_each(names, entry) {
		reply_doubt(entry->traits & ~CTFQ_DOUBT_ENUM_SIZE);
		json_string(NULL, entry->name);
		say("%s\n", printable(entry->name));
	}
	json_close(']');
}

void do_enum(const struct arguments *arguments)
{
	int last = arguments->count - 1;

	if (ends_in_value(arguments))
		name_value(join_words(arguments->words, last), arguments->words[last]);
	else
		find_and_show(CTFQ_FIND_ENUMERATOR, arguments->text);
}

bool is_one_query(const struct command *command, const struct arguments *arguments,
		  enum ctfq_what *what)
{
	if (command->run == do_type)
		*what = CTFQ_FIND_TYPE;
	else if (command->run == do_offset)
		*what = CTFQ_FIND_PATH;
	else if (command->run == do_symbol)
		*what = CTFQ_FIND_SYMBOL;
	else if (command->run == do_enum && !ends_in_value(arguments))
		*what = CTFQ_FIND_ENUMERATOR;
	else
		return false;
	return true;
}
