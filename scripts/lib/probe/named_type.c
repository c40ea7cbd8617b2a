// SPDX-License-Identifier: GPL-2.0-or-later
/* What a name of a type or enumerator means in a probed function, which may have its own. */
#include "lib/platform/words.h"
#include "named_type.h"

/*
 * Finding a dict by its name, or a type by its file, reads every module of an archive.  The scope 0
 * avoids that for the kernel's code, and still has the kernel's types first.
 */
static u32 quick_scope(struct job *job, const struct site *site)
{
	return site->module ? job_dict_of_module(job, site->module) : 0;
}

/*
 * Seeks the type in the site's module and the kernel, and only if they lack it, in other modules.
 * A @cast also leaves a mere declaration for another module's definition.
 */
static const struct libctfq_answer *find_nearest(struct job *job, const struct site *site,
						 const char *text, bool cast)
{
	LIBCTFQ_OPTS(libctfq_query, query, .what = CTFQ_FIND_TYPE, .text = text,
		     .scope = cast ? quick_scope(job, site) : job_dict_of_module(job, site->module),
		     .flags = cast ? 0 : LIBCTFQ_QUERY_STRICT);
	struct libctfq_answer *near;
	int err = job_optional(job, ctfq__query(job->ctfq, &query, &near, NULL));

	if (!err && (!cast || type_describe(job, near->named).kind != CTFQ_KIND_FORWARD))
		return job_keep(job, near);
	ctfq__free(near);
	if (err != -ENOTUNIQ)
		query.scope = 0;
	return job_query(job, &query);
}

const struct libctfq_answer *named_type_of_parameter(struct job *job, const struct site *site,
						     const char *text)
{
	return find_nearest(job, site, text, false);
}

bool named_type_is_ambiguous(struct job *job, const struct site *site, const char *text)
{
	LIBCTFQ_OPTS(libctfq_query, query, .what = CTFQ_FIND_TYPE, .text = text,
		     .scope = quick_scope(job, site), .flags = LIBCTFQ_QUERY_STRICT);
	struct libctfq_answer *answer;
	int err = job_optional(job, ctfq__query(job->ctfq, &query, &answer, NULL));

	ctfq__free(answer);
	return err == -ENOTUNIQ;
}

/* A NULL @module is the kernel.  If no dict is named vmlinux, any of a file's may be the kernel's. */
static struct libctfq_entry **definitions_in(struct job *job, const char *module,
					     enum ctfq_what what, const char *name)
{
	struct libctfq_entry **entries = NULL;

	if (module || job_has_vmlinux(job))
		name = job_printf(job, "%s:%s", module ?: "vmlinux", name);
	job_optional(job, ctfq__names(job->ctfq, what, name, &entries, NULL));
	return job_keep_entries(job, entries);
}

/* What the site's module, or else the kernel, has of that name, even inside its functions. */
static struct libctfq_entry **nearest_definitions(struct job *job, const struct site *site,
						  enum ctfq_what what, const char *name)
{
	struct libctfq_entry **own = definitions_in(job, site->module, what, name);

	return *own || !site->module ? own : definitions_in(job, NULL, what, name);
}

/* Whether the function's source file is known to mean another type than @type by @text. */
static bool differs_in_file(struct job *job, const struct site *site, const char *text, u64 type)
{
	const char *file = site->mapped ? site->mapped->function_file : NULL;
	const struct libctfq_answer *own;

	if (!file || !ends_with(file, ".c") || !named_type_is_ambiguous(job, site, text))
		return false;
	own = job_seek(job, job_dict_of_module(job, site->module), CTFQ_FIND_TYPE,
		       job_printf(job, "%s:%s", file, text));
	return own && own->named != type;
}

/* The type data does not say which function has a local type, so it may be the probed one. */
static bool may_differ_in_function(struct job *job, const struct site *site, u64 type)
{
	const char *name = type_name(job, type);

	if (!is_name(name))
		return false;
	libctfq_for_each(nearest_definitions(job, site, CTFQ_FIND_TYPE, name), other)
		if (other->type != type && type_describe(job, other->type).traits & CTFQ_LOCAL)
			return true;
	return false;
}

const struct libctfq_answer *named_type_of_cast(struct job *job, const struct site *site,
						const char *text)
{
	const struct libctfq_answer *type = find_nearest(job, site, text, true);
	const struct libctfq_dict *dict = type ? job_dict(job, type->dict) : NULL;

	if (!dict || strpbrk(text, ":`@"))
		return type;
	if (differs_in_file(job, site, text, type->named))
		job_fail(job, ENOTUNIQ,
			 "'%s': the file of %s has its own, so name a file, as in (%s:%s)", text,
			 site->mapped->function, site->mapped->function_file, text);
	else if (may_differ_in_function(job, site, type->named))
		job_fail(job, ENOTUNIQ,
			 "'%s': some function has a type of that name inside it; for the one outside, write (%s:%s)",
			 text, dict->name, text);
	return job_failed(job) ? NULL : type;
}

/* Steps from a module's type seek an enumerator in that module, and others in the kernel first. */
static bool check_enumerator(struct job *job, const struct site *site, u64 from, const char *name)
{
	const struct libctfq_dict *dict = job_dict(job, type_describe(job, from).dict);
	const struct libctfq_answer *taken =
		dict ? job_seek(job, dict->parent ? dict->id : 0, CTFQ_FIND_ENUMERATOR, name) : NULL;

	libctfq_for_each(nearest_definitions(job, site, CTFQ_FIND_ENUMERATOR, name), near)
		if (taken && near->value != taken->value)
			return job_fail(job, ENOTUNIQ,
					"%s is %lld or %lld in this function: write the number", name,
					(long long)near->value, (long long)taken->value);
	return !job_failed(job);
}

bool named_type_check_subscripts(struct job *job, const struct site *site, u64 from,
				 const char *steps)
{
	while ((steps = strchr(steps, '['))) {
		const char *name;

		steps += 1 + strspn(steps + 1, SPACES);
		name = job_string(job, steps, strspn(steps, NAME_BYTES));
		if (is_name(name) && !check_enumerator(job, site, from, name))
			return false;
	}
	return true;
}
