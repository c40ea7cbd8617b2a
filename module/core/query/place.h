/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Where a path has got to, and moving that on.  A step has three parts: enter what
 * it applies to, replace a forward by its definition, and select a member or element.
 */
#ifndef CTFQ_PLACE_H
#define CTFQ_PLACE_H

#include "parse.h"

struct ctfq_place {
	/* Where a forward's definition is sought first.  It or its parent holds the type. */
	const struct ctfq_dict *dict;
	/*
	 * Set among source files, where a struct that they share points to each one's own
	 * types.  A member of one of the kernel's structs is the kernel's, however reached.
	 */
	bool keeps_dict;
	u32 type;
	u32 bit_size;
	/* From where the last pointer points, or from the start of the root. */
	u64 bit_offset;
	/* Those of all the steps so far. */
	u32 doubts;
	/* The last step was into an array that may have had more dimensions. */
	bool flattened;
};

/* These return 0, or a negative errno with @reason set. */
int ctfq_place_enter(struct ctfq_place *place, const struct ctfq_step *step, bool *hopped,
		     enum ctfq_reason *reason);
int ctfq_place_select(struct ctfq_place *place, const struct ctfq_step *step, u32 *work,
		      enum ctfq_reason *reason);

void ctfq_place_name_tag(const struct ctfq_place *place, struct ctfq_name *name);
int ctfq_place_define(struct ctfq_place *place, const struct ctfq_scope *scope,
		      struct ctfq_search *search);

/* Between entering and selecting.  Element 0 can be found without a size. */
static inline bool ctfq_place_needs_definition(const struct ctfq_place *place,
					       const struct ctfq_step *step)
{
	return ctfq_is_forward(place->dict, place->type) &&
	       (step->kind != CTFQ_STEP_INDEX || step->number);
}

#endif /* CTFQ_PLACE_H */
