/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turning DWARF's entries for types into nodes. */
#ifndef CTFQ_LINK_DWARF_TYPE_H
#define CTFQ_LINK_DWARF_TYPE_H

#include "dwarf_reader.h"

/* Fills the pending nodes, and all that they lead to. */
void read_pending_types(struct dwarf_reader *reader);

#endif /* CTFQ_LINK_DWARF_TYPE_H */
