/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reading one of the source's dicts as a unit, through libctfq. */
#ifndef CTFQ_EXPORT_READER_H
#define CTFQ_EXPORT_READER_H

#include <ctfq/libctfq.h>

#include "link/graph/map.h"
#include "link/graph/unit.h"

struct reader {
	/* The caller sets these three. */
	const struct libctfq_dict *dict;
	/* From a handle of the dict's parent to its node in @merged, if it has one. */
	const struct map *parent_nodes;
	const struct graph *merged;

	struct unit unit;
	/* The handle of each of the unit's nodes, and the way back. */
	DECLARE_VECTOR(u64, handles);
	struct map nodes;
};

/* Returns false after failing the reply.  Either way the reader is to be freed. */
bool reader_read(struct reader *reader);
void reader_free(struct reader *reader);

#endif /* CTFQ_EXPORT_READER_H */
