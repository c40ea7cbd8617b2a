/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The types that have been merged so far, and the indexes that find them. */
#ifndef CTFQ_LINK_KNOWN_H
#define CTFQ_LINK_KNOWN_H

#include "link/graph/map.h"
#include "link/graph/order.h"

/* Anchors of one shape that are tried.  A type that misses its equal is only stored twice. */
#define MAX_ALIKE 16

struct known_index {
	/* From the hash of a node and its edges.  After a collision the next key is tried. */
	struct map by_content;
	/* From a shape to the newest anchor that has it. */
	struct map by_shape;
	/* From a tag to its definition at file scope, or to SEVERAL. */
	struct map by_tag;
};

#define SEVERAL U32_MAX

struct known {
	struct graph graph;
	/* A parent's nodes come first, and never change, so that they serve many children. */
	u32 first_own;
	u32 first_own_item;
	u32 first_own_fact;
	struct known_index inherited;
	struct known_index own;
	/* For a child: the named nodes and enums that its units have, some more than once. */
	DECLARE_VECTOR(u32, defined);
};

void known_init(struct known *known);
void known_free(struct known *known);
/* Takes @graph as the parent's, with its numbers.  @known is empty. */
void known_inherit(struct known *known, struct graph *graph, const struct order *order);
/* Leaves only the parent's nodes. */
void known_forget_own(struct known *known);

/* Returns an earlier node that equals @id, edges included; or indexes @id and returns that. */
u32 known_intern(struct known *known, u32 id);
void known_add_anchor(struct known *known, u32 id, u64 shape);
void known_add_tag(struct known *known, u32 id);
/* The one definition at file scope that a forward can stand for, or 0. */
u32 known_only_definition(const struct known *known, const struct node *forward);
/*
 * No format stores the size of a pointer, so a reader takes that of the first long.
 * Returns 0 if there is none, and @pointer_size is 0 too.
 */
u32 known_find_or_add_long(struct known *known, u8 pointer_size);

/*
 * A node's shape is a hash of all that it leads to, in which an anchor or a
 * forward counts only by its tag.  Returns each node's, for free().
 */
u64 *shapes_of(const struct graph *graph, const struct order *order);

#endif /* CTFQ_LINK_KNOWN_H */
