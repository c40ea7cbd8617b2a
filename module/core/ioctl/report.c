// SPDX-License-Identifier: GPL-2.0-or-later
/* Checking a report's inputs, and filling its buffer. */
#include "core/output/cover.h"
#include "core/output/list.h"
#include "core/output/print.h"
#include "core/query/find.h"
#include "report.h"

enum input {
	USES_SCOPE = BIT(0),
	USES_WHAT = BIT(1),
	USES_VALUE = BIT(2),
	/* report->text is a string, which is copied in. */
	USES_TEXT = BIT(3),
	/* report->text is a value's bytes, which are read where they lie. */
	USES_DATA = BIT(4),
	/* report->type is only named or printed. */
	USES_TYPE = BIT(5),
	/* report->type is looked into, so a forward stands for its definition. */
	USES_DEFINITION = BIT(6),
	RETURNS_TEXT = BIT(7),
};

struct job {
	const struct ctfq_view *view;
	struct ctfq_report *report;
	/* Text goes to the sink in here too. */
	struct ctfq_records records;
	const struct ctfq_dict *dict;
	u32 type;
	char *text;
	const char *glob;
};

static void fail(struct job *job, int err, enum ctfq_reason reason)
{
	job->records.sink.error = err;
	job->report->error.reason = reason;
}

/* After a list that runs through dicts: the cursor is left only if its dict was not among them. */
static void check_cursor(struct job *job)
{
	if (job->records.cursor)
		ctfq_sink_fail(&job->records.sink, -ESTALE);
}

static void report_dicts(struct job *job)
{
	const struct ctfq_catalog *catalog;
	const struct ctfq_dict *dict;

	ctfq_view_for_each(job->view, catalog)
		ctfq_catalog_for_each(catalog, dict)
			if (ctfq_list_enter(&job->records, dict))
				ctfq_list_dict(&job->records, catalog, dict);
	check_cursor(job);
}

/* A glob may start with "dict:", which is taken off it. */
static int choose_scope(struct job *job, struct ctfq_scope *scope)
{
	struct ctfq_span name = {};

	if (job->text)
		job->glob = ctfq_parse_glob(job->text, &name);
	return ctfq_choose_scope(job->view, job->report->scope, job->text, name, scope,
				 &job->report->error);
}

static void list_scope(struct job *job, void (*list)(struct job *job))
{
	struct ctfq_scope scope;

	job->records.sink.error = choose_scope(job, &scope);
	if (job->records.sink.error)
		return;
	job->dict = scope.dict;
	if (!scope.dict) {
		ctfq_catalog_for_each(scope.catalog, job->dict)
			if (ctfq_list_enter(&job->records, job->dict))
				list(job);
	} else if (ctfq_list_enter(&job->records, job->dict)) {
		list(job);
	}
	check_cursor(job);
}

static void report_types(struct job *job)
{
	ctfq_list_types(&job->records, job->dict);
}

static void report_labels(struct job *job)
{
	ctfq_list_labels(&job->records, job->dict);
}

static void report_names(struct job *job)
{
	ctfq_list_names(&job->records, job->dict, ctfq_space_of(job->report->what), job->glob);
}

static void report_candidates(struct job *job)
{
	struct ctfq_report *report = job->report;
	struct ctfq_query_input query = { job->text, report->text_len, report->scope, report->what };
	int err = ctfq_find_candidates(job->view, &query, ctfq_list_candidate, &job->records,
				       &report->error);

	ctfq_sink_fail(&job->records.sink, err);
}

static void list_items(struct job *job, const u64 *value)
{
	if (ctfq_is_opaque(job->dict, job->type))
		fail(job, -ENODATA, CTFQ_REASON_OPAQUE);
	else
		ctfq_list_items(&job->records, job->dict, ctfq_resolve(job->dict, job->type), value);
}

static void report_members(struct job *job)
{
	const struct ctfq_type *type = ctfq_resolved(job->dict, job->type);

	if (ctfq_is_tagged(type) || type->kind == CTFQ_KIND_FUNCTION)
		list_items(job, NULL);
	else
		fail(job, -ENOTDIR, CTFQ_REASON_NOT_STRUCT);
}

static void report_enum_names(struct job *job)
{
	u64 value = job->report->value;

	if (ctfq_resolved(job->dict, job->type)->kind != CTFQ_KIND_ENUM) {
		fail(job, -ENOTDIR, CTFQ_REASON_NOT_ENUM);
		return;
	}
	list_items(job, &value);
	if (!job->records.count && !job->records.sink.error)
		fail(job, -ENOENT, CTFQ_REASON_NO_ENUMERATOR);
}

static void report_at(struct job *job)
{
	job->report->error.reason = ctfq_list_covering(&job->records, job->dict, job->type,
						       job->report->value);
}

static void report_name(struct job *job)
{
	struct ctfq_item item = { .name = ctfq_type_name(job->dict, job->type), .type = job->type };

	if (!ctfq_record_skip(&job->records))
		ctfq_record_item(&job->records, job->dict, &item, 0);
}

static void report_declaration(struct job *job)
{
	ctfq_print_declaration(&job->records.sink, job->dict, job->type, job->text, 0);
}

static void report_layout(struct job *job)
{
	ctfq_print_layout(&job->records.sink, job->dict, job->type, job->records.doubts);
}

static void report_value(struct job *job)
{
	struct ctfq_buffer data = ctfq_user_buffer(job->report->text, job->report->text_len);
	u64 bits = job->report->value;
	/* Undoes CTFQ_FORMAT_BITS(). */
	struct ctfq_item value = {
		.type = job->type,
		.value = bits % 8,
		.bit_size = min_t(u64, bits / 8, U32_MAX),
		.doubts = job->records.doubts,
	};

	ctfq_print_value(&job->records.sink, job->dict, &value, &data, true);
	if (job->records.sink.error == -ENODATA)
		job->report->error.reason = CTFQ_REASON_NO_SIZE;
}

static const struct report_type {
	void (*fill)(struct job *job);
	u8 inputs;
	/* Called once for each dict in the scope. */
	bool per_dict;
} reports[] = {
	[_IOC_NR(CTFQ_IOC_DICTS)] = { report_dicts },
	[_IOC_NR(CTFQ_IOC_TYPES)] = { report_types, USES_SCOPE, true },
	[_IOC_NR(CTFQ_IOC_LABELS)] = { report_labels, USES_SCOPE, true },
	[_IOC_NR(CTFQ_IOC_NAMES)] = { report_names, USES_SCOPE | USES_WHAT | USES_TEXT, true },
	[_IOC_NR(CTFQ_IOC_CANDIDATES)] = { report_candidates, USES_SCOPE | USES_WHAT | USES_TEXT },
	[_IOC_NR(CTFQ_IOC_MEMBERS)] = { report_members, USES_DEFINITION },
	[_IOC_NR(CTFQ_IOC_ENUM_NAMES)] = { report_enum_names, USES_DEFINITION | USES_VALUE },
	[_IOC_NR(CTFQ_IOC_AT)] = { report_at, USES_DEFINITION | USES_VALUE },
	[_IOC_NR(CTFQ_IOC_NAME)] = { report_name, USES_TYPE },
	[_IOC_NR(CTFQ_IOC_DECLARE)] = { report_declaration, USES_TYPE | USES_TEXT | RETURNS_TEXT },
	[_IOC_NR(CTFQ_IOC_LAYOUT)] = { report_layout, USES_DEFINITION | RETURNS_TEXT },
	[_IOC_NR(CTFQ_IOC_FORMAT)] = { report_value,
				       USES_DEFINITION | USES_DATA | USES_VALUE | RETURNS_TEXT },
};

static bool has_stray_input(const struct ctfq_report *report, u8 inputs)
{
	bool paged = report->flags & CTFQ_REPORT_PAGED;

	/* A caller that cannot be told where a page ended would take it for the whole list. */
	if (paged && (inputs & RETURNS_TEXT || report->size < offsetofend(struct ctfq_report,
									  next_cursor)))
		return true;
	return (report->cursor && !paged) || (report->scope && !(inputs & USES_SCOPE)) ||
	       (report->value && !(inputs & USES_VALUE)) ||
	       (report->type && !(inputs & (USES_TYPE | USES_DEFINITION))) ||
	       ((report->text || report->text_len) && !(inputs & (USES_TEXT | USES_DATA))) ||
	       report->what > (inputs & USES_WHAT ? CTFQ_FIND_ENUMERATOR : 0);
}

static int read_text(struct job *job)
{
	u32 length = job->report->text_len;

	if (length > CTFQ_MAX_QUERY)
		return -ENAMETOOLONG;
	job->text = ctfq_memory_alloc(length + 1, true);
	if (!job->text)
		return -ENOMEM;
	if (copy_from_user(job->text, u64_to_user_ptr(job->report->text), length))
		return -EFAULT;
	job->text[length] = 0;
	return strlen(job->text) == length ? 0 : -EINVAL;
}

static int read_type(struct job *job, u8 inputs)
{
	struct ctfq_report *report = job->report;
	struct ctfq_place definition = {};
	struct ctfq_scope scope;
	int err;

	if (inputs & USES_DEFINITION) {
		err = ctfq_find_definition(job->view, report->type, &definition, &report->error);
	} else {
		err = ctfq_scope_by_handle(job->view, report->type & ~CTFQ_HANDLE_UNLIKE, &scope,
					   &definition.type);
		definition.dict = scope.dict;
	}
	job->dict = definition.dict;
	job->type = definition.type;
	job->records.doubts = definition.doubts;
	return err;
}

static int fill(struct job *job, const struct report_type *type)
{
	struct ctfq_sink *sink = &job->records.sink;
	int err = has_stray_input(job->report, type->inputs) ? -EINVAL : 0;

	if (!err && type->inputs & USES_TEXT)
		err = read_text(job);
	if (!err && type->inputs & (USES_TYPE | USES_DEFINITION))
		err = read_type(job, type->inputs);
	if (err)
		return err;

	if (type->per_dict)
		list_scope(job, type->fill);
	else
		type->fill(job);
	if (type->inputs & RETURNS_TEXT)
		ctfq_sink_write(sink, "", 1);
	if (job->records.page_full)
		job->report->next_cursor = job->records.position;
	else if (sink->error)
		return sink->error;
	job->report->length = sink->length;
	job->report->count = job->records.count;
	return sink->length > sink->buffer.size ? -EMSGSIZE : 0;
}

/* @command is one that takes a report, whose outputs are zero. */
int ctfq_report(const struct ctfq_view *view, unsigned int command, struct ctfq_report *report)
{
	struct job job = {
		.view = view,
		.report = report,
		.records = {
			.sink.buffer = ctfq_user_buffer(report->buffer, report->buffer_size),
			.sink.may_sleep = true,
			.paged = report->flags & CTFQ_REPORT_PAGED,
			.cursor = report->cursor,
		},
	};
	int err = fill(&job, &reports[_IOC_NR(command)]);

	ctfq_memory_free(job.text);
	report->error.code = -err;
	return err;
}
