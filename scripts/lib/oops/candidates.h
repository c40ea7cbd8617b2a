/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The members that a NULL dereference at some offset may have been meant for. */
#ifndef CTFQ_LIB_OOPS_CANDIDATES_H
#define CTFQ_LIB_OOPS_CANDIDATES_H

#include <ctfq/code_map.h>

#include "lib/base/failure.h"

#define MAX_CANDIDATES 256

struct candidates {
	/* Ends with NULL.  Each is one block of memory. */
	struct libctfq_candidate *list[MAX_CANDIDATES + 1];
	u32 count;
};

/*
 * Looks in what the parameters of each function at @where point to, and then in what the
 * pointers in those point to.  Returns 0, -ENOMEM, or -ENODATA if @types lacks the module.
 */
int candidates_find(struct candidates *candidates, struct ctfq *types,
		    const struct libctfq_where *where, u64 offset);
void candidates_free(struct candidates *candidates);

#endif /* CTFQ_LIB_OOPS_CANDIDATES_H */
