/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A dict's names, hashed.  Adding a name compares nothing, so names that
 * collide cost no time at open; a query's work limit bounds a long chain.
 */
#ifndef CTFQ_INDEX_H
#define CTFQ_INDEX_H

#include "dict.h"

/*
 * A bucket, and each entry's next, is a link: the entry plus one, a few bits
 * of its hash, and whether another follows.  Most probes read nothing else.
 */
#define CTFQ_LINK_ENTRY	0x03ffffffU
#define CTFQ_LINK_HASH	0x7c000000U
#define CTFQ_LINK_MORE	0x80000000U

static inline u32 ctfq_index_bucket(const struct ctfq_index *index, u64 hash)
{
	return (hash >> 32) * index->nr_buckets >> 32;
}

static inline u32 ctfq_index_first(const struct ctfq_index *index, u64 hash)
{
	return index->nr_buckets ? index->buckets[ctfq_index_bucket(index, hash)] : 0;
}

static inline u32 ctfq_link_entry(u32 link)
{
	return (link & CTFQ_LINK_ENTRY) - 1;
}

static inline bool ctfq_link_may_match(u32 link, u64 hash)
{
	return !((link ^ hash) & CTFQ_LINK_HASH);
}

static inline u32 ctfq_index_next(const struct ctfq_index *index, u32 link)
{
	return link & CTFQ_LINK_MORE ? index->next[ctfq_link_entry(link)] : 0;
}

static inline u32 ctfq_nr_entries(const struct ctfq_dict *dict, enum ctfq_space space)
{
	return space == CTFQ_TYPES ? dict->nr_types :
	       space == CTFQ_SYMBOLS ? dict->nr_symbols : dict->nr_enumerators;
}

/* An entry's name, and its type: itself, the symbol's, or the enumerator's enum. */
static inline struct ctfq_symbol ctfq_entry(const struct ctfq_dict *dict, enum ctfq_space space,
					    u32 entry)
{
	if (space == CTFQ_TYPES)
		return (struct ctfq_symbol){ dict->types[entry].name, dict->first_type + entry };
	if (space == CTFQ_SYMBOLS)
		return dict->symbols[entry];
	return (struct ctfq_symbol){ dict->enumerators[entry].name, dict->enumerators[entry].type };
}

/* Nonzero for a basic type, which is found by this and not by its name. */
static inline u16 ctfq_type_spelling(const struct ctfq_type *type)
{
	return type->kind >= CTFQ_KIND_VOID && type->kind <= CTFQ_KIND_FLOAT ? type->spelling : 0;
}

bool ctfq_entry_hash(const struct ctfq_dict *dict, enum ctfq_space space, u32 entry, u64 *hash);

#endif /* CTFQ_INDEX_H */
