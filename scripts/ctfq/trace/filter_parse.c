// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * A filter, in the syntax of the kernel's own:
 *
 *	filter	= all { "||" all }
 *	all	= term { "&&" term }
 *	term	= "!" term | "(" filter ")" | field operator value
 */
#include <ctype.h>

#include "filter.h"

#define MAX_FILTER 4096

struct parser {
	const struct columns *columns;
	const char *text;
	const char *at;
};

static __printf(2, 3) void refuse(const struct parser *parser, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	fail(EINVAL, "trace refuses the filter '%s': %s", parser->text,
	     pool_vprintf(format, arguments));
	va_end(arguments);
}

static void refuse_here(const struct parser *parser, const char *what)
{
	refuse(parser, "expected %s at %s", what,
	       *parser->at ? pool_printf("'%s'", parser->at) : "its end");
}

static bool take(struct parser *parser, const char *token)
{
	parser->at += strspn(parser->at, SPACES);
	if (strncmp(parser->at, token, strlen(token)))
		return false;
	parser->at += strlen(token);
	return true;
}

/* Empty if none of @bytes is next. */
static const char *take_word(struct parser *parser, const char *bytes)
{
	const char *start = parser->at + strspn(parser->at, SPACES);

	parser->at = start + strspn(start, bytes);
	return pool_string(start, parser->at - start);
}

static struct filter *combine(enum operator operator, const struct filter *first,
			      const struct filter *second)
{
	struct filter *filter = pool_alloc(sizeof(*filter));

	*filter = (struct filter){ operator, { first, second } };
	return filter;
}

/* Undoes the escapes with which trace shows a string.  A glob keeps the one for a backslash. */
static const char *take_string(struct parser *parser, char quote, bool is_glob)
{
	char *text = pool_alloc(strlen(parser->at) + 1), *end = text;
	const char *at = parser->at;

	while (*at && *at != quote) {
		if (at[0] == '\\' && at[1] == 'x' && isxdigit((u8)at[2]) && isxdigit((u8)at[3])) {
			*end++ = strtoul(pool_string(at + 2, 2), NULL, 16);
			at += 4;
			continue;
		}
		if (at[0] == '\\' && (at[1] == '"' || at[1] == '\\')) {
			if (is_glob)
				*end++ = '\\';
			at++;
		}
		*end++ = *at++;
	}
	parser->at = at;
	if (!take(parser, (char[]){ quote, 0 }))
		refuse_here(parser, "a closing quote");
	return text;
}

/* Cut to the field's width, as the kernel would, a number would match what is shown as another. */
static void check_range(const struct parser *parser, const struct filter *filter, bool negative)
{
	const struct column *column = filter->column;
	u64 all_bits = ~0ULL >> (64 - column->width), number = filter->number;
	bool is_signed = column->form == SIGNED;
	bool fits = negative ? -number <= all_bits / 2 + 1 :
			       number <= (is_signed && filter->operator != OP_BITS ? all_bits / 2 :
										      all_bits);

	/* "< 0" is how C tests for an error, which an address in hexadecimal would never pass. */
	if (column->form == UNSIGNED && negative && filter->operator != OP_BITS)
		refuse(parser, "%s is unsigned, and never shown as negative", column->name);
	else if (column->form != UNSIGNED && !is_signed && filter->operator != OP_BITS &&
		 (negative || (filter->operator == OP_LESS && !number)))
		refuse(parser, "%s is never shown as negative: %s", column->name,
		       column->recorded->field->style == IN_HEX ? "leave out its :x" :
		       pool_printf("trace it with a cast, as in '%s=(long)%s'", column->name,
				   column->recorded->field->text));
	else if (!fits)
		refuse(parser, "%s is shown as %s of %u bits, which that number does not fit",
		       column->name, is_signed ? "a signed number" : "an unsigned number",
		       column->width);
}

static void set_number(struct parser *parser, struct filter *filter, const char *word)
{
	bool negative = *word == '-';
	char *end;

	errno = 0;
	filter->number = strtoull(word + negative, &end, 0);
	if (errno || *end || !isdigit((u8)word[negative])) {
		refuse(parser, "'%s' is no number of up to 64 bits", word);
		return;
	}
	if (negative)
		filter->number = -filter->number;
	check_range(parser, filter, negative && filter->number);
}

static bool is_function(const struct kallsyms *kallsyms, const char *name)
{
	kallsyms_for_each(kallsyms, symbol)
		if (kernel_symbol_is_code(symbol) && !strcmp(symbol->name, name))
			return true;
	return false;
}

static void set_name(struct parser *parser, struct filter *filter, const char *name)
{
	const struct kallsyms *kallsyms = parser->columns->kallsyms;
	const struct column *column = filter->column;
	bool is_match = filter->operator == OP_EQUAL || filter->operator == OP_GLOB;

	if (column->enumerators && filter->operator != OP_GLOB) {
		libctfq_for_each(column->enumerators, enumerator) {
			filter->number = enumerator->value;
			if (!strcmp(enumerator->name, name))
				return;
		}
		refuse(parser, "the enum of %s has no %s", column->name, name);
		return;
	}
	filter->text = name;
	if (column->form != STRING && column->form != SYMBOL && !column->enumerators)
		refuse(parser, "%s is a number, and '%s' is not", column->name, name);
	else if (!is_match)
		refuse(parser, "text is compared only with ==, != and ~");
	else if (column->form == SYMBOL && (!kallsyms || kallsyms->hidden))
		refuse(parser, "/proc/kallsyms hides addresses, so %s is shown without a name",
		       column->name);
	else if (column->form == SYMBOL && filter->operator == OP_EQUAL && !is_function(kallsyms, name))
		refuse(parser, "no function is named %s", name);
}

static void take_value(struct parser *parser, struct filter *filter)
{
	const char *word;

	if (take(parser, "\"") || take(parser, "'")) {
		set_name(parser, filter,
			 take_string(parser, parser->at[-1], filter->operator == OP_GLOB));
		return;
	}
	word = take_word(parser, NAME_BYTES "-.");
	if (!*word)
		refuse_here(parser, "a value");
	else if (filter->column->form == STRING || filter->operator == OP_GLOB)
		refuse(parser, "the text for %s needs quotes", filter->column->name);
	else if (*word == '-' || isdigit((u8)*word))
		set_number(parser, filter, word);
	else
		set_name(parser, filter, word);
}

static const struct column *take_column(struct parser *parser)
{
	const char *name = take_word(parser, NAME_BYTES), *known = "";
	const struct column *column = columns_find(parser->columns, name);

	if (!*name) {
		refuse_here(parser, "a field's name");
		return NULL;
	}
	for (u32 i = 0; i < parser->columns->count; i++)
		known = pool_printf("%s%s, ", known, parser->columns->fields[i].name);
	if (!column)
		refuse(parser, "no field is named %s, only %scomm, pid and cpu", name, known);
	else if (column->count)
		refuse(parser, "%s is an array: trace an element of it", name);
	return failed() ? NULL : column;
}

static const struct filter *take_comparison(struct parser *parser)
{
	static const struct {
		const char *token;
		enum operator operator;
		bool negated;
	} operators[] = {
		{ "==", OP_EQUAL }, { "!=", OP_EQUAL, true }, { "<=", OP_GREATER, true },
		{ ">=", OP_LESS, true }, { "<", OP_LESS }, { ">", OP_GREATER }, { "&", OP_BITS },
		{ "~", OP_GLOB },
	};
	const struct column *column = take_column(parser);

	for (size_t i = 0; column && i < ARRAY_SIZE(operators); i++) {
		bool negated = operators[i].negated;
		struct filter *filter;

		if (!take(parser, operators[i].token))
			continue;
		filter = combine(operators[i].operator, NULL, NULL);
		filter->column = column;
		take_value(parser, filter);
		/* To the kernel, a glob that starts with ! means the opposite. */
		if (filter->operator == OP_GLOB && filter->text && *filter->text == '!') {
			filter->text++;
			negated = true;
		}
		return negated ? combine(OP_NOT, filter, NULL) : filter;
	}
	refuse_here(parser, "one of == != < <= > >= & ~");
	return NULL;
}

static const struct filter *take_filter(struct parser *parser);

static const struct filter *take_term(struct parser *parser)
{
	const struct filter *filter;

	if (take(parser, "!"))
		return combine(OP_NOT, take_term(parser), NULL);
	if (!take(parser, "("))
		return take_comparison(parser);
	filter = take_filter(parser);
	if (!failed() && !take(parser, ")"))
		refuse_here(parser, "')'");
	return filter;
}

static const struct filter *take_all(struct parser *parser)
{
	const struct filter *filter = take_term(parser);

	while (!failed() && take(parser, "&&"))
		filter = combine(OP_AND, filter, take_term(parser));
	return filter;
}

static const struct filter *take_filter(struct parser *parser)
{
	const struct filter *filter = take_all(parser);

	while (!failed() && take(parser, "||"))
		filter = combine(OP_OR, filter, take_all(parser));
	return filter;
}

const struct filter *filter_parse(const struct columns *columns, const char *text)
{
	struct parser parser = { columns, text, text };
	const struct filter *filter;

	if (strlen(text) > MAX_FILTER) {
		fail(ENAMETOOLONG, "a filter has at most %u bytes", MAX_FILTER);
		return NULL;
	}
	filter = take_filter(&parser);
	if (!failed() && *parser.at)
		refuse_here(&parser, "&& or ||");
	return failed() ? NULL : filter;
}
