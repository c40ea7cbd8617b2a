// SPDX-License-Identifier: GPL-2.0-or-later
/* Building a dict's indexes. */
#include "build.h"
#include "indexing.h"
#include "core/dict/index.h"

static int allocate(struct ctfq_opener *opener, enum ctfq_space space, u32 nr_buckets)
{
	struct ctfq_index *index = &opener->dict->index[space];
	u32 cleared = space == CTFQ_TYPES ? 2 * nr_buckets : nr_buckets;
	u64 words = (u64)cleared + ctfq_nr_entries(opener->dict, space);
	int err = ctfq_build_alloc(opener, words * sizeof(u32), &index->buckets);

	if (err)
		return err;
	index->nr_buckets = nr_buckets;
	index->first_names = space == CTFQ_TYPES ? index->buckets + nr_buckets : NULL;
	index->next = index->buckets + cleared;
	for (u32 done = 0; done < cleared && !err; done += SZ_64K, err = ctfq_yield())
		memset(index->buckets + done, 0, min_t(u32, cleared - done, SZ_64K) * sizeof(u32));
	return err;
}

static __always_inline int build(struct ctfq_opener *opener, enum ctfq_space space, u32 nr_buckets)
{
	struct ctfq_dict *dict = opener->dict;
	struct ctfq_index *index = &dict->index[space];
	u32 entry = ctfq_nr_entries(dict, space);
	int err = entry ? allocate(opener, space, nr_buckets + 1) : 0;

	/* Backwards, so that a chain lists its entries in order. */
	while (entry-- && !err) {
		u32 *bucket;
		u64 hash;

		err = ctfq_yield_at(entry);
		if (!ctfq_entry_hash(dict, space, entry, &hash))
			continue;
		bucket = &index->buckets[ctfq_index_bucket(index, hash)];
		index->next[entry] = *bucket;
		*bucket = (entry + 1) | (hash & CTFQ_LINK_HASH) | (*bucket ? CTFQ_LINK_MORE : 0);
		index->nr_names++;
		if (space == CTFQ_TYPES)
			index->first_names[bucket - index->buckets] = dict->types[entry].name;
	}
	return err;
}

/* Types are asked for most, and are few: they get the emptiest table. */
int ctfq_index_build(struct ctfq_opener *opener)
{
	const struct ctfq_dict *dict = opener->dict;
	u32 nr_named = 0;
	int err;

	for (u32 i = 0; i < dict->nr_types; i++) {
		nr_named += ctfq_is_named(&dict->types[i]);
		if (ctfq_yield_at(i))
			return -EINTR;
	}
	err = build(opener, CTFQ_TYPES, 2 * nr_named);
	if (err)
		return err;
	err = build(opener, CTFQ_SYMBOLS, dict->nr_symbols / 2);
	if (err)
		return err;
	return build(opener, CTFQ_ENUMERATORS, dict->nr_enumerators / 2);
}
