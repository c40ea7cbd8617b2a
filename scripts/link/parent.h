/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The dict whose child is being made. */
#ifndef CTFQ_LINK_PARENT_H
#define CTFQ_LINK_PARENT_H

#include "graph.h"
#include "lib/file/input.h"

struct parent {
	struct input input;
	const struct ctfq_dict *dict;
	const char *label;
	/* The watch on type 0; those on the other types follow. */
	u32 first_watch;
};

/* Adds the parent to an empty graph.  Returns false after saying why it cannot. */
bool parent_open(struct parent *parent, struct graph *graph, const char *path);
void parent_close(struct parent *parent);

/* These two are for a merged graph.  @ids gets the parent's ID of each node that has one. */
void parent_number_nodes(const struct parent *parent, const struct graph *graph, u32 *ids);
bool parent_has_symbol(const struct parent *parent, const struct graph *graph, const char *name,
		       u32 node);

#endif /* CTFQ_LINK_PARENT_H */
