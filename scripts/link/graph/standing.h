/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How much a description of a symbol counts, and how a partial dict stores that. */
#ifndef CTFQ_LINK_STANDING_H
#define CTFQ_LINK_STANDING_H

#include "names.h"

enum standing {
	/* No symbol is this one: it was inlined, optimised out, overridden or never used. */
	ABSENT,
	UNDEFINED,
	LOCAL,
	WEAK,
	STRONG,
	NR_STANDINGS,
};

/* The name with its standing after it, as in "printk (undefined)".  A strong one stays as it is. */
u32 standing_attach(u32 name, enum standing standing);
/* The reverse: returns the name, and stores the standing. */
u32 standing_detach(const char *text, u8 *standing);

#endif /* CTFQ_LINK_STANDING_H */
