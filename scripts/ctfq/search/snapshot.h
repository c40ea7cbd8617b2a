/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What diff compares of one source, as plain data in the pool. */
#ifndef CTFQ_SEARCH_SNAPSHOT_H
#define CTFQ_SEARCH_SNAPSHOT_H

#include "coverage.h"
#include "link/graph/buffer.h"
#include "link/graph/map.h"
#include "walk.h"

/* Only definitions of one class and name are compared with each other. */
enum definition_class {
	CLASS_TAG,
	CLASS_TYPEDEF,
	CLASS_FUNCTION,
	/* One of an enum that has no name. */
	CLASS_ENUMERATOR,
};

/* A definition itself, or one of its members or enumerators. */
struct item {
	/* TYPE, or TYPE.MEMBER. */
	const char *name;
	/* As C.  An enumerator has none, and @place is its value. */
	const char *type;
	u64 place;
	/* The width, if CTFQ_SIZED. */
	u64 bits;
	u32 traits;
	bool is_bitfield;
	/* Any array in @type may stand for one of several dimensions. */
	bool is_flattened;
};

struct definition {
	enum definition_class class;
	struct item whole;
	/* In order of name. */
	struct item *items;
	size_t nr_items;
	/* NULL unless it is a module's. */
	const char *module;
};

/* It starts with only its coverage, and takes from the source that is open. */
struct snapshot {
	const struct coverage *coverage;
	/* How many of the other side's definitions this source cannot speak of, and why not. */
	u32 nr_unknown;
	char why_unknown[256];
	DECLARE_VECTOR(struct definition, definitions);
	/* The items of the definition that is being added. */
	DECLARE_VECTOR(struct item, items);
	/* The types that have been written as C, and from a handle to its place there, from 1. */
	DECLARE_VECTOR(const char *, c_types);
	struct map c_type_numbers;
};

void snapshot_add_dict(struct snapshot *snapshot, u32 dict);
/* Adds the definitions of a type, function or enumerator.  Returns false if there is none. */
bool snapshot_add_name(struct snapshot *snapshot, const char *text);
/* Puts the definitions in the order of compare_definitions(). */
void snapshot_sort(struct snapshot *snapshot);
int compare_definitions(const void *a, const void *b);
void snapshot_free(struct snapshot *snapshot);

#endif /* CTFQ_SEARCH_SNAPSHOT_H */
