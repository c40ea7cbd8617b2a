/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The types of all inputs, in the form that libbpf's deduplicator merges.
 *
 * BTF only carries them, and where it holds less than CTF it is bent:
 *
 * - An integer, float, void or unknown type is an INT whose name spells out a
 *   struct scalar.
 * - A slice is a TYPE_TAG named after its width.  No struct uses BTF's own
 *   bitfields, which would leave 24 bits for its offsets.
 * - An enum's first value is its size.  So an enum without enumerators is not
 *   taken for a forward, and merged with any other of its name.
 * - A VAR, which is never merged or reordered, follows a type through the merge.
 */
#ifndef CTFQ_LINK_GRAPH_H
#define CTFQ_LINK_GRAPH_H

#include <bpf/btf.h>

#include "buffer.h"
#include "core/dict/dict.h"

struct graph {
	struct btf *btf;
	/* After the merge, the node that each watch is on. */
	u32 *watched;
	u32 nr_watches;
	/* The watch on a long, which tells a reader the size of a pointer. */
	u32 long_watch;
	/* Enumerators that CTF cannot hold. */
	size_t nr_dropped;
};

struct scalar {
	/* As CTF stores them. */
	u32 kind;
	u32 format;
	u32 bits;
	u32 size;
	const char *name;
};

void graph_init(struct graph *graph);
void graph_free(struct graph *graph);

/*
 * Returns the node of each of the dict's type IDs, for free(); or NULL, after
 * saying which type of @path cannot be carried.
 */
u32 *graph_add_dict(struct graph *graph, const struct ctfq_dict *dict, const char *path);
/* Merging renumbers the nodes.  Returns an index into watched[], and never 0. */
u32 graph_watch(struct graph *graph, u32 node);
void graph_merge(struct graph *graph, u8 pointer_size);

struct scalar graph_scalar(const struct graph *graph, const struct btf_type *node);
u32 graph_slice_width(const struct graph *graph, const struct btf_type *node);

static inline const char *graph_name(const struct graph *graph, u32 offset)
{
	return btf__name_by_offset(graph->btf, offset);
}

#endif /* CTFQ_LINK_GRAPH_H */
