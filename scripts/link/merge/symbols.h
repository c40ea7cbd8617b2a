/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Functions and variables, and which of a name's descriptions are kept. */
#ifndef CTFQ_LINK_SYMBOLS_H
#define CTFQ_LINK_SYMBOLS_H

#include "link/graph/map.h"
#include "link/graph/unit.h"

struct symbol {
	u32 name;
	u32 type;
	/* A bit for each linkage that this description has in some unit. */
	u8 linkages;
	bool is_function;
};

struct symbols {
	DECLARE_VECTOR(struct symbol, list);
	/* From a name and a type to its index in the list, plus one. */
	struct map indexes;
};

/* @known_as gives the merged node of each of the unit's; NULL if the numbers stay. */
void symbols_add(struct symbols *symbols, const struct unit *unit, const u32 *known_as);
/* After the merge, leaves those to be written, sorted by name.  @parent may be NULL. */
void symbols_choose(struct symbols *symbols, const struct graph *graph,
		    const struct symbols *parent);
/* The same for a partial dict: it keeps them all, and their names say their linkages. */
void symbols_keep_all(struct symbols *symbols, const struct graph *graph);
/* Before either: drops those whose names match the shell pattern. */
void symbols_omit(struct symbols *symbols, const char *pattern);
void symbols_free(struct symbols *symbols);

#endif /* CTFQ_LINK_SYMBOLS_H */
