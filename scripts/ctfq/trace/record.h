/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a kprobe records of a probe's fields, and which of those bytes are true. */
#ifndef CTFQ_TRACE_RECORD_H
#define CTFQ_TRACE_RECORD_H

#include "ctfq/live/percpu.h"
#include "ctfq/probe/probe.h"
#include "ring.h"

/* One of the kprobe's arguments. */
struct argument {
	const char *name;
	const char *fetch;
	bool is_string;
	/* Of a string: the one whose text the kernel stores next. */
	const struct argument *next_string;
	/* Set by record_bind(). */
	const struct tep_format_field *format;
};

/* A field, and the arguments that tell whether the kernel could read it. */
struct recorded {
	const struct field *field;
	const struct argument *value;
	const struct argument *pointers[MAX_DEREFERENCES];
	const struct argument *witnesses[2];
};

struct record {
	struct argument arguments[MAX_FIELDS];
	u32 nr_arguments;
	struct recorded fields[MAX_FIELDS];
	u32 nr_fields;
	struct recorded comm;
	const struct argument *end_mark;
	/* All NULL if they are not needed, or the kernel has none. */
	const struct argument *percpu_words[NR_PERCPU_WORDS];
	/* Not 0 if only so many bytes of each string are recorded, which always fit. */
	u32 start_size;
	/* Whether a string could make a record too large for the kernel to keep. */
	bool may_overflow;
	/* A witness could too, by the rare chance that its value leads to a page of text. */
	bool has_witnesses;
	/* Set by record_bind(). */
	struct tep_event *event;
	/* These lie alike in the records of all events. */
	const struct tep_format_field *common_type;
	const struct tep_format_field *common_flags;
};

/* A string as the record has it. */
struct text {
	/* In the pool.  NULL if the kernel could not read it. */
	const char *bytes;
	/* The string goes on. */
	bool cut;
};

/* These two fail the reply if they return false.  With @brief, strings are cut short. */
bool record_plan(struct record *record, const struct probe *probe, bool brief);
bool record_bind(struct record *record, struct tep_event *event);
/* The line for kprobe_events. */
const char *record_line(const struct record *record, const struct probe *probe, const char *group,
			const char *event);

/* Whether the bytes of a field that is no string were read from where its path leads. */
bool record_has(const struct record *record, const struct recorded *field,
		const struct raw_event *event);
struct text record_text(const struct record *record, const struct recorded *field,
			const struct raw_event *event);

#endif /* CTFQ_TRACE_RECORD_H */
