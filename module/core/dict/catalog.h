/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Dicts that are searched together: the kernel and its modules, or what one
 * container held.  One writer may add and remove dicts while readers look.
 */
#ifndef CTFQ_CATALOG_H
#define CTFQ_CATALOG_H

#include "dict.h"

struct ctfq_catalog {
	/* Searched first, and then its parent.  Has the first slot. */
	const struct ctfq_dict *main;
	/* The other dicts are of source files, not modules: main does not hide their names. */
	bool peers;
	/* The scope that stands for the whole; 0 in the kernel's. */
	u32 id;
	/* The catalog that the same open file had loaded before this one. */
	const struct ctfq_catalog *next;

	/*
	 * A Bloom filter of the others' names, so that a miss does not visit
	 * each of them.  Bits are never cleared.
	 */
	u64 *filter;
	u32 filter_words;
	u32 filter_room;

	/* Slots are filled in order, and emptied in any. */
	u32 nr_slots;
	u32 max_slots;
	struct ctfq_dict *slots[];
};

static inline u32 ctfq_catalog_slots(const struct ctfq_catalog *catalog)
{
	/* Pairs with the release in ctfq_catalog_add(). */
	return smp_load_acquire(&catalog->nr_slots);
}

#define ctfq_catalog_for_each(catalog, dict) \
	for (u32 slot_ = 0; ((dict) = ctfq_catalog_next(catalog, &slot_));)

struct ctfq_dict *ctfq_catalog_next(const struct ctfq_catalog *catalog, u32 *slot);

int ctfq_catalog_add(struct ctfq_catalog **catalog, struct ctfq_dict *dict, size_t *quota,
		     bool account);
void ctfq_catalog_remove(struct ctfq_catalog *catalog, const struct ctfq_dict *dict);
void ctfq_catalog_free(const struct ctfq_catalog *catalog);
bool ctfq_catalog_may_have(const struct ctfq_catalog *catalog, enum ctfq_space space, u64 hash);

#endif /* CTFQ_CATALOG_H */
