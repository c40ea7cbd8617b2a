/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A value that a probe can reach, in the fetch syntax of kprobe_events. */
#ifndef CTFQ_PROBE_FETCH_H
#define CTFQ_PROBE_FETCH_H

#include "abi.h"

enum style { BY_TYPE, IN_HEX, AS_STRING, AS_USER_STRING };

/* An object in memory at @base plus @offset or, if @base is NULL, in registers from @offset. */
struct object {
	/* What fetches an address; or "@NAME" for a variable's. */
	const char *base;
	u64 offset;
	/* The one register that it is in, such as $retval, if that is no argument's. */
	const char *special;
	u32 dereferences;
	/* The user's text, for messages. */
	const char *expression;
};

/* A part of an object. */
struct leaf {
	u64 type;
	u64 bit_offset;
	u32 bit_size;
};

/* Each may fail the reply. */
void object_at_place(struct object *object, const struct place *place);
/* Goes to the object that the pointer at @bit points to. */
void object_follow(struct object *object, u64 bit);
const char *fetch_leaf(struct object *object, const struct leaf *leaf, enum style style);
const char *fetch_refuse(const struct object *object, const char *why);

#endif /* CTFQ_PROBE_FETCH_H */
