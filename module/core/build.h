/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The steps of opening a dict, and what the decoders share. */
#ifndef CTFQ_BUILD_H
#define CTFQ_BUILD_H

#include "open.h"

#define ctfq_damaged(opener, ...) ctfq_open_error(opener, -EBADMSG, __VA_ARGS__)

static inline u16 ctfq_get16(const u8 *at, bool big_endian)
{
	return big_endian ? get_unaligned_be16(at) : get_unaligned_le16(at);
}

static inline u32 ctfq_get32(const u8 *at, bool big_endian)
{
	return big_endian ? get_unaligned_be32(at) : get_unaligned_le32(at);
}

/* What a first pass found; the dict's own counts grow up to these. */
struct ctfq_census {
	u32 types;
	u32 members;
	u32 enumerators;
	u32 parameters;
	u32 symbols;
	u32 labels;
	bool parameter_names;
};

/* Each decoder fills opener->dict and moves @input past what it used. */
bool ctfq_is_ctf(const struct ctfq_bytes *input);
int ctfq_decode_ctf(struct ctfq_opener *opener, struct ctfq_bytes *input);
bool ctfq_is_btf(const struct ctfq_bytes *input);
int ctfq_decode_btf(struct ctfq_opener *opener, struct ctfq_bytes *input);

int ctfq_inflate(struct ctfq_opener *opener, struct ctfq_bytes *input, u32 size, u8 **body);

int ctfq_build_alloc(struct ctfq_opener *opener, u64 size, void *result);
int ctfq_build_adopt(struct ctfq_opener *opener, bool child);
int ctfq_build_arrays(struct ctfq_opener *opener, const struct ctfq_census *census,
		      enum ctfq_kind type_zero);
int ctfq_build_check_strings(struct ctfq_opener *opener, struct ctfq_bytes strings);
int ctfq_build_strings(struct ctfq_opener *opener, struct ctfq_bytes own,
		       struct ctfq_bytes external);
bool ctfq_build_integer(struct ctfq_type *type, u64 size, u32 bits, u32 bit_offset);

int ctfq_repair_array_order(struct ctfq_opener *opener, enum ctfq_array_order order);
int ctfq_repair_narrow_integers(struct ctfq_dict *dict);
int ctfq_verify(struct ctfq_opener *opener);
int ctfq_index_build(struct ctfq_opener *opener);

#endif /* CTFQ_BUILD_H */
