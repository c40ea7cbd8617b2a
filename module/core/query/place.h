/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The current position in a path, and advancing it.  A step has three parts: enter the pointer or
 * array, replace a forward by its definition, and select a member or element.
 */
#ifndef CTFQ_PLACE_H
#define CTFQ_PLACE_H

#include "core/dict/member.h"
#include "parse.h"

struct ctfq_place {
	/* It or its parent holds @type.  A forward's definition is sought in this module first. */
	const struct ctfq_dict *dict;
	const struct ctfq_dict *root;	/* What @dict was at the path's first name. */
	/*
	 * Whether @dict stays as it is when a member of one of its parent's structs is
	 * selected.  It does among source files, where a shared struct points to each
	 * file's own types.  A member of one of the kernel's structs is always the kernel's.
	 */
	bool keeps_dict;
	u32 type;
	u32 bit_size;
	/* From where the last pointer points, or from the start of the root. */
	u64 bit_offset;
	/* The CTFQ_DOUBT_* bits of all the steps so far: reasons why the result may be wrong. */
	u32 doubts;
	/* An array subscripted since the last member may have lost dimensions in the data. */
	bool flattened;
	/* After a step has failed, the enum ctfq_reason for it. */
	u8 reason;
};

int ctfq_place_enter(struct ctfq_place *place, const struct ctfq_step *step, bool *hopped);
int ctfq_place_select(struct ctfq_place *place, const struct ctfq_step *step, u32 *work);
int ctfq_place_look_up_index(struct ctfq_place *place, struct ctfq_step *step,
			     const struct ctfq_scope *scope, u32 *work);
void ctfq_place_name_tag(const struct ctfq_place *place, struct ctfq_name *name);
int ctfq_place_define(struct ctfq_place *place, const struct ctfq_scope *scope,
		      struct ctfq_search *search);

/* Whether a forward must be replaced before @step selects.  Element 0 needs no size. */
static inline bool ctfq_place_needs_definition(const struct ctfq_place *place,
					       const struct ctfq_step *step)
{
	return ctfq_is_forward(place->dict, place->type) &&
	       (step->kind != CTFQ_STEP_INDEX || step->number);
}

/* Goes to a member of the place's struct or union, which is @id once resolved. */
static __always_inline int ctfq_place_select_member(struct ctfq_place *place, u32 id,
						    const struct ctfq_key *name, u32 *work)
{
	const struct ctfq_dict *owner = ctfq_owner(place->dict, id);
	struct ctfq_item item, nested __uninitialized;
	int err = ctfq_find_own_member(owner, id, ctfq_type(place->dict, id), name, work, &item);

	/* Use a second item here, so that @item need not leave registers. */
	if (unlikely(err == -ENOENT)) {
		err = ctfq_find_nested_member(owner, id, name, work, &nested);
		item = nested;
	}
	if (unlikely(err))
		return err;
	if (!place->keeps_dict)
		place->dict = owner;
	place->type = item.type;
	place->bit_offset += item.value;
	place->bit_size = item.bit_size;
	/* A member follows only an array's last subscript, so no dimension was lost. */
	place->doubts = (place->doubts & ~CTFQ_DOUBT_FLATTENED) | item.doubts;
	place->flattened = false;
	return 0;
}

#endif /* CTFQ_PLACE_H */
