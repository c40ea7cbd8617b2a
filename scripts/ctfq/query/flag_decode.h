/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turning a number into the names of its flags. */
#ifndef CTFQ_QUERY_FLAG_DECODE_H
#define CTFQ_QUERY_FLAG_DECODE_H

#include "flag_names.h"

struct decoded_flags {
	/* Several readings of the same bits share one entry, as in "A/B" or "A/(B|C)". */
	const char *names[64];
	size_t count;
	/* The union of those flags' doubts. */
	u32 doubts;
	/* The bits that no name stands for. */
	u64 rest;
};

/* flags_decode() and flags_text() make no queries. */
void flags_decode(const struct flag_names *names, u64 value, struct decoded_flags *decoded);
/* Returns text such as "O_WRONLY|O_CREAT|0x4", which lasts until pool_drain(). */
const char *flags_text(const struct decoded_flags *decoded);

#endif /* CTFQ_QUERY_FLAG_DECODE_H */
