/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A hash table from handles to pointers or small numbers. */
#ifndef CTFQ_BASE_HANDLE_MAP_H
#define CTFQ_BASE_HANDLE_MAP_H

#include "pool.h"

/* It starts as all zeros. */
struct handle_map {
	struct handle_map_slot *slots;
	size_t nr_slots;
	size_t count;
};

/* @key is not 0.  Returns 0 if it has not been set. */
uintptr_t handle_map_get(const struct handle_map *map, u64 key);
void handle_map_set(struct handle_map *map, u64 key, uintptr_t value);
void handle_map_free(struct handle_map *map);

#endif /* CTFQ_BASE_HANDLE_MAP_H */
