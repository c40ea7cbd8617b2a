// SPDX-License-Identifier: GPL-2.0-or-later
/* The commands that list: candidates, names, dicts, types, labels and status. */
#include "commands.h"

static const struct space {
	const char *name;
	enum ctfq_what what;
} spaces[] = {
	{ "type", CTFQ_FIND_TYPE },
	{ "symbol", CTFQ_FIND_SYMBOL },
	{ "enumerator", CTFQ_FIND_ENUMERATOR },
};

/* The spaces from @first up to @end, and what to seek there. */
struct search {
	const struct space *first;
	const struct space *end;
	const char *text;
};

static struct search parse_search(const struct arguments *arguments)
{
	const struct space *end = spaces + ARRAY_SIZE(spaces);

	for (const struct space *space = spaces; space < end && arguments->count > 1; space++)
		if (!strcmp(arguments->words[0], space->name))
			return (struct search){ space, space + 1,
						join_words(arguments->words + 1,
							   arguments->count - 1) };
	return (struct search){ spaces, end, arguments->text };
}

/* A NULL @name chooses all that scope 0, or --load, covers. */
bool dict_is_chosen(const struct ctfq_dict_record *dict, const char *name)
{
	if (name)
		return ctfq_dict_name_is(ctfq_dict_record_name(dict), name, strlen(name));
	return source_covers(dict);
}

/* Fails the reply unless @name is NULL or that of a dict with types. */
bool check_dict_name(const char *name)
{
	struct ctfq_answer answer = { .error = { ENOENT, CTFQ_REASON_NO_DICT } };
	const struct ctfq_result *dicts = all_dicts();

	if (!name)
		return true;
	ctfq_for_each_dict_record(dicts, dict) {
		if (!dict_is_chosen(dict, name))
			continue;
		if (!dict->error)
			return true;
		answer.error = (struct ctfq_error){ ENODATA, CTFQ_REASON_REFUSED };
	}
	answer.error.length = strnlen(name, CTFQ_MAX_QUERY);
	explain(CTFQ_FIND_TYPE, name, &answer);
	return false;
}

void do_candidates(const struct arguments *arguments)
{
	struct search search = parse_search(arguments);
	struct ctfq_answer answer = {};

	for (const struct space *space = search.first; space < search.end; space++) {
		const struct ctfq_result *result;

		result = try_search(CTFQ_IOC_CANDIDATES, space->what, search.text);
		if (result->count) {
			json_string("space", space->name);
			show_candidates(space->what, result, "");
			return;
		}
		if (space == search.first)
			answer.error = result->error;
	}
	answer.error.code = answer.error.code ?: ENOENT;
	explain(search.first->what, search.text, &answer);
}

static u32 show_names(const struct space *space, const char *glob, const char *module)
{
	const struct ctfq_result *names = try_search(CTFQ_IOC_NAMES, space->what, glob);
	u32 count = 0;

	if (names->error.code)
		return fail(names->error.code, "%.64s: %s", glob, ctfq_error_text(&names->error));
	ctfq_for_each_record(names, record) {
		const char *dict = dict_name(record->dict), *kind = ctfq_kind_name(record->kind);

		if (module && !ctfq_dict_name_is(dict, module, strlen(module)))
			continue;
		if (space->what == CTFQ_FIND_ENUMERATOR)
			kind = "enumerator";
		else if (space->what == CTFQ_FIND_SYMBOL)
			kind = describe_resolved(record->type).kind == CTFQ_KIND_FUNCTION ?
			       "function" : "variable";
		json_open(NULL, '{');
		json_string("name", ctfq_record_name(record));
		json_string("kind", kind);
		json_string("dict", dict);
		json_handle("handle", record->type);
		json_close('}');
		say("%-10s %s:%s\n", kind, printable(dict), printable(ctfq_record_name(record)));
		count++;
	}
	return count;
}

void do_names(const struct arguments *arguments)
{
	struct search search = parse_search(arguments);
	const char *separator = strpbrk(search.text, ":`"), *module = NULL;
	u32 count = 0;

	if (separator)
		module = pool_string(search.text, separator - search.text);
	if (!check_dict_name(module))
		return;
	json_open("names", '[');
	for (const struct space *space = search.first; space < search.end; space++)
		count += show_names(space, separator ? separator + 1 : search.text, module);
	json_close(']');
	if (!count)
		fail(ENOENT, "no name matches '%s'", search.text);
}

static void show_dict(const struct ctfq_dict_record *dict)
{
	const char *name = ctfq_dict_record_name(dict), *message = ctfq_dict_record_message(dict);
	const char *parent = dict->parent ? dict_name(dict->parent) : NULL;

	json_string("name", name);
	json_number("id", dict->id);
	json_string("source", ctfq_source_name(dict->source));
	if (dict->error) {
		json_string("refused", message);
		say("%-20s no types: %s\n", printable(name), printable(message));
		return;
	}
	json_string("dialect", ctfq_dialect_name(dict->dialect));
	json_string("parent", parent);
	json_number("types", dict->nr_types);
	json_number("symbols", dict->nr_symbols);
	json_number("memory", dict->memory);
	if (dict->pointer_size)
		json_number("pointer_size", dict->pointer_size);
	else
		json_string("pointer_size", NULL);
	json_bool("big_endian", dict->big_endian);
	say("%-20s %-8s %-10s %-10s %7u %7u %9llu\n", printable(name),
	    ctfq_source_name(dict->source), ctfq_dialect_name(dict->dialect),
	    printable(parent ?: "-"), dict->nr_types, dict->nr_symbols, dict->memory);
}

void do_dicts(const struct arguments *arguments)
{
	const struct ctfq_result *dicts = all_dicts();

	say("%-20s %-8s %-10s %-10s %7s %7s %9s\n", "NAME", "SOURCE", "DIALECT", "PARENT", "TYPES",
	    "SYMBOLS", "MEMORY");
	json_open("dicts", '[');
	ctfq_for_each_dict_record(dicts, dict) {
		json_open(NULL, '{');
		show_dict(dict);
		json_close('}');
	}
	json_close(']');
}

static void list_records(const struct arguments *arguments, unsigned int command, const char *key,
			 void (*show)(const struct ctfq_record *record, const char *dict))
{
	const char *name = arguments->count ? arguments->words[0] : NULL;
	const struct ctfq_result *dicts = all_dicts();

	if (!check_dict_name(name))
		return;
	json_open(key, '[');
	ctfq_for_each_dict_record(dicts, dict) {
		const struct ctfq_result *records;

		if (dict->error || !dict_is_chosen(dict, name))
			continue;
		records = ask_list(command, dict->id);
		ctfq_for_each_record(records, record) {
			json_open(NULL, '{');
			json_string("name", ctfq_record_name(record));
			json_string("dict", ctfq_dict_record_name(dict));
			json_handle("handle", record->type);
			show(record, printable(ctfq_dict_record_name(dict)));
			json_close('}');
		}
	}
	json_close(']');
}

static void show_listed_type(const struct ctfq_record *record, const char *dict)
{
	struct ctfq_description description = describe(record->type);
	const char *type = try_c_type(record->type);

	json_string("kind", ctfq_kind_name(record->kind));
	json_string("type", type);
	json_size(description.traits, description.type_size);
	say("@%#llx  %s  %-8s  %s, %s\n", record->type, dict, ctfq_kind_name(record->kind),
	    type ?: "(too complex to print)", size_text(description.traits, description.type_size));
}

void do_types(const struct arguments *arguments)
{
	list_records(arguments, CTFQ_IOC_TYPES, "types", show_listed_type);
}

static void show_label(const struct ctfq_record *record, const char *dict)
{
	say("%s: in %s, up to @%#llx\n", printable(ctfq_record_name(record)), dict, record->type);
}

void do_labels(const struct arguments *arguments)
{
	list_records(arguments, CTFQ_IOC_LABELS, "labels", show_label);
}

/* What is wrong when the device does not open has been said by source_open(). */
void do_status(const struct arguments *arguments)
{
	const struct ctfq_dict_record *first = NULL;
	const struct ctfq_result *dicts = all_dicts();
	u32 usable = 0;

	ctfq_for_each_dict_record(dicts, dict) {
		if (!dict_is_chosen(dict, NULL))
			continue;
		first = first ?: dict;
		usable += !dict->error;
	}
	if (!first) {
		fail_setup(ENODATA, "there is no type data");
		return;
	}
	json_string("status", "ready");
	json_string("source", ctfq_source_name(first->source));
	json_string("dialect", ctfq_dialect_name(first->dialect));
	json_number("types", first->nr_types);
	json_number("dicts", usable);
	say("ready: %s has %u types (source %s, dialect %s); %u dict%s in all\n",
	    printable(ctfq_dict_record_name(first)), first->nr_types,
	    ctfq_source_name(first->source), ctfq_dialect_name(first->dialect), usable,
	    usable == 1 ? "" : "s");
	json_open("refused", '[');
	ctfq_for_each_dict_record(dicts, dict) {
		if (!dict->error)
			continue;
		json_open(NULL, '{');
		show_dict(dict);
		json_close('}');
	}
	json_close(']');
}
