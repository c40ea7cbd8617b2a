// SPDX-License-Identifier: GPL-2.0-or-later
/* Building a dict's indexes. */
#include "build.h"
#include "indexing.h"
#include "core/dict/index.h"

/* @nr_entries is one past the last entry that has a name. */
static int allocate(struct ctfq_opener *opener, enum ctfq_space space, u32 nr_entries,
		    u32 nr_buckets)
{
	struct ctfq_index *index = &opener->dict->index[space];
	int err = ctfq_build_alloc(opener, ((u64)nr_buckets + nr_entries) * sizeof(u32),
				   &index->buckets);

	if (err)
		return err;
	index->nr_buckets = nr_buckets;
	index->next = index->buckets + nr_buckets;
	return ctfq_build_clear(index->buckets, nr_buckets * sizeof(u32));
}

static __always_inline int build(struct ctfq_opener *opener, enum ctfq_space space, u32 nr_entries,
				 u32 nr_buckets)
{
	struct ctfq_dict *dict = opener->dict;
	struct ctfq_index *index = &dict->index[space];
	int err = nr_entries ? allocate(opener, space, nr_entries, nr_buckets + 1) : 0;

	/* Backwards, so that a chain lists its entries in order. */
	for (u32 entry = nr_entries; entry-- && !err; err = ctfq_yield_at(entry)) {
		u32 bucket;
		u64 hash;

		if (!ctfq_entry_hash(dict, space, entry, &hash))
			continue;
		bucket = ctfq_index_bucket(index, hash);
		index->next[entry] = index->buckets[bucket];
		index->buckets[bucket] = (entry + 1) | (hash & CTFQ_LINK_HASH);
		index->nr_names++;
	}
	return err;
}

/* Types are asked for most, and are few: they get the emptiest table. */
int ctfq_index_build(struct ctfq_opener *opener)
{
	const struct ctfq_dict *dict = opener->dict;
	u32 nr_named = 0, end_of_named = 0;
	int err;

	/* ctfq-link stores the named types first, so most of its types need no link. */
	for (u32 i = 0; i < dict->nr_types; i++) {
		if (ctfq_is_named(&dict->types[i])) {
			nr_named++;
			end_of_named = i + 1;
		}
		if (ctfq_yield_at(i))
			return -EINTR;
	}
	err = build(opener, CTFQ_TYPES, end_of_named, 2 * nr_named);
	if (err)
		return err;
	err = build(opener, CTFQ_SYMBOLS, dict->nr_symbols, dict->nr_symbols / 4);
	if (err)
		return err;
	return build(opener, CTFQ_ENUMERATORS, dict->nr_enumerators, dict->nr_enumerators / 4);
}
