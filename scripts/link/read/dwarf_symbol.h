/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The functions and variables that DWARF describes at file scope. */
#ifndef CTFQ_LINK_DWARF_SYMBOL_H
#define CTFQ_LINK_DWARF_SYMBOL_H

#include "dwarf_reader.h"

/* @attributes are those of @die. */
void read_function(struct dwarf_reader *reader, Dwarf_Die *die, struct attributes *attributes);
void read_variable(struct dwarf_reader *reader, Dwarf_Die *die, struct attributes *attributes);

#endif /* CTFQ_LINK_DWARF_SYMBOL_H */
