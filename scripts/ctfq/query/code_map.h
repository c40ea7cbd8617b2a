/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Opens the code map: the file, made from a kernel's DWARF, that gives the source line, inlined
 * calls and parameters at each address.  It is the file of --map, or else the installed one.
 */
#ifndef CTFQ_QUERY_CODE_MAP_H
#define CTFQ_QUERY_CODE_MAP_H

#include <ctfq/code_map.h>

#include "source.h"

/* The file of --map, or NULL. */
extern const char *code_map_path;

/*
 * The map of the kernel that --file describes, or else of the running one.  Without --file, a
 * map that is named may be any kernel's, so call ctfq__map_check_running() before a probe.
 * It stays open until code_map_close().  Returns NULL with *@failure set, for the caller to free.
 */
struct ctfq_map *code_map_try(struct libctfq_failure **failure);
/* As code_map_try(), but records a failure with fail_setup(), for reply_end() to print. */
struct ctfq_map *code_map_get(void);
void code_map_close(void);

#endif /* CTFQ_QUERY_CODE_MAP_H */
