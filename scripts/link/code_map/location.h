/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where a parameter is at one point of the code, from its DWARF. */
#ifndef CTFQ_LINK_CODE_MAP_LOCATION_H
#define CTFQ_LINK_CODE_MAP_LOCATION_H

#include <ctfq/code_map.h>

#include "attributes.h"
#include "core/decode/opener.h"
#include "encode.h"

#define WORD 8

/* Part of a value.  As struct libctfq_piece, but an address is as the ELF file has it. */
struct piece {
	enum libctfq_piece_kind kind;
	u64 size;
	/* The register's number, or the address. */
	u64 start;
	u32 nr_loads;
	s64 loads[MAP_MAX_LOADS];
	s64 addend;
};

/* A parameter without pieces has no known location. */
struct location {
	u32 nr_pieces;
	struct piece pieces[MAP_MAX_PIECES];
};

/* gcc numbers the states that a program has between two instructions, and calls them views. */
struct point {
	u64 address;
	u64 view;
};

/* What a unit's location expressions refer to. */
struct location_context {
	/* The function whose frame base DW_OP_fbreg refers to. */
	Dwarf_Die *function;
	/* NULL if the file has no call frame information. */
	Dwarf_CFI *frames;
	/* .debug_loc and .debug_loclists, in which gcc puts the views. */
	struct ctfq_bytes lists[2];
};

/* The expression that holds at @point, if the parameter has one.  Returns its length, or 0. */
size_t location_expression(const struct location_context *context, Dwarf_Die *parameter,
			   struct point point, Dwarf_Op **operations);
/* Fills @location with where @parameter is at @point.  @size is that of the parameter's type. */
void location_read(const struct location_context *context, Dwarf_Die *parameter, u64 size,
		   struct point point, struct location *location);
/* Returns false unless the variable has one fixed address. */
bool location_of_static(Dwarf_Die *variable, u64 *address);
void put_location(struct buffer *out, const struct location *location);

static inline bool piece_is_register(const struct piece *piece)
{
	return piece->kind == LIBCTFQ_PIECE_REGISTER && !piece->nr_loads && !piece->addend;
}

#endif /* CTFQ_LINK_CODE_MAP_LOCATION_H */
