/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Finds the source lines of a stack's frames in the code map, a file made from the kernel's DWARF.
 * Each address is looked up once.
 */
#ifndef CTFQ_TRACE_SOURCE_LINES_H
#define CTFQ_TRACE_SOURCE_LINES_H

#include <ctfq/code_map.h>

#include "ctfq/query/source.h"

struct source_lines {
	/* NULL if there is no code map, and then no line is found. */
	struct ctfq_map *map;
	/* The results so far, by address, as a tree for tsearch(). */
	void *known;
};

/* Returns the source of @address, which lies in @symbol, or NULL.  source_lines_free() frees it. */
const struct libctfq_where *source_lines_find(struct source_lines *lines,
					      const struct libctfq_symbol *symbol, u64 address);
void source_lines_free(struct source_lines *lines);

#endif /* CTFQ_TRACE_SOURCE_LINES_H */
