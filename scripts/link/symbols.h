/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Functions and variables, and which of a name's descriptions are kept. */
#ifndef CTFQ_LINK_SYMBOLS_H
#define CTFQ_LINK_SYMBOLS_H

#include "parent.h"

struct symbol {
	/* An offset into the names. */
	u32 name;
	/* A watch at first; once chosen, a node. */
	u32 type;
	u8 standing;
	bool is_function;
};

struct symbols {
	struct set names;
	struct buffer list;
};

void symbols_add(struct symbols *symbols, struct graph *graph, const struct input *input,
		 const struct ctfq_dict *dict, const u32 *nodes);
/* After the merge, leaves those to be written, sorted by name.  @parent may be NULL. */
void symbols_choose(struct symbols *symbols, const struct graph *graph,
		    const struct parent *parent);
void symbols_free(struct symbols *symbols);

static inline size_t symbols_count(const struct symbols *symbols)
{
	return symbols->list.size / sizeof(struct symbol);
}

static inline struct symbol *symbols_at(const struct symbols *symbols, size_t index)
{
	return (struct symbol *)symbols->list.data + index;
}

static inline const char *symbol_name(const struct symbols *symbols, const struct symbol *symbol)
{
	return symbols->names.keys.data + symbol->name;
}

#endif /* CTFQ_LINK_SYMBOLS_H */
