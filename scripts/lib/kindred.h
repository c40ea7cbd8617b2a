/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Members that are likelier to be meant than one with a similar spelling. */
#ifndef CTFQ_LIB_KINDRED_H
#define CTFQ_LIB_KINDRED_H

#include "nearest.h"

/* Puts the best in @nearest's names, if there are any.  Returns 0 or -ENOMEM. */
int kindred_members(const struct ctfq *ctfq, u64 type, struct nearest *nearest);

#endif /* CTFQ_LIB_KINDRED_H */
