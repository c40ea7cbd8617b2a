// SPDX-License-Identifier: GPL-2.0-or-later
/* What a type's name means in a probed function, whose module or file may have its own. */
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

const struct libctfq_answer *named_type_of_cast(struct job *job, const struct site *site,
						const char *text)
{
	const struct libctfq_answer *type = find_nearest(job, site, text, true);

	if (!type || !named_type_differs(job, site, text, type->named))
		return type;
	job_fail(job, ENOTUNIQ, "'%s': the file of %s has its own, so name a file, as in (%s:%s)",
		 text, site->mapped->function, site->mapped->function_file, text);
	return NULL;
}

bool named_type_differs(struct job *job, const struct site *site, const char *text, u64 type)
{
	const char *file = site->mapped ? site->mapped->function_file : NULL;
	const struct libctfq_answer *own;

	if (!file || !ends_with(file, ".c"))
		return false;
	/* Only an ambiguous name can have another meaning in the file. */
	if (job_seek(job, quick_scope(job, site), CTFQ_FIND_TYPE, text))
		return false;
	own = job_seek_in_module(job, site->module, CTFQ_FIND_TYPE,
				 job_printf(job, "%s:%s", file, text));
	if (!own)
		return false;
	while (type && type != own->named)
		type = type_describe(job, type).referenced;
	return !type;
}
