/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether a function that has a type also has code: one copy, with that prototype. */
#ifndef CTFQ_PRESENCE_H
#define CTFQ_PRESENCE_H

#include "ctfq/query/type.h"

/* @module is NULL for the kernel.  Fails the reply if a probe would miss or mislead. */
bool check_presence(const char *function, const char *module, u32 dict);

#endif /* CTFQ_PRESENCE_H */
