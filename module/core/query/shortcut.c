// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The query that tracers ask most, "[struct ]NAME{.MEMBER}" with one plain
 * answer in the kernel's own dict, parsed and hashed in one pass.  Anything
 * else, and every failure, is left to the full evaluation in find.c.
 */
#include "core/dict/index.h"
#include "core/dict/member.h"
#include "shortcut.h"

#define KEYWORD		"struct "
/* A longer chain needs the work limit. */
#define MAX_STEPS	8

/* It has at least eight bytes. */
struct text {
	const char *bytes;
	size_t length;
	size_t at;
};

/* The next eight bytes, with zeros past the end. */
static __always_inline u64 next_word(const struct text *text)
{
	size_t left = text->length - text->at;

	if (left >= 8)
		return get_unaligned_le64(text->bytes + text->at);
	/* In two shifts, because C does not define one by all 64 bits. */
	return get_unaligned_le64(text->bytes + text->length - 8) >> 8 >> (7 - left) * 8;
}

/* The kernel's memcmp() goes byte by byte.  The shifts drop the byte after the keyword. */
static __always_inline bool starts_with_keyword(const struct text *text)
{
	return get_unaligned_le64(text->bytes) << 8 == get_unaligned_le64(KEYWORD) << 8;
}

/*
 * Moves on to a dot, or any byte below that, and returns the name's ctfq_key_hash().
 * Its bytes need no check: it counts only if it matches a name that is an identifier.
 */
static __always_inline u64 take_name(struct text *text, struct ctfq_key *name)
{
	size_t start = text->at;
	u64 hash = 0, word, ends;

	for (;; text->at += 8) {
		word = next_word(text);
		ends = ctfq_bytes_below(word, '.' + 1);
		if (ends)
			break;
		hash = ctfq_hash_mix(hash, word);
	}
	text->at += __ffs64(ends) / 8;
	name->text = text->bytes + start;
	name->length = text->at - start;
	name->tail_mask = ctfq_bits_through_first(ends);
	name->tail = word & (name->tail_mask >> 8);
	return ctfq_hash_mix(hash, name->tail);
}

/* The ID of the plain struct that the text starts with, or 0. */
static __always_inline u32 take_type(const struct ctfq_dict *dict, struct text *text)
{
	const struct ctfq_index *index = &dict->index[CTFQ_TYPES];
	struct ctfq_chain chain;
	struct ctfq_key name;
	u64 hash;
	u32 id;

	if (starts_with_keyword(text))
		text->at = sizeof(KEYWORD) - 1;
	hash = take_name(text, &name);
	chain = ctfq_chain(index, hash, MAX_STEPS);
	if (!chain.link)
		return 0;
	prefetch(dict->strings + index->first_names[ctfq_index_bucket(index, hash)]);
	while (ctfq_chain_next(&chain, &id)) {
		const struct ctfq_type *type = &dict->types[id];

		/* The first that has the name is the only one, if it is plain. */
		if (likely(ctfq_key_is(&name, dict->strings + type->name)))
			return type->is_plain ? id : 0;
	}
	return 0;
}

static __always_inline void fill(struct ctfq_answer *answer, const struct ctfq_dict *dict,
				 const struct ctfq_item *item)
{
	ctfq_answer_type(answer, dict, item->type);
	answer->traits |= item->doubts;
	answer->bit_offset = item->value;
	answer->bit_size = item->bit_size;
	answer->dict = dict->id;
	answer->nr_hops = 0;
	answer->error = (struct ctfq_error){};
}

/* Takes ".MEMBER" of the struct or union that @leaf is. */
static __always_inline bool take_member(const struct ctfq_dict *dict, struct text *text, u32 *work,
					struct ctfq_item *leaf)
{
	struct ctfq_item member;
	struct ctfq_key name;

	if (text->bytes[text->at++] != '.')
		return false;
	take_name(text, &name);
	if (!name.length || ctfq_find_own_member(dict, leaf->type, &name, work, &member))
		return false;
	leaf->type = member.type;
	leaf->bit_size = member.bit_size;
	leaf->value += member.value;
	leaf->doubts |= member.doubts;
	return true;
}

/* Not inlined, so that the usual path, of one step, has the registers to itself. */
static noinline bool take_rest(const struct ctfq_dict *dict, struct text text, u32 work,
			       struct ctfq_item leaf, struct ctfq_answer *answer)
{
	while (text.at < text.length) {
		const struct ctfq_type *holder = ctfq_resolved(dict, leaf.type);

		leaf.type = ctfq_resolve(dict, leaf.type);
		if (!ctfq_has_members(holder) || holder->flags & CTFQ_WRAPPED ||
		    !take_member(dict, &text, &work, &leaf))
			return false;
	}
	fill(answer, dict, &leaf);
	return true;
}

/* Returns true with all of @answer filled, just as the full evaluation would. */
bool ctfq_shortcut(const struct ctfq_dict *dict, const struct ctfq_query_input *query,
		   struct ctfq_answer *answer)
{
	struct text text = { query->text, query->length };
	struct ctfq_item leaf = {};
	u32 work = 0;

	/* A child has no plain structs, so below an entry is its type's ID. */
	if (dict->first_type || text.length < 8 || text.length >= CTFQ_HASHED_BYTES)
		return false;
	leaf.type = take_type(dict, &text);
	if (!leaf.type)
		return false;
	if (text.at == text.length) {
		fill(answer, dict, &leaf);
		return true;
	}

	if (query->what != CTFQ_FIND_PATH || dict->has_odd_members ||
	    !take_member(dict, &text, &work, &leaf))
		return false;
	if (unlikely(text.at < text.length))
		return take_rest(dict, text, work, leaf, answer);
	fill(answer, dict, &leaf);
	return true;
}
