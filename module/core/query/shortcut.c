// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The query that tracers ask most, "[struct ]NAME{.MEMBER}" with one plain
 * answer in the kernel's own dict, parsed and hashed in one pass.  Anything
 * else, and every failure, is left to the full evaluation in find.c.
 */
#include "core/dict/index.h"
#include "core/dict/spelling.h"
#include "core/dict/walk.h"
#include "shortcut.h"

#define KEYWORD		"struct "
#define TOP_BITS	(CTFQ_EVERY_BYTE << 7)
/* A longer chain needs the work limit. */
#define MAX_STEPS	8

/*
 * Sets the top bit of each byte of an ASCII word that is from @low to @high: the
 * first sum carries into that bit from @low on, and the second only past @high.
 */
static __always_inline u64 bytes_between(u64 word, u8 low, u8 high)
{
	return (word + (0x80 - low) * CTFQ_EVERY_BYTE) & ~(word + (0x7f - high) * CTFQ_EVERY_BYTE);
}

/* The top bit of each byte that is not a letter, a digit or an underscore. */
static __always_inline u64 other_bytes(u64 word)
{
	u64 ascii = word & ~TOP_BITS;
	u64 lower_case = ascii | ('a' - 'A') * CTFQ_EVERY_BYTE;
	u64 inside = bytes_between(lower_case, 'a', 'z') |
		     bytes_between(ascii, '0', '9') | bytes_between(ascii, '_', '_');

	return (~inside | word) & TOP_BITS;
}

/* The eight bytes from @at, with zeros past the end.  The text has at least eight. */
static __always_inline u64 word_at(const struct ctfq_query_input *query, u32 at)
{
	u32 start = min_t(u32, at, query->length - 8);
	u32 half_shift = (at - start) * 8 / 2;

	/* In two halves, because C does not define a shift by all 64 bits. */
	return get_unaligned_le64(query->text + start) >> half_shift >> half_shift;
}

/* The kernel's memcmp() goes byte by byte.  The shifts drop the byte after the keyword. */
static __always_inline bool starts_with_keyword(const struct ctfq_query_input *query)
{
	return get_unaligned_le64(query->text) << 8 == get_unaligned_le64(KEYWORD) << 8;
}

/* Moves @at past a name, and gives its ctfq_key_hash(). */
static __always_inline bool take_name(const struct ctfq_query_input *query, u32 *at,
				      struct ctfq_key *name, u64 *hash)
{
	u64 word = word_at(query, *at), others;
	u32 start = *at;

	/* A digit, or no name at all. */
	if ((u8)word < 'A')
		return false;
	for (*hash = 0; !(others = other_bytes(word)); word = word_at(query, *at)) {
		*hash = ctfq_hash_mix(*hash, word);
		*at += 8;
	}
	*at += __ffs64(others) / 8;
	*name = (struct ctfq_key){ query->text + start, *at - start,
				   word & (ctfq_bits_through_first(others) >> 8) };
	*hash = ctfq_hash_mix(*hash, name->tail);
	return name->length;
}

/* The ID of the only type that has this name, or 0. */
static __always_inline u32 only_type(const struct ctfq_dict *dict, const struct ctfq_key *name,
				     u64 hash)
{
	const struct ctfq_index *index = &dict->index[CTFQ_TYPES];
	struct ctfq_chain chain = ctfq_chain(index, hash, MAX_STEPS);
	u32 entry, found = 0;

	if (chain.link)
		prefetch(ctfq_string(dict, index->first_names[ctfq_index_bucket(index, hash)]));
	while (ctfq_chain_next(&chain, &entry)) {
		if (!ctfq_key_is(name, ctfq_string(dict, dict->types[entry].name)))
			continue;
		/* One from inside a function gives way to a module's. */
		if (found || !(dict->types[entry].flags & CTFQ_ROOT))
			return 0;
		found = dict->first_type + entry;
	}
	return chain.link ? 0 : found;
}

static __always_inline bool is_sound_struct(const struct ctfq_type *type)
{
	return ctfq_has_members(type) && !(type->flags & CTFQ_WRAPPED);
}

/* Returns true with all of @answer filled, just as the full evaluation would. */
bool ctfq_shortcut(const struct ctfq_dict *dict, const struct ctfq_query_input *query,
		   struct ctfq_answer *answer)
{
	u32 at = 0, work = 0, doubts = 0;
	struct ctfq_item item;
	struct ctfq_key name;
	u64 hash, offset = 0;
	bool tagged;

	if (query->length < 8 || query->length >= CTFQ_HASHED_BYTES)
		return false;
	tagged = starts_with_keyword(query);
	if (tagged)
		at = sizeof(KEYWORD) - 1;
	if (!take_name(query, &at, &name, &hash) ||
	    (!tagged && name.length <= 8 && ctfq_keyword(&name)))
		return false;

	item.type = only_type(dict, &name, hash);
	item.bit_size = 0;
	if (!is_sound_struct(ctfq_type(dict, item.type)) ||
	    (tagged && ctfq_type(dict, item.type)->kind != CTFQ_KIND_STRUCT))
		return false;

	while (at < query->length) {
		u32 holder = ctfq_resolve(dict, item.type);

		if (query->what != CTFQ_FIND_PATH || query->text[at++] != '.' ||
		    !is_sound_struct(ctfq_type(dict, holder)) ||
		    !take_name(query, &at, &name, &hash) ||
		    ctfq_find_member(dict, holder, &name, &work, &item))
			return false;
		offset += item.value;
		doubts |= item.doubts;
	}

	*answer = (struct ctfq_answer){ .bit_offset = offset, .bit_size = item.bit_size,
					.dict = dict->id };
	ctfq_answer_type(answer, dict, item.type);
	answer->traits |= doubts;
	return true;
}
