/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Hashing and comparing names, a word at a time. */
#ifndef CTFQ_KEY_H
#define CTFQ_KEY_H

#include "platform.h"

/* Only this much of a name is hashed, which keeps opening a dict linear. */
#define CTFQ_HASHED_BYTES	256
#define CTFQ_EVERY_BYTE		0x0101010101010101ULL
#define CTFQ_TOP_BITS		0x8080808080808080ULL

/* A name in a query, where it does not end in a NUL. */
struct ctfq_key {
	const char *text;
	u32 length;
	/* The bytes after the last whole word. */
	u64 tail;
	/* Covers those bytes and the next, where a dict's name has its NUL. */
	u64 tail_mask;
};

/*
 * Sets the top bit of each byte of a little-endian word that is below @limit, an ASCII
 * character.  Bytes after the first of them may be marked wrongly, but none is missed.
 */
static inline u64 ctfq_bytes_below(u64 word, u8 limit)
{
	return (word - limit * CTFQ_EVERY_BYTE) & ~word & CTFQ_TOP_BITS;
}

static inline u64 ctfq_zero_bytes(u64 word)
{
	return ctfq_bytes_below(word, 1);
}

/*
 * Sets the top bit of each byte of an ASCII word that is from @low to @high: the
 * first sum carries into that bit from @low on, and the second only past @high.
 */
static __always_inline u64 ctfq_bytes_between(u64 word, u8 low, u8 high)
{
	return (word + (0x80 - low) * CTFQ_EVERY_BYTE) ^ (word + (0x7f - high) * CTFQ_EVERY_BYTE);
}

/* The top bit of each byte that is not an ASCII letter, a digit or an underscore. */
static __always_inline u64 ctfq_odd_bytes(u64 word)
{
	u64 ascii = word & ~CTFQ_TOP_BITS;
	u64 lower_case = ascii | ('a' - 'A') * CTFQ_EVERY_BYTE;
	u64 inside = ctfq_bytes_between(lower_case, 'a', 'z') |
		     ctfq_bytes_between(ascii, '0', '9') | ctfq_bytes_between(ascii, '_', '_');

	return (~inside | word) & CTFQ_TOP_BITS;
}

/* Bits from the lowest up to the lowest one that is set in @marks; all if none is. */
static inline u64 ctfq_bits_through_first(u64 marks)
{
	return marks ^ (marks - 1);
}

/* Clears the bytes after the first zero.  @zeros is from ctfq_zero_bytes(). */
static inline u64 ctfq_until_zero(u64 word, u64 zeros)
{
	return word & ctfq_bits_through_first(zeros);
}

static inline u64 ctfq_hash_mix(u64 hash, u64 word)
{
	hash = (hash ^ word) * 0x9e3779b97f4a7c15ULL;
	return hash ^ hash >> 32;
}

/* A number below @limit from the hash's high half, without a division. */
static inline u32 ctfq_hash_below(u64 hash, u32 limit)
{
	return ((hash >> 32) * limit) >> 32;
}

/* @name must be in a dict's strings, which can be read past their end. */
static inline u64 ctfq_name_hash(const char *name)
{
	u64 hash = 0;

	for (int at = 0; at < CTFQ_HASHED_BYTES; at += 8) {
		u64 word = get_unaligned_le64(name + at), zeros = ctfq_zero_bytes(word);

		if (zeros)
			return ctfq_hash_mix(hash, ctfq_until_zero(word, zeros));
		hash = ctfq_hash_mix(hash, word);
	}
	return hash;
}

/*
 * Whether @name, in a dict's strings, is an identifier or keyword of ASCII; or is empty.
 * One that is too long to be hashed whole is not.
 */
static __always_inline bool ctfq_name_is_word(const char *name)
{
	for (int at = 0; at < CTFQ_HASHED_BYTES; at += 8) {
		u64 odd = ctfq_odd_bytes(get_unaligned_le64(name + at));

		if (odd)
			return !name[at + __ffs64(odd) / 8] && (*name < '0' || *name > '9');
	}
	return false;
}

/* A byte that tells most members of a struct apart; 0 for an unnamed one. */
static inline u8 ctfq_name_hint(const char *name)
{
	u64 word = get_unaligned_le64(name);

	return ctfq_hash_mix(0, ctfq_until_zero(word, ctfq_zero_bytes(word))) >> 56;
}

/* The last @count bytes of a text, 1 to 7, in a word.  Reads nothing outside the text. */
static inline u64 ctfq_last_bytes(const u8 *text, u32 length, u32 count)
{
	u32 middle = count / 2, last = count - 1;

	if (length > 8)
		return get_unaligned_le64(text + length - 8) >> ((8 - count) * 8);
	/* The text is no longer than that.  Reads that overlap cover it without a loop. */
	if (count >= 4)
		return get_unaligned_le32(text) |
		       ((u64)get_unaligned_le32(text + count - 4) << ((count - 4) * 8));
	return text[0] | (text[middle] << (middle * 8)) | (text[last] << (last * 8));
}

static inline void ctfq_key_init(struct ctfq_key *key, const char *text, u32 length)
{
	key->text = text;
	key->length = length;
	key->tail = length % 8 ? ctfq_last_bytes((const u8 *)text, length, length % 8) : 0;
	key->tail_mask = ~0ULL >> (7 - length % 8) * 8;
}

static inline u64 ctfq_key_head(const struct ctfq_key *key)
{
	return key->length >= 8 ? get_unaligned_le64(key->text) : key->tail;
}

static inline u8 ctfq_key_hint(const struct ctfq_key *key)
{
	return ctfq_hash_mix(0, ctfq_key_head(key)) >> 56;
}

static inline u64 ctfq_key_hash(const struct ctfq_key *key)
{
	u32 whole = min_t(u32, key->length & ~7, CTFQ_HASHED_BYTES);
	u64 hash = 0;

	for (u32 at = 0; at < whole; at += 8)
		hash = ctfq_hash_mix(hash, get_unaligned_le64(key->text + at));
	return whole < CTFQ_HASHED_BYTES ? ctfq_hash_mix(hash, key->tail) : hash;
}

/* @name is in a dict's strings.  A key holds no NUL, so no word past @name's last is read. */
static inline bool ctfq_key_is(const struct ctfq_key *key, const char *name)
{
	size_t at = 0;

	for (; at + 8 <= key->length; at += 8)
		if (get_unaligned_le64(key->text + at) != get_unaligned_le64(name + at))
			return false;
	return (get_unaligned_le64(name + at) & key->tail_mask) == key->tail;
}

#endif /* CTFQ_KEY_H */
