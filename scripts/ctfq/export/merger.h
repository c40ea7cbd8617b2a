/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The source's dicts as merged types and symbols: first a base, then one module at a time. */
#ifndef CTFQ_EXPORT_MERGER_H
#define CTFQ_EXPORT_MERGER_H

#include "family.h"
#include "link/merge/known.h"
#include "link/merge/symbols.h"

struct merger {
	/* Its own nodes, and these symbols, are what is to be written next. */
	struct known known;
	struct symbols symbols;
	/* From a handle of the base's first dict, on which all others build, to its node. */
	struct map root_nodes;
	/* 0 if the size of a pointer is unknown. */
	u32 long_node;
	u8 pointer_size;
	bool big_endian;
};

/* These two return false after failing the reply.  The first starts the merger even then. */
bool merger_read_base(struct merger *merger, const struct family *family);
bool merger_read_module(struct merger *merger, const struct libctfq_dict *module);

/*
 * Between the base and the modules.  They will refer only to the nodes whose entry in
 * @ids is not 0, or with NULL to any.
 */
void merger_inherit(struct merger *merger, const u32 *ids);
/* Leaves a module that has nothing of its own. */
void merger_start_module(struct merger *merger);
void merger_free(struct merger *merger);

#endif /* CTFQ_EXPORT_MERGER_H */
