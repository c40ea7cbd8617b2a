/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Undoing producers' habits that would give wrong answers. */
#ifndef CTFQ_REPAIR_H
#define CTFQ_REPAIR_H

#include "opener.h"

int ctfq_repair_array_order(struct ctfq_opener *opener, enum ctfq_array_order order);
int ctfq_repair_basic_types(struct ctfq_dict *dict);
int ctfq_repair_narrow_integers(struct ctfq_dict *dict);

#endif /* CTFQ_REPAIR_H */
