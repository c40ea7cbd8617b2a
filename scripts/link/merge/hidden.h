/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Keeping a child from hiding a definition that its own units share with the parent. */
#ifndef CTFQ_LINK_HIDDEN_H
#define CTFQ_LINK_HIDDEN_H

#include "known.h"

/* Copies into the child each of the parent's definitions that it would hide.  Call it last. */
void copy_hidden_definitions(struct known *known);

#endif /* CTFQ_LINK_HIDDEN_H */
