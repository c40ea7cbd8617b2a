/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Following a path's pointers through the running kernel's memory. */
#ifndef CTFQ_LIVE_PATH_H
#define CTFQ_LIVE_PATH_H

#include "memory.h"
#include "variable.h"

/*
 * Sets @address to the leaf's, or fails the reply.  @cpu chooses the copy of all
 * that is per-CPU on the way, and must be NULL exactly if nothing is.
 */
bool path_address(const struct memory *memory, const struct libctfq_answer *path,
		  const struct variable *variable, const u64 *cpu, u64 *address);

#endif /* CTFQ_LIVE_PATH_H */
