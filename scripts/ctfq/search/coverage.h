/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What one side of a diff does not record, so that its absence is not reported as a change. */
#ifndef CTFQ_SEARCH_COVERAGE_H
#define CTFQ_SEARCH_COVERAGE_H

#include "ctfq/query/source.h"

/* The name of a kernel's own dict, where there are modules. */
#define KERNEL_NAME "vmlinux"

struct coverage {
	struct ctfq *source;
	/* The source's name, as the user typed it. */
	const char *name;
	/* The kernel's dict, or the file's first. */
	u32 main_dict;
	/* The source lacks inlined functions and most variables, as a kernel's BTF does. */
	bool lacks_symbols;
	/* The source's arrays come from pahole, which stores a[2][3] as a[6]. */
	bool flattens;
	/* The source was made without the kernel's headers. */
	bool lacks_constants;
	/* The kernel's modules by name, also those whose types are missing. */
	struct libctfq_dict *modules;
	size_t nr_modules;
	/* An image has no modules, and the running kernel has only those that are loaded. */
	bool has_every_module;
};

/*
 * coverage_of_source() and coverage_module() query the global libctfq handle "source", so the
 * caller must first set that to the side in question.
 */
struct coverage coverage_of_source(const char *name);
/* Returns the kernel's spelling of the module that @dict describes, or NULL if it is no module's. */
const char *coverage_module(const struct coverage *coverage, u32 dict);

/* Returns @name as the kernel spells a module's, with underscores for dashes. */
const char *coverage_module_name(const char *name);
/* Takes such a name, and returns NULL if @side does not have that module. */
const struct libctfq_dict *coverage_find_module(const struct coverage *side, const char *name);
/* Returns why @side cannot say what @module defines, or NULL if it can.  @module may be NULL. */
const char *coverage_lacks_module(const struct coverage *side, const char *module);
/* Records with fail() the error that @side cannot say whether it has @text, because of @why. */
void coverage_refuse(const struct coverage *side, const char *text, const char *why);
/* As explain(), but names the side if the failure is that it lacks a module. */
void coverage_explain(const struct coverage *side, const char *text,
		      struct libctfq_failure *failure);

#endif /* CTFQ_SEARCH_COVERAGE_H */
