/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Merges the dicts of an export into one graph, with a node for each distinct type.  The base (the
 * kernel or program) is read first, and then one module at a time.
 */
#ifndef CTFQ_EXPORT_MERGER_H
#define CTFQ_EXPORT_MERGER_H

#include "family.h"
#include "link/merge/origins.h"

struct merger {
	/* The types and symbols to write next.  For a module, @known also has the base's types. */
	struct known known;
	struct symbols symbols;
	struct origins origins;
	/* The tags of the merged dicts' BTF, as the text that btf_note_format.h describes. */
	struct buffer btf_notes;
	/* Maps each type of the base's first dict, the parent of all others, to its node. */
	struct map root_nodes;
	/* The node of a long, whose size is a pointer's; 0 if that size is unknown. */
	u32 long_node;
	u8 pointer_size;
	bool big_endian;
};

/* On failure, these record the error with fail() and return false.  Call merger_free() even so. */
bool merger_read_base(struct merger *merger, const struct family *family);
bool merger_read_module(struct merger *merger, const struct libctfq_dict *module);

/*
 * Call this after the base is written, and before the first module is read.  Modules may then
 * refer to the base's nodes whose entry in @ids is not 0, or to all if @ids is NULL.
 */
void merger_inherit(struct merger *merger, const u32 *ids);
/* The base's types have the handles @from in the source so far, and @to in the one that follows. */
void merger_change_handles(struct merger *merger, struct libctfq_entry **from,
			   struct libctfq_entry **to);
/* Forgets the previous module's types and symbols, which leaves an empty child. */
void merger_start_module(struct merger *merger);
void merger_free(struct merger *merger);

#endif /* CTFQ_EXPORT_MERGER_H */
