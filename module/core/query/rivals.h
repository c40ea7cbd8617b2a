/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Checking that every candidate gives a query the same answer.
 *
 * A query follows the first candidate of each name.  Each other one, a rival, takes
 * the same steps beside it until the two meet, differ, or end.
 *
 * A rival can come to a tag that has several candidates of its own.  It then stops,
 * and marks the step: when the query gets there, every definition of that tag is a
 * rival.  So the work is a sum over the steps, and not a product.
 *
 * At first one rival stands for all its twins, which marks each step that follows a
 * pointer.  That brings in definitions that no twin points to.  If one of those
 * differs, the query is repeated with each twin by itself.
 */
#ifndef CTFQ_RIVALS_H
#define CTFQ_RIVALS_H

#include "core/dict/compare.h"
#include "place.h"

/* The shortest step is like ".a". */
#define CTFQ_MAX_STEPS (CTFQ_MAX_QUERY / 2 + 1)

/* How far a query has got. */
struct ctfq_progress {
	struct ctfq_parser parser;
	/* The step that has been entered and not yet selected; CTFQ_STEP_END at the root. */
	struct ctfq_step step;
	u32 nr_steps;
	struct ctfq_place place;
};

struct ctfq_rivals {
	struct ctfq_scope scope;
	/* Counts the work of the whole query. */
	struct ctfq_likeness likeness;
	/* In this attempt, twins are rivals one by one. */
	bool each_twin;
	/* A rival has stood for its twins behind a pointer, so a difference may not be real. */
	bool approximate;
	/* Some rival's leaf has another structure. */
	bool unlike;
	/* A bit for each marked step; not cleared until any_marked is set. */
	bool any_marked;
	u64 marked[DIV_ROUND_UP(CTFQ_MAX_STEPS, 64)];
};

/* These return 0, -ENOTUNIQ or -EOVERFLOW.  @search has found several candidates. */
int ctfq_check_path_rivals(struct ctfq_rivals *rivals, const struct ctfq_progress *progress,
			   struct ctfq_search *search);
int ctfq_check_marked_step(struct ctfq_rivals *rivals, const struct ctfq_progress *progress);
int ctfq_check_name_rivals(struct ctfq_rivals *rivals, struct ctfq_search *search);

static inline void ctfq_rivals_start(struct ctfq_rivals *rivals, bool each_twin)
{
	rivals->likeness = (struct ctfq_likeness){};
	rivals->each_twin = each_twin;
	rivals->approximate = false;
	rivals->unlike = false;
	rivals->any_marked = false;
}

static inline bool ctfq_step_is_marked(const struct ctfq_rivals *rivals, u32 step)
{
	return unlikely(rivals->any_marked) && rivals->marked[step / 64] & BIT_ULL(step % 64);
}

#endif /* CTFQ_RIVALS_H */
