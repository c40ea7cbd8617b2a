/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Hashing and comparing names, a word at a time. */
#ifndef CTFQ_KEY_H
#define CTFQ_KEY_H

#include "platform.h"

/* Only this much of a name is hashed, which keeps opening a dict linear. */
#define CTFQ_HASHED_BYTES	256
#define CTFQ_EVERY_BYTE		0x0101010101010101ULL

/* A name in a query, where it does not end in a NUL. */
struct ctfq_key {
	const char *text;
	u32 length;
	/* The bytes after the last whole word. */
	u64 tail;
};

/* The lowest bit set is the top bit of the first zero byte. */
static inline u64 ctfq_zero_bytes(u64 word)
{
	return (word - CTFQ_EVERY_BYTE) & ~word & CTFQ_EVERY_BYTE << 7;
}

static inline u64 ctfq_until_zero(u64 word, u64 zeros)
{
	return word & (zeros ^ (zeros - 1));
}

static inline u64 ctfq_hash_mix(u64 hash, u64 word)
{
	hash = (hash ^ word) * 0x9e3779b97f4a7c15ULL;
	return hash ^ hash >> 32;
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

/* A byte that tells most members of a struct apart; 0 for an unnamed one. */
static inline u8 ctfq_name_hint(const char *name)
{
	u64 word = get_unaligned_le64(name);

	return ctfq_hash_mix(0, ctfq_until_zero(word, ctfq_zero_bytes(word))) >> 56;
}

static inline void ctfq_key_init(struct ctfq_key *key, const char *text, u32 length)
{
	const u8 *bytes = (const u8 *)text;
	u32 rest = length % 8;

	key->text = text;
	key->length = length;
	if (!rest)
		key->tail = 0;
	else if (length > 8)
		key->tail = get_unaligned_le64(text + length - 8) >> (64 - rest * 8);
	else if (length >= 4)
		key->tail = get_unaligned_le32(text) |
			    (u64)get_unaligned_le32(text + rest - 4) << (rest - 4) * 8;
	else
		key->tail = bytes[0] | bytes[rest / 2] << rest / 2 * 8 |
			    bytes[rest - 1] << (rest - 1) * 8;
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

/* A key holds no NUL, so this stops at the word in which @name ends. */
static inline bool ctfq_key_is(const struct ctfq_key *key, const char *name)
{
	u32 whole = key->length & ~7;

	for (u32 at = 0; at < whole; at += 8)
		if (get_unaligned_le64(key->text + at) != get_unaligned_le64(name + at))
			return false;
	return !((get_unaligned_le64(name + whole) ^ key->tail) << (56 - key->length % 8 * 8));
}

#endif /* CTFQ_KEY_H */
