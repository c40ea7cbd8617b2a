// SPDX-License-Identifier: GPL-2.0-or-later
/* What the bytes of an event's field mean, as trace shows them and as a filter sees them. */
#include "column.h"
#include "ctfq/query/value.h"

/* Enumerators are read now, since their module may be gone when its last events are shown. */
static void choose_form(struct column *column, const struct field *field)
{
	struct ctfq_description is;
	u64 type = field->type;

	column->form = field->fetch.is_string ? STRING : HEXADECIMAL;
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
			     (!field->fetch.width || field->fetch.width == is.type_size * 8);
	if (field->style == IN_HEX)
		return;
	if (is.kind == CTFQ_KIND_ENUM && !(is.traits & CTFQ_OPAQUE))
		column->enumerators = members_of(is.type);
	if (is.kind != CTFQ_KIND_POINTER)
		column->form = is.traits & CTFQ_SIGNED ? SIGNED : UNSIGNED;
	else if (describe_resolved(is.referenced).kind == CTFQ_KIND_FUNCTION)
		column->form = SYMBOL;
}

static struct column field_column(const struct recorded *recorded)
{
	struct column column = {
		.name = recorded->value->name,
		.recorded = recorded,
		.format = recorded->value->format,
		.size = recorded->field->fetch.size,
	};

	choose_form(&column, recorded->field);
	column.width = recorded->field->fetch.width ?: column.size * 8;
	return column;
}

static struct column common_column(const struct tep_format_field *format)
{
	return (struct column){
		.name = format->name,
		.form = format->flags & TEP_FIELD_IS_SIGNED ? SIGNED : UNSIGNED,
		.format = format,
		.size = format->size,
		.width = format->size * 8,
	};
}

bool columns_init(struct columns *columns, const struct record *record, struct kallsyms *kallsyms,
		  const struct loaded_module *modules)
{
	const struct tep_format_field *pid = tep_find_common_field(record->event, "common_pid");

	if (!pid)
		return fail_setup(EPROTO, "the event's format does not place common_pid");
	columns->record = record;
	columns->modules = modules;
	columns->comm = field_column(&record->comm);
	columns->pid = common_column(pid);
	columns->count = record->nr_fields;
	for (u32 i = 0; i < columns->count; i++) {
		columns->fields[i] = field_column(&record->fields[i]);
		if (columns->fields[i].form == SYMBOL && kallsyms) {
			kallsyms_index(kallsyms);
			columns->kallsyms = kallsyms;
		}
	}
	return !failed();
}

const struct column *columns_find(const struct columns *columns, const char *name)
{
	static const struct column cpu = { "cpu", UNSIGNED, .size = 4, .width = 32 };
	const struct tep_format_field *format;
	struct column *column;

	for (u32 i = 0; i < columns->count; i++)
		if (!strcmp(name, columns->fields[i].name))
			return &columns->fields[i];
	if (!strcmp(name, "comm") || !strcmp(name, "COMM"))
		return &columns->comm;
	if (!strcmp(name, "pid"))
		return &columns->pid;
	if (!strcmp(name, "cpu") || !strcmp(name, "CPU") || !strcmp(name, "common_cpu"))
		return &cpu;
	format = tep_find_any_field(columns->record->event, name);
	if (!format || !strncmp(name, "ctfq_", strlen("ctfq_")))
		return NULL;
	column = pool_alloc(sizeof(*column));
	*column = common_column(format);
	return column;
}

bool column_has(const struct columns *columns, const struct column *column,
		const struct raw_event *event)
{
	return !column->recorded || record_has(columns->record, column->recorded, event);
}

u64 column_number(const struct column *column, const struct raw_event *event, u32 index)
{
	u32 unused_bits = 64 - column->width;
	u64 number;

	if (!column->format)
		return event->cpu;
	number = raw_element(event, column->format, column->size, index);
	if (column->big_endian)
		number = __builtin_bswap64(number) >> unused_bits;
	if (column->form == SIGNED)
		number = (s64)(number << unused_bits) >> unused_bits;
	return column->recorded ? number + column->recorded->field->addend : number;
}

/* Once a module has gone, another's code may be at its addresses. */
static const char *function_at(const struct columns *columns, u64 address)
{
	const struct kernel_symbol *symbol = kallsyms_at(columns->kallsyms, address);

	if (!symbol || !kernel_symbol_is_code(symbol) ||
	    (symbol->module && module_state(columns->modules, symbol->module) != MODULE_SAME))
		return NULL;
	return symbol->name;
}

const char *column_name_of(const struct columns *columns, const struct column *column, u64 number)
{
	if (column->form == SYMBOL && columns->kallsyms)
		return function_at(columns, number);
	if (!column->enumerators)
		return NULL;
	libctfq_for_each(column->enumerators, enumerator)
		if (enumerator->value == number)
			return enumerator->name;
	return NULL;
}
