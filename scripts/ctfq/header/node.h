/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The state of a header that is being written, and what it knows of each type. */
#ifndef CTFQ_HEADER_NODE_H
#define CTFQ_HEADER_NODE_H

#include "ctfq/query/type.h"
#include "identifier.h"

/* Stands for every type of unknown size.  It stays incomplete. */
#define UNKNOWN_TAG "__ctfq_unknown"
#define ATTRIBUTE(text) "__attribute__((" text "))"

struct node {
	struct ctfq_description is;
	const char *name;
	/* How C refers to a tagged type or typedef. */
	const char *spelling;
	/* These two are NULL until node_members() and node_referenced() need them. */
	struct libctfq_entry **members;
	struct node *referenced;
	bool written;
	/* The bytes that its members take in the text, with unnamed ones spelled out; or 0. */
	u64 text_size;
	/* Of a struct or union as it was written. */
	u32 alignment;
};

struct header {
	FILE *out;
	/* A tree of tsearch(). */
	void *nodes;
	struct identifiers tags;
	/* Typedefs and enumerators. */
	struct identifiers ordinary;
	struct macros macros;
	u8 pointer_size;
	u32 nr_unnamed;
	/* The sum of the structs' text_size, and what it would be with none spelled out. */
	u64 text_size;
	u64 plain_text_size;
	/* Types whose definitions wait for another's, and open parameter lists. */
	u32 depth;
	u32 nr_prototypes;
	/* Steps left.  Valid types can take exponentially many. */
	u64 work;
};

struct node *node_of(struct header *header, u64 type);
struct libctfq_entry **node_members(struct node *node);
struct node *node_referenced(struct header *header, struct node *node);
/* Both fail the reply if the header is past its limits, and return whether to go on. */
bool header_spend(struct header *header, u64 work);
bool header_give_up(void);

static inline struct node *node_resolved(struct header *header, struct node *node)
{
	return node->is.resolved == node->is.type ? node : node_of(header, node->is.resolved);
}

static inline bool is_sized(const struct node *node)
{
	return node->is.traits & CTFQ_SIZED;
}

#endif /* CTFQ_HEADER_NODE_H */
