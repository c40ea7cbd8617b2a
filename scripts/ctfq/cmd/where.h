/* SPDX-License-Identifier: GPL-2.0-or-later */
/* ctfq where, and the output of code addresses that it shares with `sites` and `decode`. */
#ifndef CTFQ_CMD_WHERE_H
#define CTFQ_CMD_WHERE_H

#include <ctfq/code_map.h>

#include "ctfq/base/words.h"
#include "ctfq/output/frames.h"

void do_where(const struct arguments *arguments);

/* Returns "SYMBOL+OFFSET [MODULE]".  The next pool_drain() frees the string. */
const char *symbol_text(const char *symbol, u64 offset, const char *module);

void json_address(const struct libctfq_address *address);
/* Writes the JSON keys that say which kernel @map describes. */
void json_map(const struct ctfq_map *map);
/* Prints the source line and inlined calls of @where.  As text, each line starts with @indent. */
void show_where(const struct libctfq_where *where, const char *indent);

#endif /* CTFQ_CMD_WHERE_H */
