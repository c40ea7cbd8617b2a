// SPDX-License-Identifier: GPL-2.0-or-later
/* Turning a failed query's errno and enum ctfq_reason into a message for the caller. */
#include "dict_name.h"
#include "explain.h"
#include "lib/backend/local_file.h"

/* For an error that has no reason. */
static const char *errno_text(int code)
{
	static const char *const texts[] = {
		[ESTALE] = "the dict is not there any more",
		[ENAMETOOLONG] = "the query is too long",
		[EOVERFLOW] = "past a limit on size, nesting or work",
		[ENOTDIR] = "the request does not suit the type",
		[ERANGE] = "past the end of the array, type or data",
		[ENODATA] = "the type data cannot say",
		[ENOENT] = "not found",
	};

	return code < ARRAY_SIZE(texts) && texts[code] ? texts[code] : strerror(code);
}

static const char *error_text(const struct ctfq_error *error)
{
	const char *text = ctfq_reason_text(error->reason);

	return *text ? text : errno_text(error->code);
}

/* The type as C; for free(), or NULL. */
static char *c_type_of(struct ctfq *ctfq, u64 type)
{
	struct ctfq_text_request request = { CTFQ_TEXT_DECLARATION, type, "" };
	struct ctfq_error error;
	char *text;

	backend_text(ctfq, &request, &text, &error);
	return text;
}

static const char *cause_of(const struct ctfq *ctfq, const struct ctfq_error *error)
{
	if (error->code == EBADMSG && local_file_damage(ctfq->file))
		return local_file_damage(ctfq->file);
	if (error->code == ESTALE && ctfq->backend == LIBCTFQ_BACKEND_FALLBACK)
		return "the dict is not there any more; without the ctfq module, a handle lasts only as long as the program that got it";
	return error_text(error);
}

static bool is_running_kernel(const struct ctfq *ctfq)
{
	return ctfq->backend == LIBCTFQ_BACKEND_DEVICE || ctfq->backend == LIBCTFQ_BACKEND_FALLBACK;
}

/* The end of a message about what BTF leaves out. */
static const char *dwarf_advice(const struct ctfq *ctfq, enum ctfq_reason reason)
{
	bool is_miss = reason == CTFQ_REASON_NO_TYPE || reason == CTFQ_REASON_NO_SYMBOL ||
		       reason == CTFQ_REASON_NO_VARIABLES || reason == CTFQ_REASON_NO_ENUMERATOR ||
		       reason == CTFQ_REASON_FLATTENED;

	if (reason == CTFQ_REASON_NO_VARIABLES && is_running_kernel(ctfq))
		return "; 'sudo ctfq setup' adds the main ones, and with the kernel's debug package all variables and inlined functions";
	if (!is_miss || !ctfq->more_in_dwarf)
		return "";
	return "; the file's DWARF may have more than its BTF: run 'ctfq-link -o OUT FILE', and ask OUT";
}

/* Advice for an answer that may be wrong, for the reasons in the CTFQ_DOUBT_* bits @doubts. */
static const char *remedy_for(const struct ctfq *ctfq, u32 doubts)
{
	if (doubts & CTFQ_DOUBT_GUESS)
		return "if that is the type, start the path at MODULE:TYPE";
	if (is_running_kernel(ctfq))
		return "for better types, run 'sudo ctfq setup'";
	return "for exact types, run ctfq-link on a file that has DWARF";
}

int explain_doubts(const struct ctfq *ctfq, const struct libctfq_failure *details,
		   const char *subject, u32 doubts, struct libctfq_failure **failure)
{
	return failure_set_details(failure, details, "'%s' may be wrong: %s; %s", subject,
				   ctfq_doubt_text(doubts), remedy_for(ctfq, doubts));
}

static int explain_refused(struct ctfq *ctfq, const struct libctfq_failure *details,
			   const char *cause, struct libctfq_failure **failure)
{
	const char *name = details->text + details->position;
	const struct listed_dict *refused = NULL;
	struct listed_dict **dicts;
	int err;

	/* If the dicts cannot be listed, the message lacks only the reason for the refusal. */
	if (backend_dicts(ctfq, &dicts) >= 0)
		refused = dict_by_name(ctfq, dicts, name, details->length);
	err = failure_set_details(failure, details, "'%.*s': %s: %s", (int)details->length, name,
				  cause, refused ? refused->dict.refusal : "");
	free(dicts);
	return err;
}

static int explain_step(struct ctfq *ctfq, const struct libctfq_failure *details,
			const char *cause, struct libctfq_failure **failure)
{
	const char *part = details->text + details->position;
	char *c_type = c_type_of(ctfq, details->type);
	const char *type = c_type ?: "its type";
	int length = details->length, err;

	if (details->reason == CTFQ_REASON_NO_MEMBER)
		err = failure_set_details(failure, details, "%s has no member '%.*s'", type, length,
					  part);
	else
		err = failure_set_details(failure, details,
					  "'%.*s' at position %u, applied to %s: %s%s", length, part,
					  details->position, type, cause,
					  dwarf_advice(ctfq, details->reason));
	free(c_type);
	return err;
}

int explain_query(struct ctfq *ctfq, enum ctfq_what what, const char *text,
		  const struct ctfq_answer *answer, struct libctfq_failure **failure)
{
	const struct ctfq_error *error = &answer->error;
	const char *part = text + error->position, *cause = cause_of(ctfq, error);
	const struct libctfq_failure details = {
		.text = text,
		.type = answer->type,
		.code = error->code,
		.reason = error->reason,
		.what = what,
		.position = error->position,
		.length = error->length,
	};

	if (error->code == ENAMETOOLONG)
		return failure_set_details(failure, &details, "the query is longer than %u bytes",
					   CTFQ_MAX_QUERY);
	if (error->code == EINVAL && error->reason)
		return failure_set_details(failure, &details, "%s at position %u of '%s'", cause,
					   error->position, text);
	if (error->code == EINVAL && error->length && *part == '@')
		cause = "not a handle";
	if (error->reason == CTFQ_REASON_DOUBTFUL)
		return explain_doubts(ctfq, &details, text, answer->traits, failure);
	if (error->reason == CTFQ_REASON_REFUSED)
		return explain_refused(ctfq, &details, cause, failure);
	/* Fetching the type's name may take a system call, so skip it if no message is wanted. */
	if (failure && answer->type && !(answer->traits & CTFQ_WRAPPED))
		return explain_step(ctfq, &details, cause, failure);
	if (!error->length)
		return failure_set_details(failure, &details, "'%s': %s", text, cause);
	return failure_set_details(failure, &details, "'%.*s': %s%s", error->length, part, cause,
				   dwarf_advice(ctfq, error->reason));
}

int explain_no_file(enum ctfq_what what, const char *text, struct ctfq_error error,
		    struct libctfq_failure **failure)
{
	const struct libctfq_failure details = {
		.text = text,
		.code = error.code,
		.reason = error.reason,
		.what = what,
		.position = error.position,
		.length = error.length,
	};

	return failure_set_details(failure, &details, "'%.*s': %s, %s; %s", error.length,
				   text + error.position, error_text(&error),
				   "and no such file is known to define the name",
				   "files are known only for a name that has several definitions, in types from DWARF");
}

int explain_type(struct ctfq *ctfq, u64 type, struct ctfq_error error,
		 struct libctfq_failure **failure)
{
	struct libctfq_failure details = { .type = type,
					   .code = error.code,
					   .reason = error.reason };
	struct ctfq_details deep = { sizeof(deep), CTFQ_DETAILS_DEEP, type };
	const char *cause = cause_of(ctfq, &error);
	char *c_type;
	int err;

	if (!type)
		return failure_set_details(
			failure, &details,
			"0 is not a handle: a type that a query derived with * or [] has none");
	c_type = failure ? c_type_of(ctfq, type) : NULL;
	if (!c_type)
		return failure_set_details(failure, &details, "@%#llx: %s", type,
					   error.code == EINVAL ? "not a handle" : cause);
	if (error.reason == CTFQ_REASON_DOUBTFUL && !ctfq->ops->details(ctfq, type, true, &deep))
		err = explain_doubts(ctfq, &details, c_type, deep.doubts & CTFQ_GUESSES, failure);
	else
		err = failure_set_details(failure, &details, "%s: %s", c_type, cause);
	free(c_type);
	return err;
}

int explain_error(const struct ctfq *ctfq, const char *subject, struct ctfq_error error,
		  struct libctfq_failure **failure)
{
	struct libctfq_failure details = { .code = error.code, .reason = error.reason };

	return failure_set_details(failure, &details, "%.64s: %s", subject, cause_of(ctfq, &error));
}

int explain_call(const struct ctfq *ctfq, const char *subject, int err,
		 struct libctfq_failure **failure)
{
	return explain_error(ctfq, subject, (struct ctfq_error){ .code = -err }, failure);
}
