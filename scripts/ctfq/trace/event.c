// SPDX-License-Identifier: GPL-2.0-or-later
/* An event as a line of text or JSON. */
#include "event.h"

#define NANOSECONDS 1000000000

static void show_fault(const char *key)
{
	json_string(key, NULL);
	say("(fault)");
}

static void show_number(const struct columns *columns, const struct column *column,
			const char *key, u64 number)
{
	const char *name = column_name_of(columns, column, number);

	if (!name && (column->form == HEXADECIMAL || column->form == SYMBOL))
		name = pool_printf("0x%llx", number);
	if (name) {
		json_string(key, name);
		say("%s", printable(name));
		return;
	}
	name = column->form == SIGNED ? pool_printf("%lld", (s64)number) :
					pool_printf("%llu", number);
	json_literal(key, "%s", name);
	say("%s", name);
}

static void show_array(const struct columns *columns, const struct column *column,
		       const struct raw_event *event)
{
	json_open(column->name, '[');
	for (u32 i = 0; i < column->count; i++) {
		say("%s", i ? "," : "{");
		show_number(columns, column, NULL, column_number(column, event, i));
	}
	json_close(']');
	say("}");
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

/* Returns whether the string is cut. */
static bool show_string(const struct columns *columns, const struct column *column, const char *key,
			const struct raw_event *event)
{
	struct text text = record_text(columns->record, column->recorded, event);

	if (!text.bytes) {
		show_fault(key);
		return false;
	}
	json_string(key, text.bytes);
	say("%s%s", quoted(text.bytes), text.cut ? "..." : "");
	return text.cut;
}

static void show_fields(const struct columns *columns, const struct raw_event *event)
{
	const char *cut[MAX_FIELDS];
	u32 nr_cut = 0;

	json_open("fields", '{');
	for (u32 i = 0; i < columns->count; i++) {
		const struct column *column = &columns->fields[i];

		say(" %s=", column->name);
		if (column->form == STRING) {
			if (show_string(columns, column, column->name, event))
				cut[nr_cut++] = column->name;
		} else if (!column_has(columns, column, event)) {
			show_fault(column->name);
		} else if (column->count) {
			show_array(columns, column, event);
		} else {
			show_number(columns, column, column->name, column_number(column, event, 0));
		}
	}
	json_close('}');
	if (!nr_cut)
		return;
	json_open("cut", '[');
	for (u32 i = 0; i < nr_cut; i++)
		json_string(NULL, cut[i]);
	json_close(']');
}

void event_show(const struct columns *columns, const char *function, const struct raw_event *event)
{
	const char *time = pool_printf("%llu.%06llu", event->time / NANOSECONDS,
				       event->time % NANOSECONDS / 1000);
	u64 pid = column_number(&columns->pid, event, 0);

	json_literal("time", "%s", time);
	json_number("pid", pid);
	say("%s ", time);
	show_string(columns, &columns->comm, "comm", event);
	json_string("function", function);
	say(" %llu %s:", pid, function);
	show_fields(columns, event);
	say("\n");
}
