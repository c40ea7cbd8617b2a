// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Merging a unit's types into the known ones.  Anchors, the named structs, unions and enums,
 * can be in cycles, so match.c compares those.  Every other node refers only to nodes that are
 * merged by then, and equals any known node with the same contents and edges.
 *
 * Forward declarations stay apart until merge_finish().  Two source files may mean different
 * types by one tag, so a definition that completes one file's forward says nothing about the
 * other's.
 */
#include "match.h"
#include "merge.h"

static void renumber_edges(struct known *known, u32 id, const u32 *known_as)
{
	struct graph *graph = &known->graph;
	struct node *node = graph_node(graph, id);

	for (u32 i = 0; i < node_nr_edges(node); i++) {
		u32 *edge = graph_edge(graph, node, i);

		*edge = graph_find(graph, known_as[*edge]);
	}
}

static bool has_known_edges(const struct graph *unit, struct node *node, const u32 *known_as)
{
	for (u32 i = 0; i < node_nr_edges(node); i++) {
		u32 edge = *graph_edge(unit, node, i);

		if (edge && !known_as[edge])
			return false;
	}
	return true;
}

/* Merges each node whose edges all lead to merged nodes, except anchors and forwards. */
static void add_derived(struct known *known, const struct graph *unit, const struct order *order,
			u32 *known_as)
{
	for (u32 i = 0; i < order->count; i++) {
		u32 id = order->ids[i], copy;
		struct node *node = graph_node(unit, id);

		if (known_as[id] || node->kind == CTFQ_KIND_FORWARD ||
		    !has_known_edges(unit, node, known_as))
			continue;
		copy = graph_copy(&known->graph, unit, id);
		renumber_edges(known, copy, known_as);
		known_as[id] = known_intern(known, copy);
		if (known_as[id] != copy)
			graph_drop_last(&known->graph);
	}
}

static void add_unmatched(struct known *known, const struct graph *unit, const u64 *shapes,
			  u32 *known_as)
{
	for (u32 id = 1; id < unit->nodes.count; id++) {
		const struct node *node = graph_node(unit, id);

		if (known_as[id] || !(node->anchor || node->kind == CTFQ_KIND_FORWARD))
			continue;
		known_as[id] = graph_copy(&known->graph, unit, id);
		if (node->anchor)
			known_add_anchor(known, known_as[id], shapes[id]);
	}
}

static void complete_forwards(struct known *known, const struct match *match)
{
	for (size_t i = 0; i < match->completions.count; i++) {
		const struct completion *completion = &match->completions.at[i];
		struct node *forward = graph_node(&known->graph, completion->forward);
		u32 definition = match->known_as[completion->definition];

		if (forward->same_as && forward->same_as != definition)
			forward->contested = true;
		forward->same_as = forward->contested ? 0 : definition;
	}
}

static void note_definitions(struct known *known, const struct graph *unit, const u32 *known_as)
{
	for (u32 id = 1; id < unit->nodes.count; id++) {
		const struct node *node = graph_node(unit, id);

		if (node->kind == CTFQ_KIND_ENUM || (node->name && node->kind != CTFQ_KIND_FORWARD))
			vector_add(&known->defined, known_as[id]);
	}
}

u32 *merge_unit(struct known *known, struct graph *unit)
{
	struct match match = {};
	u32 first_new, end_new;
	struct order order;
	u64 *shapes;

	if (!graph_anchor_and_order(unit, &order))
		return NULL;
	shapes = shapes_of(unit, &order);
	match.known_as = zeroed_array(unit->nodes.count, sizeof(*match.known_as));
	for (u32 id = 1; id < unit->nodes.count; id++)
		match.known_as[id] = graph_find(&known->graph, graph_node(unit, id)->imported);

	add_derived(known, unit, &order, match.known_as);
	match_unit(&match, known, unit, shapes);
	first_new = known->graph.nodes.count;
	add_unmatched(known, unit, shapes, match.known_as);
	end_new = known->graph.nodes.count;
	complete_forwards(known, &match);
	add_derived(known, unit, &order, match.known_as);
	for (u32 id = first_new; id < end_new; id++)
		renumber_edges(known, id, match.known_as);
	if (known->first_own > 1)
		note_definitions(known, unit, match.known_as);

	free(match.completions.at);
	free(shapes);
	free(order.ids);
	return match.known_as;
}

static void follow_replacements(struct graph *graph, u32 id)
{
	struct node *node = graph_node(graph, id);

	for (u32 i = 0; i < node_nr_edges(node); i++)
		*graph_edge(graph, node, i) = graph_find(graph, *graph_edge(graph, node, i));
}

static void fold_node(struct known *known, u32 id)
{
	u32 equal;

	follow_replacements(&known->graph, id);
	equal = known_intern(known, id);
	if (equal != id)
		graph_node(&known->graph, id)->same_as = equal;
}

/* Replaces the nodes that have become equal to others since they were added. */
static void fold(struct known *known, bool forwards_too)
{
	struct graph *graph = &known->graph;
	struct order order;

	/*
	 * This cannot fail: each unit's cycles have anchors, and a forward becomes only an
	 * anchor.
	 */
	if (!graph_order(graph, known->first_own, &order))
		abort();
	map_free(&known->own.by_content);
	for (u32 i = 0; i < order.count; i++)
		if (forwards_too || graph_node(graph, order.ids[i])->kind != CTFQ_KIND_FORWARD)
			fold_node(known, order.ids[i]);
	for (u32 id = known->first_own; id < graph->nodes.count; id++)
		if (graph_node(graph, id)->anchor && !graph_node(graph, id)->same_as)
			fold_node(known, id);
	free(order.ids);
}

void merge_finish(struct known *known)
{
	struct graph *graph = &known->graph;

	/* Fold before counting definitions, so that equal ones from the same unit count as one. */
	fold(known, false);
	for (u32 id = known->first_own; id < graph->nodes.count; id++)
		known_add_tag(known, id);
	for (u32 id = known->first_own; id < graph->nodes.count; id++) {
		struct node *node = graph_node(graph, id);

		if (node->kind == CTFQ_KIND_FORWARD && !node->same_as)
			node->same_as = known_only_definition(known, node);
	}
	fold(known, true);
	for (u32 id = known->first_own; id < graph->nodes.count; id++)
		follow_replacements(graph, id);
}
