// SPDX-License-Identifier: GPL-2.0-or-later
/* The commands that are one query: type, offset, symbol and enum. */
#include <err.h>
#include <fnmatch.h>

#include "ctfq/query/constants.h"
#include "ctfq/query/find.h"
#include "find.h"
#include "flags.h"

#define MAX_NAMED_PARAMETERS	256
/* A dummy name for a declaration, which shows where in its text the name goes. */
#define PLACEHOLDER		"$ $"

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

/*
 * Returns 0 for text output, which shows no alignment, and for a type that the query built with *
 * or [N], which has no handle to ask about.
 */
static u32 alignment_of(const struct libctfq_answer *answer)
{
	if (!reply_in_json || !answer->type)
		return 0;
	return details_of(answer->type, 0).alignment;
}

static void show_type(const struct libctfq_answer *answer)
{
	const char *type = answer_type(answer);

	json_string("name", name_of_type(answer->named));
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

	if (*answer->name)
		json_string("variable", answer->name);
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

/* A function's declaration with its parameters' names; NULL if the data has none. */
static const char *prototype_of(const struct libctfq_answer *function)
{
	struct ctfq_description is = describe_resolved(function->type);
	const char *list = "", *around, *place;
	bool any_name = false;
	u32 count = 0;

	libctfq_for_each(members_of(is.type), parameter) {
		if (++count > MAX_NAMED_PARAMETERS || strlen(parameter->name) > CTFQ_MAX_QUERY)
			return NULL;
		any_name |= *parameter->name != 0;
		list = pool_printf("%s%s%s", list, *list ? ", " : "",
				   declaration(parameter->type, parameter->name));
	}
	/* The parameters follow the name, which may be inside the return type: int (*f())[2]. */
	around = any_name ? declaration(is.referenced, PLACEHOLDER) : "";
	place = strstr(around, PLACEHOLDER);
	if (!place)
		return NULL;
	return pool_printf("%.*s%s(%s%s)%s", (int)(place - around), around,
			   printable(function->name), list, is.traits & CTFQ_VARARGS ? ", ..." : "",
			   place + strlen(PLACEHOLDER));
}

static void show_symbol(const struct libctfq_answer *answer)
{
	const char *name = answer->name, *declared = declaration(answer->type, name);

	json_string("name", name);
	json_string("kind", answer->resolved_kind == CTFQ_KIND_FUNCTION ? "function" : "variable");
	json_type(answer, c_type(answer->type));
	json_string("declaration", declared);
	if (answer->resolved_kind == CTFQ_KIND_FUNCTION) {
		declared = prototype_of(answer) ?: declared;
		json_string("prototype", declared);
	}
	say("%s;\n", declared);
}

static void show_enumerator(const struct libctfq_answer *answer)
{
	const char *value = value_text(answer->traits, answer->value);
	const char *name = answer->name, *type = c_type(answer->type);
	bool macro = is_macro(answer->type);

	json_string("name", name);
	json_literal("value", "%s", value);
	json_type(answer, type);
	json_bool("macro", macro);
	if (macro)
		say("%s = %s, a #define\n", printable(name), value);
	else
		say("%s = %s, in %s\n", printable(name), value, type);
}

void show_answer(enum ctfq_what what, const struct libctfq_answer *answer)
{
	reply_doubt(answer->traits);
	reply_preferred(answer->preferred);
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

/* Finds the suffix that an oops or kallsyms adds to a name: +0x10/0x3a0, .isra.0 or [tun]. */
static const char *decoration_of(const char *text)
{
	const char *name = strpbrk(text, ":`") ?: text;

	return name + strcspn(name, ".+[");
}

static bool is_decoration(const char *text)
{
	static const char *const patterns[] = {
		"+0x*", "\\[[a-z_]*]", ".isra*", ".constprop*", ".part*", ".cold*", ".llvm.*", ".lto_priv*",
	};

	for (size_t i = 0; i < ARRAY_SIZE(patterns); i++)
		if (!fnmatch(patterns[i], text, 0))
			return true;
	return false;
}

void do_symbol(const struct arguments *arguments)
{
	const char *text = arguments->text, *decoration = decoration_of(text);
	const char *name = pool_string(text, decoration - text), *module = strchr(decoration, '[');

	if (!*decoration || !is_decoration(decoration)) {
		find_and_show(CTFQ_FIND_SYMBOL, text);
		return;
	}
	if (module && !strpbrk(name, ":`"))
		name = pool_printf("%.*s:%s", (int)strcspn(module + 1, "] "), module + 1, name);
	find_and_show(CTFQ_FIND_SYMBOL, name);
	if (*decoration != '.' || failed())
		return;
	json_bool("clone", true);
	warnx("warning: that is a compiler's copy or part of the function, whose arguments may differ");
}

void do_enum(const struct arguments *arguments)
{
	if (ends_in_value(arguments))
		do_enum_value(arguments);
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
	else if (command->run == do_symbol && !*decoration_of(arguments->text))
		*what = CTFQ_FIND_SYMBOL;
	else if (command->run == do_enum && !ends_in_value(arguments))
		*what = CTFQ_FIND_ENUMERATOR;
	else
		return false;
	return true;
}
