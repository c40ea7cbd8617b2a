/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where a variable of the running kernel is. */
#ifndef CTFQ_LIVE_VARIABLE_H
#define CTFQ_LIVE_VARIABLE_H

#include "kallsyms.h"

struct variable {
	u64 address;
	/* Then the address is that of no CPU's copy, until the CPU's offset is added. */
	bool per_cpu;
	/* Of the kernel's array of those offsets; 0 if it has none. */
	u64 per_cpu_offsets;
	/* Of its nr_cpu_ids; 0 if that is a constant. */
	u64 nr_cpu_ids;
	/* Symbols of this name in other modules, or in the kernel. */
	u32 namesakes;
	/* There is a symbol, but the kernel shows this user no addresses. */
	bool hidden;
};

/* @module is NULL for the kernel's own.  Fails the reply unless exactly one symbol has the name. */
bool variable_locate(const char *name, const char *module, struct variable *variable);

#endif /* CTFQ_LIVE_VARIABLE_H */
