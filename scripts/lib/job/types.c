// SPDX-License-Identifier: GPL-2.0-or-later
/* Type queries on job->ctfq.  The struct job owns their results, and keeps the first error. */
#include "core/dict/spelling.h"
#include "lib/platform/words.h"
#include "types.h"

struct libctfq_entry **job_keep_entries(struct job *job, struct libctfq_entry **entries)
{
	static struct libctfq_entry *const empty[1];

	return job_keep(job, entries) ?: (void *)empty;
}

struct ctfq_description type_describe(struct job *job, u64 type)
{
	struct libctfq_failure *failure = NULL;
	struct ctfq_description is;

	ctfq__describe(job->ctfq, type, &is, sizeof(is), &failure);
	job_succeeded(job, failure);
	return is;
}

struct ctfq_description type_resolve(struct job *job, u64 type)
{
	struct ctfq_description is = type_describe(job, type);

	return is.resolved == type ? is : type_describe(job, is.resolved);
}

u32 type_alignment(struct job *job, u64 type)
{
	struct libctfq_failure *failure = NULL;
	struct ctfq_details details;

	ctfq__details(job->ctfq, type, 0, &details, sizeof(details), &failure);
	job_succeeded(job, failure);
	return details.alignment;
}

struct libctfq_entry **type_members(struct job *job, u64 type)
{
	struct libctfq_failure *failure = NULL;
	struct libctfq_entry **members;

	ctfq__members(job->ctfq, type, &members, &failure);
	job_succeeded(job, failure);
	return job_keep_entries(job, members);
}

const char *type_name(struct job *job, u64 type)
{
	struct libctfq_failure *failure = NULL;
	char *name;

	ctfq__name(job->ctfq, type, &name, &failure);
	job_succeeded(job, failure);
	return job_keep(job, name) ?: "";
}

const char *type_text(struct job *job, u64 type)
{
	struct libctfq_failure *failure = NULL;
	char *text;

	ctfq__declare(job->ctfq, type, NULL, &text, &failure);
	job_succeeded(job, failure);
	return job_keep(job, text) ?: "";
}

bool type_is_tagged(struct job *job, u64 type, const char *tag)
{
	return type_describe(job, type).kind == CTFQ_KIND_TAG &&
	       str_has_prefix(type_name(job, type), tag);
}

bool type_is_char(struct job *job, u64 type)
{
	struct ctfq_description is = type_resolve(job, type);

	return ctfq_is_char(is.kind, ctfq_spelling_of(type_name(job, is.type)), is.type_size);
}

bool type_is_swapped(struct job *job, u64 type)
{
	return type_describe(job, type).traits & CTFQ_SWAPPED;
}

/* The name at the end of a type's text, such as "file" in "struct file *". */
static const char *core_name(struct job *job, const char *type)
{
	size_t end = strcspn(type, "*["), start;

	while (end && type[end - 1] == ' ')
		end--;
	for (start = end; start && strchr(NAME_BYTES, type[start - 1]);)
		start--;
	return job_string(job, type + start, end - start);
}

static bool has_word(const char *text, const char *word)
{
	size_t length;

	for (; *text; text += length ?: 1) {
		length = strspn(text, NAME_BYTES);
		if (length == strlen(word) && !strncmp(text, word, length))
			return true;
	}
	return false;
}

/*
 * @text is a type from the file that ctfq-link --map writes.  That has "void *" for a pointer to an
 * unnamed type, and "" for any other unnamed type.
 */
bool type_fits_text(struct job *job, u64 type, u64 size, const char *text)
{
	const char *written = type_text(job, type);

	if (type_resolve(job, type).type_size != size)
		return false;
	if (!strcmp(text, "void *"))
		return type_resolve(job, type).kind == CTFQ_KIND_POINTER;
	return !*text || (has_word(written, core_name(job, text)) &&
			  !strchr(written, '*') == !strchr(text, '*'));
}

const struct libctfq_dict *job_dict(struct job *job, u32 id)
{
	struct libctfq_failure *failure = NULL;
	struct libctfq_dict *dict;

	ctfq__dict(job->ctfq, id, &dict, &failure);
	job_succeeded(job, failure);
	return job_keep(job, dict);
}

const struct libctfq_answer *job_query(struct job *job, const struct libctfq_query *query)
{
	struct libctfq_failure *failure = NULL;
	struct libctfq_answer *answer;

	ctfq__query(job->ctfq, query, &answer, &failure);
	job_succeeded(job, failure);
	return job_keep(job, answer);
}

const struct libctfq_answer *job_find(struct job *job, enum ctfq_what what, const char *text)
{
	LIBCTFQ_OPTS(libctfq_query, query, .what = what, .text = text,
		     .flags = LIBCTFQ_QUERY_STRICT);

	return job_query(job, &query);
}

const struct libctfq_answer *job_find_steps(struct job *job, u64 type, const char *text,
					    size_t skip)
{
	LIBCTFQ_OPTS(libctfq_query, query, .what = CTFQ_FIND_PATH, .text = text, .skip = skip,
		     .from = type);

	return job_query(job, &query);
}

const struct libctfq_answer *job_seek(struct job *job, u32 dict, enum ctfq_what what,
				      const char *text)
{
	LIBCTFQ_OPTS(libctfq_query, query, .what = what, .text = text, .scope = dict,
		     .flags = LIBCTFQ_QUERY_STRICT);
	struct libctfq_answer *answer;

	job_optional(job, ctfq__query(job->ctfq, &query, &answer, NULL));
	return job_keep(job, answer);
}

/* Unlike a list of the dicts, this query reads none of an archive's modules. */
bool job_has_vmlinux(struct job *job)
{
	return job_seek(job, 0, CTFQ_FIND_TYPE, "vmlinux:int");
}

u32 job_dict_of_module(struct job *job, const char *module)
{
	struct libctfq_dict **dicts;

	job_optional(job, ctfq__dicts_named(job->ctfq, module ?: "vmlinux", &dicts, NULL));
	return job_keep(job, dicts) && *dicts ? dicts[0]->id : 0;
}

const struct libctfq_answer *job_seek_in_module(struct job *job, const char *module,
						enum ctfq_what what, const char *text)
{
	u32 dict = job_dict_of_module(job, module);

	return dict ? job_seek(job, dict, what, text) : NULL;
}

struct libctfq_entry **job_seek_symbols(struct job *job, const char *text)
{
	struct libctfq_entry **candidates;

	job_optional(job, ctfq__candidates(job->ctfq, CTFQ_FIND_SYMBOL, text, &candidates, NULL));
	return job_keep_entries(job, candidates);
}
