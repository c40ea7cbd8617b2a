/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Where a variable of the running kernel is.  A function that fails stores the error in @job, and
 * returns false.
 */
#ifndef CTFQ_LIVE_VARIABLE_H
#define CTFQ_LIVE_VARIABLE_H

#include "kallsyms.h"

struct variable {
	u64 address;
	/* The module that has it; NULL for the kernel. */
	const char *module;
	/* @address is a per-CPU address, to which a CPU's offset must be added. */
	bool per_cpu;
	/* A symbol of this name in another module or in the kernel, or NULL. */
	const struct libctfq_symbol *namesake;
};

/*
 * @module is NULL for the kernel's own.  Fails unless exactly one symbol there has the name, and
 * its memory still holds the variable.  If the kernel's types have only a header's declaration of
 * the variable, it may be found in a module instead.
 */
bool variable_locate(struct job *job, const struct kallsyms *kallsyms, const char *name,
		     const char *module, struct variable *variable);
/* Whether @dict knows a global and a static of this name.  A query then finds the global. */
bool variable_hides_static(struct job *job, u32 dict, const char *name);
/* Fails if @type is tagged "optimized": the compiler stores the variable in another form. */
bool variable_check_stored(struct job *job, const char *name, u64 type);

#endif /* CTFQ_LIVE_VARIABLE_H */
