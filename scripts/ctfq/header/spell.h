/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How a generated header refers to a type. */
#ifndef CTFQ_HEADER_SPELL_H
#define CTFQ_HEADER_SPELL_H

#include "node.h"

bool enum_fits(struct node *node);
const char *integer_spelling(u64 size, bool is_signed);
void write_declaration(struct header *header, struct node *node, const char *name);
u32 alignment_of(struct header *header, struct node *node);

#endif /* CTFQ_HEADER_SPELL_H */
