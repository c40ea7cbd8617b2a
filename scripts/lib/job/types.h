/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Type queries on job->ctfq.  The struct job owns their results.  A query that fails, as any may
 * when a module is unloaded, sets job->failure and gives an empty result.
 */
#ifndef CTFQ_LIB_JOB_TYPES_H
#define CTFQ_LIB_JOB_TYPES_H

#include "job.h"

struct ctfq_description type_describe(struct job *job, u64 type);
/* Describes what is behind the type's typedefs and qualifiers. */
struct ctfq_description type_resolve(struct job *job, u64 type);
u32 type_alignment(struct job *job, u64 type);
struct libctfq_entry **type_members(struct job *job, u64 type);
const char *type_name(struct job *job, u64 type);
/* The type as C writes it, such as "struct file *". */
const char *type_text(struct job *job, u64 type);
/* Whether @type is a type tag, such as "percpu", whose name starts with @tag. */
bool type_is_tagged(struct job *job, u64 type, const char *tag);
/* Whether the type behind any typedefs is plain char, whose arrays are text. */
bool type_is_char(struct job *job, u64 type);
/* Whether @type has the opposite byte order to the machine's, as __be16 has on x86. */
bool type_is_swapped(struct job *job, u64 type);
/* Whether @type can be the one of @size bytes that ctfq-link --map has recorded as @text. */
bool type_fits_text(struct job *job, u64 type, u64 size, const char *text);

/* These three return NULL after a failure. */
const struct libctfq_dict *job_dict(struct job *job, u32 id);
const struct libctfq_answer *job_query(struct job *job, const struct libctfq_query *query);
const struct libctfq_answer *job_find(struct job *job, enum ctfq_what what, const char *text);
/*
 * Follows a path such as "->f_inode" from @type.  The path starts @skip bytes into @text.  Returns
 * NULL after a failure.
 */
const struct libctfq_answer *job_find_steps(struct job *job, u64 type, const char *text,
					    size_t skip);

/*
 * These set no failure if they find nothing.  @dict is the ID of the module or file to search
 * before its parent, or 0 for all.
 */
const struct libctfq_answer *job_seek(struct job *job, u32 dict, enum ctfq_what what,
				      const char *text);
/* Whether a dict is named vmlinux.  In a file, the kernel's types may have the file's name instead. */
bool job_has_vmlinux(struct job *job);
/* The ID of @module's types, or 0.  NULL and "vmlinux" stand for the kernel. */
u32 job_dict_of_module(struct job *job, const char *module);
const struct libctfq_answer *job_seek_in_module(struct job *job, const char *module,
						enum ctfq_what what, const char *text);
/* A list of the functions or variables that @text may mean. */
struct libctfq_entry **job_seek_symbols(struct job *job, const char *text);

/* Gives a list of entries to the job, and returns it; or an empty one in place of NULL. */
struct libctfq_entry **job_keep_entries(struct job *job, struct libctfq_entry **entries);

static inline bool kind_has_members(unsigned int kind)
{
	return kind == CTFQ_KIND_STRUCT || kind == CTFQ_KIND_UNION;
}

#endif /* CTFQ_LIB_JOB_TYPES_H */
