/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a source leaves out, so that diff does not take its absence for a change. */
#ifndef CTFQ_SEARCH_COVERAGE_H
#define CTFQ_SEARCH_COVERAGE_H

#include "ctfq/query/source.h"

struct coverage {
	struct ctfq *source;
	/* As the user named it. */
	const char *name;
	/* The kernel's dict, or the file's first. */
	u32 main_dict;
	/* As a kernel's BTF, it lacks inlined functions and most variables. */
	bool lacks_symbols;
	/* pahole made its arrays, so a[2][3] is a[6]. */
	bool flattens;
};

/* These two are about the source that is open. */
struct coverage coverage_of_source(const char *name);
/* The name of the module whose dict this is; NULL for any other dict. */
const char *coverage_module(const struct coverage *coverage, u32 dict);

/* Returns why @side cannot say what @module defines, or NULL if it can.  @module may be NULL. */
const char *coverage_lacks_module(const struct coverage *side, const char *module);
/* Fails the reply, because @side cannot say whether it has @text. */
void coverage_refuse(const struct coverage *side, const char *text, const char *why);
/* As explain(), but names the side if the failure is that it lacks a module. */
void coverage_explain(const struct coverage *side, const char *text,
		      struct libctfq_failure *failure);

#endif /* CTFQ_SEARCH_COVERAGE_H */
