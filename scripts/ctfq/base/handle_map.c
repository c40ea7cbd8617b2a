// SPDX-License-Identifier: GPL-2.0-or-later
/* A hash table from handles to pointers or small numbers. */
#include "handle_map.h"

/* 2^64 divided by the golden ratio, which spreads neighbouring keys apart. */
#define MULTIPLIER 0x9e3779b97f4a7c15ULL

struct handle_map_slot {
	u64 key;
	uintptr_t value;
};

/* The key's slot, or the empty one where it would go. */
static struct handle_map_slot *slot_of(const struct handle_map *map, u64 key)
{
	size_t at = (key * MULTIPLIER >> 32) % map->nr_slots;

	while (map->slots[at].key && map->slots[at].key != key)
		at = (at + 1) % map->nr_slots;
	return &map->slots[at];
}

uintptr_t handle_map_get(const struct handle_map *map, u64 key)
{
	return map->count ? slot_of(map, key)->value : 0;
}

static void grow(struct handle_map *map)
{
	struct handle_map old = *map;

	map->nr_slots = old.nr_slots ? 4 * old.nr_slots : 1024;
	map->slots = must_have(calloc(map->nr_slots, sizeof(*map->slots)));
	for (size_t i = 0; i < old.nr_slots; i++)
		if (old.slots[i].key)
			*slot_of(map, old.slots[i].key) = old.slots[i];
	free(old.slots);
}

void handle_map_set(struct handle_map *map, u64 key, uintptr_t value)
{
	struct handle_map_slot *slot;

	if (2 * map->count >= map->nr_slots)
		grow(map);
	slot = slot_of(map, key);
	if (!slot->key)
		map->count++;
	*slot = (struct handle_map_slot){ key, value };
}

void handle_map_free(struct handle_map *map)
{
	free(map->slots);
	*map = (struct handle_map){};
}
