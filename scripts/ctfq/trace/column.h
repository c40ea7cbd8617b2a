/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the bytes of an event's field mean, as trace shows them and as a filter sees them. */
#ifndef CTFQ_TRACE_COLUMN_H
#define CTFQ_TRACE_COLUMN_H

#include "ctfq/live/modules.h"
#include "record.h"

struct column {
	const char *name;
	enum form { UNSIGNED, SIGNED, HEXADECIMAL, STRING, SYMBOL } form;
	/* NULL for what the kernel adds to every record. */
	const struct recorded *recorded;
	/* NULL for the CPU, which is not in the record. */
	const struct tep_format_field *format;
	/* 0 unless it is an array. */
	u32 count;
	/* Of one element: the bytes that it takes, and the bits that count. */
	u32 size;
	u32 width;
	bool big_endian;
	/* Of an enum; else NULL. */
	struct libctfq_entry **enumerators;
};

struct columns {
	const struct record *record;
	struct column fields[MAX_FIELDS];
	u32 count;
	struct column comm;
	struct column pid;
	/* For the names of functions, and the modules that were loaded when those were read. */
	struct kallsyms *kallsyms;
	const struct loaded_module *modules;
};

/* @record is bound.  Fails the reply if it returns false. */
bool columns_init(struct columns *columns, const struct record *record, struct kallsyms *kallsyms,
		  const struct loaded_module *modules);
/* One of the user's fields, or else one that every event has; or NULL. */
const struct column *columns_find(const struct columns *columns, const char *name);

/* Whether the kernel could read a column that is no string. */
bool column_has(const struct columns *columns, const struct column *column,
		const struct raw_event *event);
/* With its sign extended.  @index is 0 unless the column is an array. */
u64 column_number(const struct column *column, const struct raw_event *event, u32 index);
/* The enumerator or function that is shown in place of @number, or NULL. */
const char *column_name_of(const struct columns *columns, const struct column *column, u64 number);

#endif /* CTFQ_TRACE_COLUMN_H */
