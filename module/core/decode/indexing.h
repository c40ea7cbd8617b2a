/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Hashing a validated dict's names. */
#ifndef CTFQ_INDEXING_H
#define CTFQ_INDEXING_H

#include "opener.h"

int ctfq_index_build(struct ctfq_opener *opener);

#endif /* CTFQ_INDEXING_H */
