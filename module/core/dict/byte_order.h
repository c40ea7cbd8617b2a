/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Integers whose typedef, such as __be16, fixes their byte order. */
#ifndef CTFQ_BYTE_ORDER_H
#define CTFQ_BYTE_ORDER_H

#include "dict.h"

bool ctfq_is_swapped(const struct ctfq_dict *dict, u32 id);

#endif /* CTFQ_BYTE_ORDER_H */
