/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Completing a decoded dict, and refusing one with a cycle. */
#ifndef CTFQ_SETTLE_H
#define CTFQ_SETTLE_H

#include "opener.h"

int ctfq_settle(struct ctfq_opener *opener);

#endif /* CTFQ_SETTLE_H */
