/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Allocating within a quota, and letting others run during long loops. */
#ifndef CTFQ_MEMORY_H
#define CTFQ_MEMORY_H

#include "platform.h"

/* ctfq_yield() once in a while, for a loop whose turns are short. */
static inline int ctfq_yield_at(u32 turn)
{
	return unlikely(turn % 4096 == 4095) ? ctfq_yield() : 0;
}

/*
 * Stores uncleared memory in the pointer at @result, and takes its size from
 * @quota.  With @account, the caller's cgroup is charged.
 */
static inline int ctfq_memory_take(size_t *quota, u64 size, bool account, void *result)
{
	void *memory;

	if (size > *quota)
		return -EDQUOT;
	memory = ctfq_memory_alloc(size ?: 1, account);
	if (!memory)
		return -ENOMEM;
	*quota -= size;
	memcpy(result, &memory, sizeof(memory));
	return 0;
}

#endif /* CTFQ_MEMORY_H */
