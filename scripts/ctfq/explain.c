// SPDX-License-Identifier: GPL-2.0-or-later
/* Why a query failed: which part of it, and what could be asked instead. */
#include "commands.h"

static void show_candidate(enum ctfq_what what, const struct ctfq_record *record,
			   const char *indent)
{
	struct ctfq_description description = describe(record->type);
	const char *type = c_type(record->type), *dict = dict_name(record->dict);
	const char *name = ctfq_record_name(record);

	json_open(NULL, '{');
	json_handle("handle", record->type);
	json_string("name", name);
	json_string("kind", ctfq_kind_name(record->kind));
	json_string("type", type);
	json_size(description.traits, description.type_size);
	json_string("dict", dict);
	say("%s@%#llx  %s  ", indent, record->type, printable(dict));
	if (what == CTFQ_FIND_ENUMERATOR) {
		json_literal("value", "%s", value_text(record->traits, record->value));
		say("%s = %s, in %s\n", printable(name), value_text(record->traits, record->value),
		    type);
	} else if (what == CTFQ_FIND_SYMBOL) {
		say("%s;\n", declaration(record->type, pool_printf("%.*s", CTFQ_MAX_QUERY, name)));
	} else {
		say("%s, %s\n", type, size_text(description.traits, description.type_size));
	}
	json_close('}');
}

void show_candidates(enum ctfq_what what, const struct ctfq_result *candidates, const char *indent)
{
	json_open("candidates", '[');
	ctfq_for_each_record(candidates, record)
		show_candidate(what, record, indent);
	json_close(']');
}

static const char *forward_name(u64 type)
{
	struct ctfq_description forward = describe_resolved(type);

	return pool_printf("%s %s", forward.tag_kind ? ctfq_kind_name(forward.tag_kind) : "",
			   name_of(forward.type));
}

static const char *refusal_of(const char *name)
{
	const struct ctfq_result *dicts = all_dicts();

	ctfq_for_each_dict_record(dicts, dict)
		if (dict->error && dict_is_chosen(dict, name))
			return ctfq_dict_record_message(dict);
	return "";
}

static const char *message(const char *text, const char *part, const struct ctfq_answer *answer)
{
	const struct ctfq_error *error = &answer->error;
	const char *reason = ctfq_error_text(error);

	if (error->code == ENAMETOOLONG)
		return pool_printf("the query is longer than %u bytes", CTFQ_MAX_QUERY);
	if (error->code == EINVAL && error->reason)
		return pool_printf("%s at position %u of '%s'", reason, error->position, text);
	if (error->code == EINVAL && *part == '@')
		return pool_printf("'%s': not a handle", part);

	switch (error->reason) {
	case CTFQ_REASON_REFUSED:
		return pool_printf("'%s': %s: %s", part, reason, refusal_of(part));
	case CTFQ_REASON_NO_MEMBER:
		return pool_printf("%s has no member '%s'", c_type(answer->type), part);
	case CTFQ_REASON_UNORDERED:
		reason = pool_printf("%s: give --array-order (reversed for gcc before 14)", reason);
		break;
	}
	if (answer->type && !(answer->traits & CTFQ_WRAPPED))
		return pool_printf("'%s' at position %u, applied to %s: %s", part, error->position,
				   c_type(answer->type), reason);
	return pool_printf("'%s': %s", *part ? part : text, reason);
}

/* Fail the reply with the error in @answer. */
void explain(enum ctfq_what what, const char *text, const struct ctfq_answer *answer)
{
	const struct ctfq_error *error = &answer->error;
	const char *part = pool_printf("%.*s", error->length, text + error->position);

	if (failed())
		return;
	fail(error->code, "%s", message(text, part, answer));
	reply_explain(true);
	json_number("position", error->position);
	json_number("length", error->length);
	if (error->code == EINVAL && error->reason)
		say("  %s\n  %*s^\n", printable(text),
		    (int)strlen(printable(pool_string(text, error->position))), "");
	if (error->code == ENOENT)
		suggest(part, answer);
	if (error->reason == CTFQ_REASON_AMBIGUOUS_TARGET) {
		what = CTFQ_FIND_TYPE;
		text = forward_name(answer->type);
	}
	if (error->code == ENOTUNIQ)
		show_candidates(what, try_search(CTFQ_IOC_CANDIDATES, what, text), "  ");
	reply_explain(false);
}
