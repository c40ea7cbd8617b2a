/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finding the flags that an enum, a typedef or a glob of constants stands for. */
#ifndef CTFQ_QUERY_FLAG_NAMES_H
#define CTFQ_QUERY_FLAG_NAMES_H

#include "source.h"

/* A value has the flag if its bits under @mask are @bits. */
struct flag {
	const char *name;
	u64 bits;
	u64 mask;
	/* The CTFQ_DOUBT_* bits that say why the flag's value may be wrong. */
	u32 doubts;
	/* The name is a plain number, which is never joined to another with "|". */
	bool is_number;
	/* The number is one bit, and may well be a flag. */
	bool may_be_flag;
};

/*
 * The flags of one type or glob.  They last until pool_drain(), even if their module is unloaded.
 */
struct flag_names {
	/* The type as C, or the glob. */
	const char *title;
	/* All the bits that a value can have. */
	u64 mask;
	bool is_enum;
	/* Names with one value mean the same, so the first is enough. */
	bool has_aliases;
	/* An enum's values run 1, 2, 3, 4, 5, so they are more likely numbers than masks. */
	bool counts_up;
	/* In the order in which they are tried. */
	struct flag *flags;
	size_t count;
};

/*
 * @text is an enum, a typedef whose flags are #defines, such as gfp_t, or a glob of constants, such
 * as O_*.  With @numbers_bits, each name's value is the number of its bit.  On failure, records the
 * error with fail() and returns NULL.
 */
const struct flag_names *flag_names_find(const char *text, bool numbers_bits);
/* The same for the handle of such an enum or typedef. */
const struct flag_names *flag_names_of_type(u64 type, bool numbers_bits);

#endif /* CTFQ_QUERY_FLAG_NAMES_H */
