/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Completing a decoded dict, and refusing one with a cycle. */
#ifndef CTFQ_VALIDATE_H
#define CTFQ_VALIDATE_H

#include "opener.h"

int ctfq_validate(struct ctfq_opener *opener);

#endif /* CTFQ_VALIDATE_H */
