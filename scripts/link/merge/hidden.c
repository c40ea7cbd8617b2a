// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * A query looks for a name in a child before its parent.  Suppose that one of the child's
 * source files uses the parent's definition of a name, and another has a different one.  Only
 * the second would be stored in the child, and queries would silently get that one.  So the
 * parent's definition is copied into the child too, which makes the name ambiguous, as it is in
 * the source.
 */
#include "hidden.h"

/* A query need not say "struct", so types of all kinds share one space of names. */
enum { TYPE, ENUMERATOR };

static bool defines_names(const struct node *node)
{
	if (node->local || node->same_as)
		return false;
	return node->anchor || node->kind == CTFQ_KIND_TYPEDEF || node->kind == CTFQ_KIND_ENUM ||
	       node->kind == CTFQ_KIND_INTEGER || node->kind == CTFQ_KIND_FLOAT;
}

static void add_names(struct map *names, const struct graph *graph, const struct node *node)
{
	if (node->name)
		map_set(names, map_key(node->name, TYPE), true);
	for (u32 i = 0; node->kind == CTFQ_KIND_ENUM && i < node->nr_items; i++)
		map_set(names, map_key(graph_item(graph, node, i)->name, ENUMERATOR), true);
}

static bool has_one_of(const struct map *names, const struct graph *graph, const struct node *node)
{
	for (u32 i = 0; node->kind == CTFQ_KIND_ENUM && i < node->nr_items; i++)
		if (map_get(names, map_key(graph_item(graph, node, i)->name, ENUMERATOR)))
			return true;
	return map_get(names, map_key(node->name, TYPE));
}

void copy_hidden_definitions(struct known *known, struct origins *origins)
{
	struct graph *graph = &known->graph;
	struct map names = {};

	if (known->first_own == 1)
		return;
	origins_copy_private(origins, known);
	for (u32 id = known->first_own; id < graph->nodes.count; id++)
		if (defines_names(graph_node(graph, id)))
			add_names(&names, graph, graph_node(graph, id));

	for (size_t i = 0; i < known->defined.count; i++) {
		u32 id = graph_find(graph, known->defined.at[i]);
		const struct node *node = graph_node(graph, id);

		if (id >= known->first_own || !defines_names(node) ||
		    map_get(&known->copies, id) || !has_one_of(&names, graph, node))
			continue;
		map_set(&known->copies, id, graph_copy(graph, graph, id));
	}
	map_free(&names);
}
