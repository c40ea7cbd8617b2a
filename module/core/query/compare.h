/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether two definitions of a name are the same. */
#ifndef CTFQ_COMPARE_H
#define CTFQ_COMPARE_H

#include "core/dict/dict.h"

/* An entry of a dict, and its type. */
struct ctfq_match {
	const struct ctfq_dict *dict;
	u32 entry;
	u32 type;
};

int ctfq_compare(const struct ctfq_match *left, const struct ctfq_match *right, u32 pointers,
		 u32 *work, bool *alike);

#endif /* CTFQ_COMPARE_H */
