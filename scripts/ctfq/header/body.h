/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A struct or union in a generated header. */
#ifndef CTFQ_HEADER_BODY_H
#define CTFQ_HEADER_BODY_H

#include "node.h"

void write_struct(struct header *header, struct node *node);

#endif /* CTFQ_HEADER_BODY_H */
