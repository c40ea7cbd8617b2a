// SPDX-License-Identifier: GPL-2.0-or-later
/* Why a query failed: which part of it, and what could be asked instead. */
#include "constants.h"
#include "ctfq/base/options.h"
#include "explain.h"

/* Ends a candidate's line with the files that define its type, if those are known. */
static void show_files(const struct libctfq_entry *entry, struct libctfq_entry *const *files)
{
	const char *separator = "  ";

	json_open("files", '[');
	libctfq_for_each(files, file) {
		if (file->type != entry->type)
			continue;
		json_string(NULL, file->name);
		say("%s%s", separator, printable(file->name));
		separator = ", ";
	}
	json_close(']');
	say("\n");
}

static struct libctfq_entry **files_in(enum ctfq_what what, u32 dict)
{
	struct libctfq_entry **files = NULL;

	/* Ignore a failure here: the candidate is then shown without its files. */
	if (what != CTFQ_FIND_SYMBOL)
		ctfq__source_files(source, dict, &files, NULL);
	return keep_entries(files, NULL);
}

static void show_candidate(enum ctfq_what what, const struct libctfq_entry *entry,
			   struct libctfq_entry *const *files, const char *indent)
{
	const char *type = c_type(entry->type), *dict = dict_name(entry->dict);

	json_open(NULL, '{');
	json_handle("handle", entry->type);
	json_string("name", entry->name);
	json_string("kind", ctfq__kind_name(entry->kind));
	json_string("type", type);
	json_size(entry->traits, entry->size);
	json_string("dict", dict);
	json_doubt(entry->traits);
	reply_doubt(entry->traits);
	say("%s@%#llx  %s  ", indent, entry->type, printable(dict));
	if (what == CTFQ_FIND_ENUMERATOR) {
		const char *value = value_text(entry->traits, entry->value);

		json_literal("value", "%s", value);
		say("%s = %s, in %s", printable(entry->name), value, type);
	} else if (what == CTFQ_FIND_SYMBOL) {
		say("%s;", declaration(entry->type, pool_printf("%.*s", CTFQ_MAX_QUERY, entry->name)));
	} else {
		say("%s, %s", type, size_text(entry->traits, entry->size));
	}
	show_files(entry, files);
	json_close('}');
}

void show_candidates(enum ctfq_what what, struct libctfq_entry **candidates, const char *indent)
{
	struct libctfq_entry **files = NULL;

	json_open("candidates", '[');
	for (size_t i = 0; candidates[i]; i++) {
		if (!i || candidates[i]->dict != candidates[i - 1]->dict)
			files = files_in(what, candidates[i]->dict);
		show_candidate(what, candidates[i], files, indent);
	}
	json_close(']');
}

static void show_choices(const struct libctfq_failure *failure)
{
	bool of_target = failure->reason == CTFQ_REASON_AMBIGUOUS_TARGET;
	struct libctfq_entry **candidates;

	/* Ignore a failure here: the error is then reported without candidates. */
	ctfq__failure_candidates(source, failure, &candidates, NULL);
	show_candidates(of_target ? CTFQ_FIND_TYPE : failure->what, keep_entries(candidates, NULL),
			"  ");
}

static void show_suggestions(const struct libctfq_failure *failure)
{
	char **names;
	/* Ignore a failure here: the error is then reported without suggestions. */
	int count = ctfq__failure_suggestions(source, failure, &names, NULL);

	json_open("suggestions", '[');
	for (int i = 0; i < count; i++) {
		json_string(NULL, names[i]);
		say("%s'%s'", i ? " or " : "  did you mean ", printable(names[i]));
	}
	json_close(']');
	say("%s", count > 0 ? "?\n" : "");
	ctfq__free(names);
}

/* Lists the loaded modules that have no types, since the missing name may be in one of them. */
static void show_typeless_modules(const struct libctfq_failure *failure)
{
	const int most_named = 8;
	struct libctfq_dict **dicts;
	int count = 0;

	if (failure->reason != CTFQ_REASON_NO_TYPE && failure->reason != CTFQ_REASON_NO_SYMBOL &&
	    failure->reason != CTFQ_REASON_NO_ENUMERATOR)
		return;
	if (!source_is_kernel() || strchr(failure->text, ':') || ctfq__dicts(source, &dicts, NULL) < 0)
		return;
	json_open("modules_without_types", '[');
	libctfq_for_each(dicts, dict) {
		if (!dict->error)
			continue;
		json_string(NULL, dict->name);
		if (count < most_named)
			say("%s%s", count ? ", " : "  these loaded modules have no types: ",
			    printable(dict->name));
		count++;
	}
	json_close(']');
	if (count > most_named)
		say(" and %d more", count - most_named);
	say("%s", count ? "; ctfq status says why\n" : "");
	ctfq__free(dicts);
}

static void show_position(const struct libctfq_failure *failure)
{
	const char *before = pool_string(failure->text, failure->position);

	json_number("position", failure->position);
	json_number("length", failure->length);
	if (failure->code == EINVAL && failure->reason)
		say("  %s\n  %*s^\n", printable(failure->text), (int)strlen(printable(before)), "");
}

const char *message_of(const struct libctfq_failure *failure)
{
	const char *hint = option_hint(failure);

	if (failure->reason == LIBCTFQ_REASON_OTHER_MACHINE)
		return "--machine contradicts the machine that the types are for";
	if (failure->reason == LIBCTFQ_REASON_NOT_PER_CPU)
		return pool_printf("--cpu is of no use: %s", failure->message);
	if (failure->reason == LIBCTFQ_REASON_NEEDS_CPU)
		hint = " with --cpu";
	if (failure->reason == LIBCTFQ_REASON_NEEDS_DECODING)
		hint = ": use trace";
	if (failure->reason == LIBCTFQ_REASON_NO_MACHINE)
		hint = ": give --machine x86_64 or arm64";
	if (failure->reason == LIBCTFQ_REASON_MANY_SITES)
		hint = pool_printf(", or raise --max-sites above %llu",
				   command_options.max_sites ?: LIBCTFQ_DEFAULT_MAX_SITES);
	if (failure->reason == CTFQ_REASON_NO_ENUMERATOR && is_kernel_without_constants())
		hint = "; " NO_CONSTANTS_REMEDY;
	if (failure->reason == CTFQ_REASON_NO_SYMBOL && is_made_from_btf())
		hint = "; these types are from BTF, which lacks most variables and inlined functions, and the kernel's debug package has them all";
	if (failure->code == EINVAL && failure->text &&
	    !strcmp(failure->text + failure->position, "-"))
		hint = ": quote the query, or the shell takes the > of -> for a redirection";
	return pool_printf("%s%s", failure->message, hint);
}

void explain(struct libctfq_failure *failure)
{
	if (failure->reason == LIBCTFQ_REASON_SYSTEM) {
		setup_succeeded(failure);
		return;
	}
	pool_keep(failure);
	if (failed())
		return;
	fail(failure->code, "%s", message_of(failure));
	if (!failure->text)
		return;

	reply_explain(true);
	show_position(failure);
	if (failure->code == ENOENT) {
		show_suggestions(failure);
		show_typeless_modules(failure);
	}
	if (failure->code == ENOTUNIQ)
		show_choices(failure);
	reply_explain(false);
}
