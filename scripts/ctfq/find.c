// SPDX-License-Identifier: GPL-2.0-or-later
/* The commands that are one CTFQ_IOC_FIND: type, offset, symbol and enum. */
#include <ctype.h>

#include "commands.h"

const char *size_text(u32 traits, u64 size)
{
	return traits & CTFQ_SIZED ? pool_printf("size %llu", size) : "size unknown";
}

const char *value_text(u32 traits, u64 value)
{
	return traits & CTFQ_SIGNED ? pool_printf("%lld", (s64)value) : pool_printf("%llu", value);
}

const char *place_text(u64 bit_offset, u32 bit_size)
{
	if (bit_size)
		return pool_printf("offset %llu, bit %llu, width %u", bit_offset / 8,
				   bit_offset % 8, bit_size);
	return pool_printf("offset %llu", bit_offset / 8);
}

void json_size(u32 traits, u64 size)
{
	if (traits & CTFQ_SIZED)
		json_number("size", size);
	else
		json_string("size", NULL);
}

/* A string, because many readers of JSON keep only 53 bits of a number. */
void json_handle(const char *key, u64 type)
{
	json_literal(key, "\"@%#llx\"", type);
}

/* No dict holds a type that the text derived from a name, so its C is put together here. */
static const char *derived_type(const char *text, const struct ctfq_answer *answer)
{
	size_t start = answer->error.position, end = start + answer->error.length;
	const char *suffix = text + end + strcspn(text + end, "*[");
	char *declarator = pool_alloc(2 * strlen(suffix) + 1), *out = declarator;
	const char *named = c_type(answer->type), *qualifiers = "", *word;
	char *rest = pool_string(text, suffix - text);

	while ((word = strtok_r(rest, SPACES ":`", &rest)))
		if (!strcmp(word, "const") || !strcmp(word, "volatile") ||
		    !strcmp(word, "restrict"))
			qualifiers = pool_printf("%s%s ", qualifiers, word);
	for (const char *at = suffix; *at; at++) {
		if (isspace((u8)*at))
			continue;
		if (out > declarator && isalpha((u8)out[-1]) &&
		    (*at == '*' || (isspace((u8)at[-1]) && isalpha((u8)*at))))
			*out++ = ' ';
		*out++ = *at;
	}
	/* A handle can stand for a type that has a declarator of its own. */
	if (strpbrk(named, "*(["))
		named = pool_printf("typeof(%s)", named);
	return pool_printf("%s%s%s%s", qualifiers, named, *declarator == '*' ? " " : "", declarator);
}

static void json_type(const struct ctfq_answer *answer, const char *type)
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

static void json_kinds(const struct ctfq_answer *answer)
{
	json_string("kind", ctfq_kind_name(answer->kind));
	json_string("resolved_kind", ctfq_kind_name(answer->resolved_kind));
}

static const char *answer_type(const char *text, const struct ctfq_answer *answer)
{
	return answer->traits & CTFQ_DERIVED ? derived_type(text, answer) : c_type(answer->type);
}

static void show_type(const char *text, const struct ctfq_answer *answer)
{
	const char *type = answer_type(text, answer);

	json_string("name", name_of(answer->type));
	json_kinds(answer);
	json_type(answer, type);
	say("%s: %s, %s, in %s\n", type, ctfq_kind_name(answer->kind),
	    size_text(answer->traits, answer->size), printable(dict_name(answer->dict)));
}

static void json_hop(u64 bit_offset, const char *type)
{
	json_open(NULL, '{');
	json_number("offset", bit_offset / 8);
	json_number("bit_offset", bit_offset);
	json_string("type", type);
	json_close('}');
}

static void show_path(const char *text, const struct ctfq_answer *answer,
		      const struct ctfq_hop *hops)
{
	const char *type = answer_type(text, answer);

	json_number("offset", answer->bit_offset / 8);
	json_number("bit_offset", answer->bit_offset);
	json_number("bit_size", answer->bit_size);
	json_kinds(answer);
	json_type(answer, type);
	json_open("hops", '[');
	for (u32 i = 0; i < answer->nr_hops; i++) {
		const char *pointer = c_type(hops[i].type);

		json_hop(hops[i].bit_offset, pointer);
		say("%s: follow %s\n", place_text(hops[i].bit_offset, 0), pointer);
	}
	json_hop(answer->bit_offset, type);
	json_close(']');
	say("%s: %s, %s%s\n", place_text(answer->bit_offset, answer->bit_size), type,
	    size_text(answer->traits, answer->size),
	    answer->traits & CTFQ_SIGNED ? ", signed" : "");
}

/* The name in @text, without its module or spaces. */
const char *bare_name(const char *text)
{
	const char *end = text + strlen(text), *start;

	while (end > text && isspace((u8)end[-1]))
		end--;
	for (start = end; start > text && !strchr(SPACES ":`", start[-1]);)
		start--;
	return pool_string(start, end - start);
}

static void show_symbol(const char *text, const struct ctfq_answer *answer)
{
	const char *name = bare_name(text), *declared = declaration(answer->type, name);

	json_string("name", name);
	json_string("kind", answer->resolved_kind == CTFQ_KIND_FUNCTION ? "function" : "variable");
	json_type(answer, c_type(answer->type));
	json_string("declaration", declared);
	say("%s;\n", declared);
}

static void show_enumerator(const char *text, const struct ctfq_answer *answer)
{
	const char *value = value_text(answer->traits, answer->value);
	const char *name = bare_name(text), *type = c_type(answer->type);

	json_string("name", name);
	json_literal("value", "%s", value);
	json_type(answer, type);
	say("%s = %s, in %s\n", printable(name), value, type);
}

/* Write the reply to a query that has been asked, alone or in a batch. */
void find_reply(const char *text, const struct ctfq_query *query)
{
	const struct ctfq_answer *answer = &query->answer;

	if (answer->error.code)
		explain(query->what, text, answer);
	else if (query->what == CTFQ_FIND_TYPE)
		show_type(text, answer);
	else if (query->what == CTFQ_FIND_PATH)
		show_path(text, answer, u64_to_user_ptr(query->hops));
	else if (query->what == CTFQ_FIND_SYMBOL)
		show_symbol(text, answer);
	else
		show_enumerator(text, answer);
}

static struct ctfq_query ask(enum ctfq_what what, const char *text)
{
	struct ctfq_query query;
	int err;

	ctfq_client_query(&client, &query, what, text);
	if (what == CTFQ_FIND_PATH)
		ctfq_query_set_hops(&query, pool_alloc(CTFQ_MAX_HOPS * sizeof(struct ctfq_hop)),
				    CTFQ_MAX_HOPS);
	err = ctfq_client_call(&client, CTFQ_IOC_FIND, &query);
	query.answer.error.code = -err;
	return query;
}

bool find(enum ctfq_what what, const char *text, struct ctfq_answer *answer)
{
	*answer = ask(what, text).answer;
	if (answer->error.code)
		explain(what, text, answer);
	return !answer->error.code;
}

/* The handle of a type, or of a path's leaf; 0 after failing the reply. */
u64 find_type(const char *text)
{
	struct ctfq_answer answer = ask(CTFQ_FIND_TYPE, text).answer;
	const struct ctfq_error *error = &answer.error;
	bool is_path = error->code == EINVAL && (strchr(text, '.') || strstr(text, "->"));

	if (error->code && !find(is_path ? CTFQ_FIND_PATH : CTFQ_FIND_TYPE, text, &answer))
		return 0;
	if (answer.traits & CTFQ_DERIVED && strpbrk(text + error->position + error->length, "*["))
		return fail(ENOTDIR, "%s: this command takes a named type or a path, with no * or []",
			    text);
	return answer.type;
}

static void find_and_reply(enum ctfq_what what, const char *text)
{
	struct ctfq_query query = ask(what, text);

	find_reply(text, &query);
}

void do_type(const struct arguments *arguments)
{
	find_and_reply(CTFQ_FIND_TYPE, arguments->text);
}

void do_offset(const struct arguments *arguments)
{
	find_and_reply(CTFQ_FIND_PATH, arguments->text);
}

void do_symbol(const struct arguments *arguments)
{
	find_and_reply(CTFQ_FIND_SYMBOL, arguments->text);
}

static bool ends_in_value(const struct arguments *arguments)
{
	const char *last = arguments->words[arguments->count - 1];

	return arguments->count > 1 && isdigit((u8)last[*last == '-']);
}

static void name_value(const char *text, const char *number)
{
	bool negative = *number == '-';
	const struct ctfq_result *names;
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
	names = try_about(CTFQ_IOC_ENUM_NAMES, type, value);
	if (names->error.code != ENOENT)
		required_of(names, type);
	/* -1 and 2^64 - 1 have the same bits, and only one of them can be meant. */
	if (!names->count || ((s64)value < 0 && negative != !!(traits & CTFQ_SIGNED))) {
		fail(ENOENT, "%s: no enumerator has the value %s", type_text, number);
		return;
	}
	json_string("name", ctfq_record_name(ctfq_result_next(names, NULL)));
	json_literal("value", "%s", value_text(traits, value));
	json_string("type", type_text);
	json_open("names", '[');
	ctfq_for_each_record(names, record) {
		json_string(NULL, ctfq_record_name(record));
		say("%s\n", printable(ctfq_record_name(record)));
	}
	json_close(']');
}

void do_enum(const struct arguments *arguments)
{
	int last = arguments->count - 1;

	if (ends_in_value(arguments))
		name_value(join_words(arguments->words, last), arguments->words[last]);
	else
		find_and_reply(CTFQ_FIND_ENUMERATOR, arguments->text);
}

/* Whether a command is one query of a batch, and of what kind. */
bool find_kind(const struct command *command, const struct arguments *arguments,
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
