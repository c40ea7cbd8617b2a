/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Giving the linker the types in a file's DWARF. */
#ifndef CTFQ_LINK_DEBUG_FILE_H
#define CTFQ_LINK_DEBUG_FILE_H

#include "linker.h"
#include "read/dwarf_units.h"

struct debug_file {
	const char *path;
	struct dwarf_file file;
	/* DWARF_ABSENT also if none of it describes C types. */
	enum dwarf_state state;
	struct dwarf_census census;
};

/*
 * Returns false after saying why this file must not be linked, by its DWARF or otherwise.
 * Either way, debug_file_close() follows.
 */
bool debug_file_open(struct debug_file *debug, const struct contents *contents, const char *path);
void debug_file_close(struct debug_file *debug);

/* For a file that is not DWARF_OPEN: says why, and what follows from that. */
void debug_file_explain(const struct debug_file *debug, const char *consequence);
/*
 * Returns false after saying why it cannot.  @names, unless NULL, gets the name of
 * each symbol, and of each type whose kind debug_file_notes_kind() accepts.
 */
bool debug_file_add(struct debug_file *debug, struct linker *linker, struct map *names);

/* The kinds that a source file defines and names itself. */
static inline bool debug_file_notes_kind(enum ctfq_kind kind)
{
	return kind == CTFQ_KIND_STRUCT || kind == CTFQ_KIND_UNION || kind == CTFQ_KIND_ENUM ||
	       kind == CTFQ_KIND_TYPEDEF;
}

#endif /* CTFQ_LINK_DEBUG_FILE_H */
