/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finding the known types that a unit's anchors and forwards are. */
#ifndef CTFQ_LINK_MATCH_H
#define CTFQ_LINK_MATCH_H

#include "known.h"

/* A known forward, and the unit's definition that stands in its place. */
struct completion {
	u32 forward;
	u32 definition;
};

struct match {
	/*
	 * For each of the unit's nodes, the known one, or 0.  On entry it is set for those
	 * that lead to no anchor and no forward; match_unit() sets it for those that it finds.
	 */
	u32 *known_as;
	DECLARE_VECTOR(struct completion, completions);
};

void match_unit(struct match *match, const struct known *known, const struct graph *unit,
		const u64 *shapes);

#endif /* CTFQ_LINK_MATCH_H */
