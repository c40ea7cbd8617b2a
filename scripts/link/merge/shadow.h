/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Keeping a child from hiding a definition that its own units share with the parent. */
#ifndef CTFQ_LINK_SHADOW_H
#define CTFQ_LINK_SHADOW_H

#include "known.h"

/* After all else.  Adds copies of the parent's nodes. */
void copy_shadowed(struct known *known);

#endif /* CTFQ_LINK_SHADOW_H */
