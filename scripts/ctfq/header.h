/* SPDX-License-Identifier: GPL-2.0-or-later */
/* ctfq header, whose parts are the order of definitions, declarators and struct bodies. */
#ifndef CTFQ_HEADER_H
#define CTFQ_HEADER_H

#include "ask.h"
#include "identifier.h"

/* Stands for every type of unknown size.  It stays incomplete. */
#define UNKNOWN_TAG "__ctfq_unknown"
#define ATTRIBUTE(text) "__attribute__((" text "))"

struct node {
	struct ctfq_description is;
	const char *name;
	/* How C refers to a tagged type or typedef. */
	const char *spelling;
	const struct ctfq_result *members;
	bool written;
	/* Of a struct or union as it was written. */
	u32 alignment;
};

struct header {
	FILE *out;
	void *nodes;
	struct identifiers tags;
	/* Typedefs and enumerators. */
	struct identifiers ordinary;
	u8 pointer_size;
	u32 nr_unnamed;
	u32 depth;
	u64 work;
};

/* header.c */
struct node *node_of(struct header *header, u64 type);
const struct ctfq_result *node_members(struct node *node);
bool header_spend(struct header *header, u64 work);

/* header_type.c */
bool enum_fits(struct node *node);
const char *integer_spelling(u64 size, bool is_signed);
const char *spell(struct header *header, struct node *node, const char *declarator);
u32 alignment_of(struct header *header, struct node *node);

/* header_body.c */
void write_struct(struct header *header, struct node *node);

static inline struct node *node_resolved(struct header *header, struct node *node)
{
	return node_of(header, node->is.resolved);
}

static inline bool is_sized(const struct node *node)
{
	return node->is.traits & CTFQ_SIZED;
}

#endif /* CTFQ_HEADER_H */
