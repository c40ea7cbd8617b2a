/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether a function that has a type also has code: one copy, with that prototype. */
#ifndef CTFQ_PRESENCE_H
#define CTFQ_PRESENCE_H

#include "ctfq/live/kallsyms.h"

struct presence {
	const char *function;
	/* NULL for the kernel. */
	const char *module;
	/* The user has chosen the module. */
	bool module_named;
	u32 dict;
	/* NULL for a file. */
	const struct kallsyms *kallsyms;
	/* Output: the symbol table says so. */
	bool is_global;
};

/* Fails the reply if a probe would miss or mislead. */
bool check_presence(struct presence *presence);

#endif /* CTFQ_PRESENCE_H */
