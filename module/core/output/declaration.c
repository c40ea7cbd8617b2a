// SPDX-License-Identifier: GPL-2.0-or-later
/* A type as a C declaration. */
#include "print.h"
#include "core/dict/walk.h"

struct printer {
	struct ctfq_sink *sink;
	const struct ctfq_dict *dict;
	u32 work;
	u32 prototypes;
};

/* A pointer, array, function or named type, with a bit for each kind that qualifies it. */
struct level {
	const struct ctfq_type *type;
	u32 id;
	u32 qualifiers;
};

static void declare(struct printer *printer, u32 id, const char *name, u32 column);

static struct level level_of(const struct ctfq_dict *dict, u32 id, u32 qualifiers)
{
	const struct ctfq_type *type = ctfq_type(dict, id);

	for (; ctfq_is_alias(type) && type->kind != CTFQ_KIND_TYPEDEF; type = ctfq_type(dict, id)) {
		qualifiers |= BIT(type->kind);
		id = type->ref;
	}
	return (struct level){ type, id, qualifiers };
}

static bool is_derived(struct level level)
{
	return ctfq_has_ref(level.type) && level.type->kind != CTFQ_KIND_TYPEDEF;
}

/* What qualifies an array qualifies its elements. */
static struct level inward(const struct ctfq_dict *dict, struct level level)
{
	return level_of(dict, level.type->ref,
			level.type->kind == CTFQ_KIND_ARRAY ? level.qualifiers : 0);
}

static bool needs_parentheses(const struct ctfq_dict *dict, struct level level)
{
	u32 target = inward(dict, level).type->kind;

	return level.type->kind == CTFQ_KIND_POINTER &&
	       (target == CTFQ_KIND_ARRAY || target == CTFQ_KIND_FUNCTION);
}

/* Returns whether there were any. */
static bool print_qualifiers(struct ctfq_sink *sink, u32 qualifiers)
{
	static const u8 order[] = { CTFQ_KIND_CONST, CTFQ_KIND_VOLATILE, CTFQ_KIND_RESTRICT };
	bool any = false;

	for (size_t i = 0; i < ARRAY_SIZE(order); i++) {
		if (qualifiers & BIT(order[i])) {
			ctfq_sink_printf(sink, "%s%s", any ? " " : "", ctfq_kind_name(order[i]));
			any = true;
		}
	}
	return any;
}

static void print_specifier(struct printer *printer, struct level level)
{
	const char *name = ctfq_type_name(printer->dict, level.id);
	struct ctfq_sink *sink = printer->sink;
	u32 kind = level.type->kind;

	if (print_qualifiers(sink, level.qualifiers))
		ctfq_sink_puts(sink, " ");
	if (kind == CTFQ_KIND_FORWARD)
		kind = level.type->tag_kind ?: CTFQ_KIND_STRUCT;
	if (ctfq_is_tagged(level.type))
		ctfq_sink_printf(sink, "%s %s", ctfq_kind_name(kind), *name ? "" : "{...}");
	else if (!*name || kind <= CTFQ_KIND_VOID)
		name = ctfq_kind_name(kind);
	ctfq_sink_name(sink, name);
}

/* The stars come innermost first.  Returns whether the last thing written is a word. */
static noinline bool print_pointers(struct printer *printer, struct level outer, u32 count)
{
	bool word = false;

	while (count--) {
		struct level level = outer;

		for (u32 i = 0; i < count; i++)
			level = inward(printer->dict, level);
		if (level.type->kind != CTFQ_KIND_POINTER)
			continue;
		ctfq_sink_printf(printer->sink, "%s%s*", word ? " " : "",
				 needs_parentheses(printer->dict, level) ? "(" : "");
		word = print_qualifiers(printer->sink, level.qualifiers);
	}
	return word;
}

static void print_parameters(struct printer *printer, struct level function)
{
	struct ctfq_sink *sink = printer->sink;
	u32 count = function.type->count;

	if (++printer->prototypes > CTFQ_MAX_PROTOTYPES)
		ctfq_sink_fail(sink, -EOVERFLOW);
	ctfq_sink_puts(sink, "(");
	for (u32 i = 0; i < count && !sink->error; i++) {
		ctfq_sink_puts(sink, i ? ", " : "");
		declare(printer, ctfq_item(printer->dict, function.id, i).type, "", 0);
	}
	if (function.type->flags & CTFQ_VARARGS)
		ctfq_sink_puts(sink, count ? ", ...)" : "...)");
	else
		ctfq_sink_puts(sink, count ? ")" : "void)");
	printer->prototypes--;
}

static void declare(struct printer *printer, u32 id, const char *name, u32 column)
{
	const struct ctfq_dict *dict = printer->dict;
	struct level outer = level_of(dict, id, 0), level;
	bool only_arrays = true, unordered = false;
	struct ctfq_sink *sink = printer->sink;
	u32 count = 0;

	for (level = outer; is_derived(level); level = inward(dict, level), count++)
		only_arrays &= level.type->kind == CTFQ_KIND_ARRAY;
	if (!ctfq_spend(&printer->work, 1 + count * count / 8))
		ctfq_sink_fail(sink, -EOVERFLOW);

	print_specifier(printer, level);
	if (*name || !only_arrays)
		ctfq_sink_pad(sink, column);
	if (print_pointers(printer, outer, count) && *name)
		ctfq_sink_puts(sink, " ");
	ctfq_sink_name(sink, name);

	for (level = outer; is_derived(level); level = inward(dict, level)) {
		unordered = level.type->kind == CTFQ_KIND_ARRAY &&
			    (unordered || level.type->flags & CTFQ_UNORDERED);
		if (level.type->kind == CTFQ_KIND_FUNCTION)
			print_parameters(printer, level);
		else if (level.type->kind == CTFQ_KIND_POINTER)
			ctfq_sink_puts(sink, needs_parentheses(dict, level) ? ")" : "");
		else if (unordered || !level.type->count)
			ctfq_sink_puts(sink, unordered ? "[?]" : "[]");
		else
			ctfq_sink_printf(sink, "[%u]", level.type->count);
	}
}

/* Declares @name, which may be empty.  The declarator starts at @column if it can. */
void ctfq_print_declaration(struct ctfq_sink *sink, const struct ctfq_dict *dict, u32 type,
			    const char *name, u32 column)
{
	struct printer printer = { .sink = sink, .dict = dict };

	declare(&printer, type, name, column);
}
