/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether a function that has a type also has code: one copy, with that prototype. */
#ifndef CTFQ_PRESENCE_H
#define CTFQ_PRESENCE_H

#include "target.h"

/*
 * Fails the reply if a probe would miss or mislead.  @module_named says that the
 * user chose the module.  Sets target->is_global.
 */
bool check_presence(struct target *target, u32 dict, bool module_named);

#endif /* CTFQ_PRESENCE_H */
