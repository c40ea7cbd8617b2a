/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A hash table from handles to pointers or small numbers. */
#ifndef CTFQ_BASE_MAP_H
#define CTFQ_BASE_MAP_H

#include "pool.h"

/* It starts as all zeros. */
struct map {
	struct map_slot *slots;
	size_t nr_slots;
	size_t count;
};

/* @key is not 0.  Returns 0 if it has not been set. */
uintptr_t map_get(const struct map *map, u64 key);
void map_set(struct map *map, u64 key, uintptr_t value);
void map_free(struct map *map);

#endif /* CTFQ_BASE_MAP_H */
