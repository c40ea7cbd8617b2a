/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Inflating a dict's body. */
#ifndef CTFQ_INFLATE_H
#define CTFQ_INFLATE_H

#include "opener.h"

int ctfq_inflate(struct ctfq_opener *opener, struct ctfq_bytes *input, u32 size, u8 **body);

#endif /* CTFQ_INFLATE_H */
