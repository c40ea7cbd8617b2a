/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Types as the linker holds them, whatever format they came from.  A node is
 * known by its index; node 0 is no type.  A field that a kind does not use is 0.
 */
#ifndef CTFQ_LINK_GRAPH_H
#define CTFQ_LINK_GRAPH_H

#include "buffer.h"
#include "core/dict/facts.h"
#include "names.h"

#define CTFQ_KIND_NONE 31

/* A member, enumerator or parameter. */
struct item {
	/* A bit offset, or the enumerator's value. */
	u64 value;
	u32 name;
	u32 type;
	u32 bit_size;
};

/* As in a dict, without the type that it is about. */
struct fact {
	u32 item;
	u32 kind;
	u32 value;
};

struct node {
	/* In bytes, or for an array in elements.  Pointers and aliases have none. */
	u64 size;
	u32 name;
	/* What is pointed to, held, returned, named, qualified or tagged. */
	u32 ref;
	u32 first_item;
	u32 nr_items;
	u32 first_fact;
	u32 nr_facts;
	/* Of an integer. */
	u16 bits;
	/* An enum ctfq_kind other than a slice, or CTFQ_KIND_NONE for a node that is not used. */
	u8 kind;
	/* Of a forward: the kind that it stands for, or 0 if the input does not say. */
	u8 tag_kind;
	u8 encoding;
	/* Of an integer or enum. */
	bool is_signed;
	bool varargs;
	/* Defined inside a function. */
	bool local;

	/* The rest is no part of the type. */

	/* Every cycle passes through an anchor: see graph_order(). */
	bool anchor;
	/* A forward that was seen to stand for two different definitions. */
	bool contested;
	/* The node that has taken this one's place, if any. */
	u32 same_as;
	/* The anchor with the same shape that was added before this one. */
	u32 older_alike;
	/* In a unit, a node of no kind may stand for this one, which is merged already. */
	u32 imported;
};

struct graph {
	DECLARE_VECTOR(struct node, nodes);
	DECLARE_VECTOR(struct item, items);
	DECLARE_VECTOR(struct fact, facts);
};

void graph_init(struct graph *graph);
void graph_free(struct graph *graph);

/* Adding a node may move all nodes; adding an item or fact, all items or facts. */
u32 graph_add(struct graph *graph, struct node node);
/* A node's items must be added with none of another node in between, and so must its facts. */
void graph_add_item(struct graph *graph, u32 id, struct item item);
/* In the order of a dict: by item, and then by kind. */
void graph_add_fact(struct graph *graph, u32 id, struct fact fact);
/* The copy's edges still have the numbers of @from, which may be @graph. */
u32 graph_copy(struct graph *graph, const struct graph *from, u32 id);
/* Takes back the latest graph_copy(). */
void graph_drop_last(struct graph *graph);

/* These two look at all that a node says, except where its edges lead. */
u64 graph_hash_node(const struct graph *graph, u32 id);
bool graph_same_node(const struct graph *graph, u32 id, const struct graph *other, u32 other_id);

bool graph_has_fact(const struct graph *graph, u32 id, enum ctfq_fact_kind kind);

static inline struct node *graph_node(const struct graph *graph, u32 id)
{
	return &graph->nodes.at[id];
}

static inline struct item *graph_item(const struct graph *graph, const struct node *node, u32 index)
{
	return &graph->items.at[node->first_item + index];
}

static inline struct fact *graph_fact(const struct graph *graph, const struct node *node, u32 index)
{
	return &graph->facts.at[node->first_fact + index];
}

/* Edge 0 is the node's ref, and the others are its items' types.  Any of them may be 0. */
static inline u32 node_nr_edges(const struct node *node)
{
	return node->kind == CTFQ_KIND_ENUM ? 0 : 1 + node->nr_items;
}

static inline u32 *graph_edge(const struct graph *graph, struct node *node, u32 index)
{
	return index ? &graph_item(graph, node, index - 1)->type : &node->ref;
}

/* The node that stands for @id now. */
static inline u32 graph_find(const struct graph *graph, u32 id)
{
	while (graph_node(graph, id)->same_as)
		id = graph_node(graph, id)->same_as;
	return id;
}

static inline bool node_has_members(const struct node *node)
{
	return node->kind == CTFQ_KIND_STRUCT || node->kind == CTFQ_KIND_UNION;
}

/* Struct, union or enum, for a definition or a forward; else 0. */
static inline u8 node_tag_kind(const struct node *node)
{
	if (node->kind == CTFQ_KIND_FORWARD)
		return node->tag_kind ?: CTFQ_KIND_STRUCT;
	return node_has_members(node) || node->kind == CTFQ_KIND_ENUM ? node->kind : 0;
}

#endif /* CTFQ_LINK_GRAPH_H */
