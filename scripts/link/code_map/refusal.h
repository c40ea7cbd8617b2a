/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where the kernel would refuse a kprobe event, by the tables that it consults. */
#ifndef CTFQ_LINK_CODE_MAP_REFUSAL_H
#define CTFQ_LINK_CODE_MAP_REFUSAL_H

#include <ctfq/code_map.h>

#include "image.h"

struct closed_range {
	u64 start;
	u64 end;
};

struct refusals {
	struct image *image;
	/* False for a separate debug file, which lacks the contents of the code and the tables. */
	bool are_known;
	/* The address of the last symbol in an x86 module's text, or 0. */
	u64 last_function;
	/* From an instruction's address to its enum libctfq_refusal. */
	struct map instructions;
	/* The code that the linker script sets apart from kprobes. */
	DECLARE_VECTOR(struct closed_range, closed);
};

void refusals_read(struct refusals *refusals, struct image *image);
void refusals_free(struct refusals *refusals);
/*
 * Returns why a kprobe at @address would be refused.  LIBCTFQ_REFUSED_NOTRACE is returned for any
 * notrace function, although only some kernel configurations refuse those.
 */
enum libctfq_refusal refusal_at(const struct refusals *refusals, u64 address);

#endif /* CTFQ_LINK_CODE_MAP_REFUSAL_H */
