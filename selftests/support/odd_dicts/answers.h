/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Comparing the replies of two runs of `ctfq batch`. */
#ifndef TEST_ODD_ANSWERS_H
#define TEST_ODD_ANSWERS_H

#include "support/dict_writer/blob.h"

/* How a copy of some types, made by `ctfq export` or ctfq-link, may differ from the original. */
struct allowance {
	/* What the export said that it had lost, in JSON. */
	const char *losses;
	/*
	 * The copy is BTF, which cannot store ctfq's marks ("doubts") on answers that may be wrong.
	 */
	bool is_btf;
	/*
	 * The original gives one name to several things.  Merging can then make a name ambiguous,
	 * or complete a forward declaration that a member holds by value.
	 */
	bool names_clash;
	/* The copy may lack symbols: ctfq-link takes only types from an input's parent. */
	bool lacks_symbols;
	/* A full integer has a bit offset, which hides its name.  A copy has that in the members. */
	bool shifts_integers;
};

/*
 * Each text has one line for each question.  This function and the next describe the first
 * difference that is not allowed, or return NULL.
 */
const char *answers_differ(const char *questions, const char *original, const char *copy,
			   struct allowance allowance);
/* Compares whole replies, ignoring only the dict numbers in type handles. */
const char *replies_differ(const char *questions, const char *left, const char *right);

#endif /* TEST_ODD_ANSWERS_H */
