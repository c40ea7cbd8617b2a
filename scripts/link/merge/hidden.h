/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A name in a child dict hides the same name in its parent.  That is wrong if some of the child's
 * source files use the parent's definition.
 */
#ifndef CTFQ_LINK_HIDDEN_H
#define CTFQ_LINK_HIDDEN_H

#include "origins.h"

/* Copies each such definition into the child, so that queries see both.  Call merge_finish() first. */
void copy_hidden_definitions(struct known *known, struct origins *origins);

#endif /* CTFQ_LINK_HIDDEN_H */
