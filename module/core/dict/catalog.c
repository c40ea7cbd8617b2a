// SPDX-License-Identifier: GPL-2.0-or-later
/* Adding dicts to a catalog and removing them, while readers look. */
#include "catalog.h"
#include "index.h"

/* With these, a full filter wrongly says "maybe" for one absent name in 300. */
#define BITS_PER_NAME	5
#define NAMES_PER_WORD	4

struct ctfq_dict *ctfq_catalog_next(const struct ctfq_catalog *catalog, u32 *slot)
{
	while (*slot < ctfq_catalog_slots(catalog)) {
		struct ctfq_dict *dict = READ_ONCE(catalog->slots[*slot]);

		++*slot;
		if (dict)
			return dict;
	}
	return NULL;
}

/* The filter's word for a name, which the hash's high half picks; its low half picks @bits. */
static u64 *filter_word(const struct ctfq_catalog *catalog, enum ctfq_space space, u64 hash,
			u64 *bits)
{
	u32 choices = (u32)hash ^ space;

	*bits = 0;
	for (int i = 0; i < BITS_PER_NAME; i++, choices /= 64)
		*bits |= BIT_ULL(choices % 64);
	return &catalog->filter[ctfq_hash_below(hash, catalog->filter_words)];
}

bool ctfq_catalog_may_have(const struct ctfq_catalog *catalog, enum ctfq_space space, u64 hash)
{
	u64 bits, *word = filter_word(catalog, space, hash, &bits);

	return (READ_ONCE(*word) & bits) == bits;
}

static u32 names_to_filter(const struct ctfq_catalog *catalog, const struct ctfq_dict *dict)
{
	if (!catalog || dict == catalog->main || dict == catalog->main->parent)
		return 0;
	return dict->index[CTFQ_TYPES].nr_names + dict->index[CTFQ_SYMBOLS].nr_names +
	       dict->index[CTFQ_ENUMERATORS].nr_names;
}

/* The catalog has room.  A fatal signal does not stop this: readers rely on every bit. */
static void append(struct ctfq_catalog *catalog, struct ctfq_dict *dict)
{
	u32 names = names_to_filter(catalog, dict);

	catalog->filter_room -= names;
	for (int space = 0; names && space < CTFQ_NR_SPACES; space++) {
		for (u32 entry = 0; entry < ctfq_nr_entries(dict, space); entry++) {
			u64 hash, bits, *word;

			ctfq_yield_at(entry);
			if (!ctfq_entry_hash(dict, space, entry, &hash))
				continue;
			word = filter_word(catalog, space, hash, &bits);
			WRITE_ONCE(*word, *word | bits);
		}
	}
	catalog->slots[catalog->nr_slots] = dict;
	/* A reader that sees the slot sees the dict. */
	smp_store_release(&catalog->nr_slots, catalog->nr_slots + 1);
}

/* Room for twice what is there, so that adding stays linear overall. */
static int grow(struct ctfq_catalog **result, const struct ctfq_dict *added, size_t *quota,
		bool account)
{
	const struct ctfq_catalog *old = *result;
	u64 names = names_to_filter(old, added), slots = 1, words, size;
	struct ctfq_catalog *catalog;
	struct ctfq_dict *dict;
	int err;

	if (old) {
		ctfq_catalog_for_each(old, dict) {
			names += names_to_filter(old, dict);
			slots++;
		}
	}
	slots = 2 * slots + 6;
	words = 2 * names / NAMES_PER_WORD + 1;
	size = ALIGN(sizeof(*catalog) + slots * sizeof(*catalog->slots), sizeof(u64));
	err = ctfq_memory_take(quota, size + words * sizeof(u64), account, &catalog);
	if (err)
		return err;

	*catalog = old ? *old : (struct ctfq_catalog){ .main = added };
	catalog->nr_slots = 0;
	catalog->max_slots = slots;
	catalog->filter = memset((u8 *)catalog + size, 0, words * sizeof(u64));
	catalog->filter_words = words;
	catalog->filter_room = min_t(u64, words * NAMES_PER_WORD, U32_MAX);
	if (old) {
		ctfq_catalog_for_each(old, dict)
			append(catalog, dict);
	}
	*result = catalog;
	return 0;
}

/**
 * ctfq_catalog_add() - Give a dict to a catalog
 * @catalog: NULL for a new one, whose main dict this is.  A full catalog is
 *	replaced by a larger copy; the caller passes the old one to
 *	ctfq_memory_free() once no reader can have it.
 * @dict: still the caller's after a failure
 * @quota: as for ctfq_memory_take()
 * @account: likewise
 *
 * Return: 0 or a negative errno.
 */
int ctfq_catalog_add(struct ctfq_catalog **catalog, struct ctfq_dict *dict, size_t *quota,
		     bool account)
{
	const struct ctfq_catalog *old = *catalog;

	if (!old || old->nr_slots == old->max_slots ||
	    old->filter_room < names_to_filter(old, dict)) {
		int err = grow(catalog, dict, quota, account);

		if (err)
			return err;
	}
	append(*catalog, dict);
	return 0;
}

/* Cannot fail.  The caller frees @dict once no reader can have it. */
void ctfq_catalog_remove(struct ctfq_catalog *catalog, const struct ctfq_dict *dict)
{
	for (u32 slot = 0; slot < catalog->nr_slots; slot++)
		if (catalog->slots[slot] == dict)
			WRITE_ONCE(catalog->slots[slot], NULL);
}

/* With its dicts. */
void ctfq_catalog_free(const struct ctfq_catalog *catalog)
{
	struct ctfq_dict *dict;

	if (!catalog)
		return;
	ctfq_catalog_for_each(catalog, dict) {
		ctfq_dict_free(dict);
		ctfq_yield();
	}
	ctfq_memory_free(catalog);
}
