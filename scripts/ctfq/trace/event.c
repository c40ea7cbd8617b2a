// SPDX-License-Identifier: GPL-2.0-or-later
/* Showing an event's fields as their types mean them. */
#include <search.h>

#include "ctfq/live/kallsyms.h"
#include "ctfq/query/value.h"
#include "event.h"

#define PID_OFFSET	4
#define NANOSECONDS	1000000000

struct column {
	char name[64];
	u32 offset;
	/* Of one element. */
	u32 size;
	/* 0 unless it is an array. */
	u32 count;
	u32 width;
	u64 addend;
	/* The enum whose names it takes, or 0. */
	u64 names;
	enum { UNSIGNED, SIGNED, HEXADECIMAL, STRING, SYMBOL } form;
	bool big_endian;
};

struct code_symbol {
	u64 address;
	char name[];
};

struct event_format {
	char *function;
	struct column columns[MAX_FIELDS];
	u32 count;
	/* A tree of tsearch(), if a column is a pointer to a function. */
	void *symbols;
};

static int compare_addresses(const void *a, const void *b)
{
	u64 first = *(const u64 *)a, second = *(const u64 *)b;

	return (first > second) - (first < second);
}

static void add_symbol(void *tree, const struct kernel_symbol *symbol)
{
	struct code_symbol *copy;

	if (!kernel_symbol_is_code(symbol) || !symbol->address ||
	    tfind(&symbol->address, tree, compare_addresses))
		return;
	copy = must_have(malloc(sizeof(*copy) + strlen(symbol->name) + 1));
	copy->address = symbol->address;
	stpcpy(copy->name, symbol->name);
	must_have(tsearch(copy, tree, compare_addresses));
}

static void choose_form(struct column *column, const struct field *field)
{
	struct ctfq_description is;
	u64 type = field->type;

	/* The fetch's type follows its colon, and a variable's name may come before. */
	column->form = strstr(strrchr(field->fetch, ':'), "string") ? STRING : HEXADECIMAL;
	if (!type || column->form == STRING)
		return;
	is = describe_resolved(type);
	if (is.kind == CTFQ_KIND_ARRAY) {
		column->count = is.count;
		column->size /= is.count;
		type = is.referenced;
		is = describe_resolved(type);
	}
	column->big_endian = byte_order_of(type) == ORDER_BIG &&
			     (!field->width || field->width == is.type_size * 8);
	if (field->style == IN_HEX)
		return;
	if (is.kind == CTFQ_KIND_ENUM)
		column->names = is.type;
	if (is.kind != CTFQ_KIND_POINTER)
		column->form = is.traits & CTFQ_SIGNED ? SIGNED : UNSIGNED;
	else if (describe_resolved(is.referenced).kind == CTFQ_KIND_FUNCTION)
		column->form = SYMBOL;
}

/* A line is like "field:u64 name;\toffset:16;\tsize:8;", with "name[]" or "name[2]" for an array. */
static bool find_column(struct column *column, const struct field *field, const char *text)
{
	const char *line = strstr(text, pool_printf(" %s;", field->name)) ?:
			   strstr(text, pool_printf(" %s[", field->name));

	snprintf(column->name, sizeof(column->name), "%s", field->name);
	if (!line || sscanf(strchrnul(line, ';'), "; offset:%u; size:%u", &column->offset,
			    &column->size) != 2)
		return fail_setup(EPROTO, "the event's format does not place %s", field->name);
	column->addend = field->addend;
	choose_form(column, field);
	column->width = field->width ?: column->size * 8;
	return column->size <= sizeof(u64) ||
	       fail_setup(EPROTO, "the event's format gives %s an odd size", field->name);
}

struct event_format *event_format_new(const struct probe *probe, const char *text)
{
	struct event_format *format = must_have(calloc(1, sizeof(*format)));

	format->function = must_have(strdup(probe->target.function));
	for (; format->count < probe->count && !failed(); format->count++) {
		struct column *column = &format->columns[format->count];

		if (find_column(column, &probe->fields[format->count], text) &&
		    column->form == SYMBOL && !format->symbols)
			kallsyms_each(add_symbol, &format->symbols);
	}
	if (!failed())
		return format;
	event_format_free(format);
	return NULL;
}

void event_format_free(struct event_format *format)
{
	if (!format)
		return;
	tdestroy(format->symbols, free);
	free(format->function);
	free(format);
}

/* Probes are made only for little-endian machines. */
static u64 number_at(const struct raw_event *event, u32 offset, u32 size)
{
	u64 number = 0;

	if (offset + size <= event->size)
		memcpy(&number, event->data + offset, size);
	return number;
}

/* The field holds the string's offset and length.  NULL if the kernel could not read it. */
static const char *string_at(const struct raw_event *event, const struct column *column)
{
	u32 start = number_at(event, column->offset, 2);
	u32 length = number_at(event, column->offset + 2, 2);

	if (!length || start + length > event->size)
		return NULL;
	return pool_string((const char *)event->data + start, length);
}

/* NULL if the value has none. */
static const char *name_of_value(const struct event_format *format, const struct column *column,
				 u64 value)
{
	struct libctfq_entry **names = NULL;
	struct code_symbol **symbol = NULL;

	if (column->form == SYMBOL)
		symbol = tfind(&value, &format->symbols, compare_addresses);
	if (column->names)
		ctfq__enum_names(source, column->names, value, &names, NULL);
	if (pool_keep(names))
		return names[0]->name;
	return symbol ? (*symbol)->name : NULL;
}

static void show_number(const struct event_format *format, const struct column *column,
			const char *key, u64 value)
{
	u32 unused_bits = 64 - column->width;
	const char *name;

	if (column->big_endian)
		value = __builtin_bswap64(value) >> unused_bits;
	if (column->form == SIGNED)
		value = (s64)(value << unused_bits) >> unused_bits;
	value += column->addend;
	name = name_of_value(format, column, value);
	if (!name && (column->form == HEXADECIMAL || column->form == SYMBOL))
		name = pool_printf("0x%llx", value);
	if (name) {
		json_string(key, name);
		say("%s", printable(name));
		return;
	}
	name = column->form == SIGNED ? pool_printf("%lld", (s64)value) :
					pool_printf("%llu", value);
	json_literal(key, "%s", name);
	say("%s", name);
}

/* A quote or backslash is escaped too, so that a string cannot pass for other fields. */
static const char *quoted(const char *text)
{
	char *safe = pool_alloc(2 * strlen(text) + 1), *end = safe;

	for (; *text; *end++ = *text++)
		if (*text == '"' || *text == '\\')
			*end++ = '\\';
	return pool_printf("\"%s\"", printable(safe));
}

static void show_column(const struct event_format *format, const struct column *column,
			const struct raw_event *event)
{
	say(" %s=", column->name);
	if (column->form == STRING) {
		const char *text = string_at(event, column);

		json_string(column->name, text);
		say("%s", text ? quoted(text) : "(fault)");
	} else if (!column->count) {
		show_number(format, column, column->name,
			    number_at(event, column->offset, column->size));
	} else {
		json_open(column->name, '[');
		for (u32 i = 0; i < column->count; i++) {
			say("%s", i ? "," : "{");
			show_number(format, column, NULL,
				    number_at(event, column->offset + i * column->size,
					      column->size));
		}
		json_close(']');
		say("}");
	}
}

void event_show(const struct event_format *format, const struct raw_event *event)
{
	const char *comm = string_at(event, &format->columns[format->count - 1]) ?: "";
	const char *time = pool_printf("%llu.%06llu", event->time / NANOSECONDS,
				       event->time % NANOSECONDS / 1000);
	u64 pid = number_at(event, PID_OFFSET, sizeof(u32));

	json_literal("time", "%s", time);
	json_number("pid", pid);
	json_string("comm", comm);
	json_string("function", format->function);
	say("%s %s %llu %s:", time, quoted(comm), pid, format->function);
	json_open("fields", '{');
	for (u32 i = 0; i + 1 < format->count; i++)
		show_column(format, &format->columns[i], event);
	json_close('}');
	say("\n");
}
