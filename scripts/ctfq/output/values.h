/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How every command writes a size, a value, a place and a handle. */
#ifndef CTFQ_OUTPUT_VALUES_H
#define CTFQ_OUTPUT_VALUES_H

#include "reply.h"

const char *size_text(u32 traits, u64 size);
const char *value_text(u32 traits, u64 value);
const char *place_text(u64 bit_offset, u32 bit_size);
void json_size(u32 traits, u64 size);
void json_alignment(u32 alignment);
void json_handle(const char *key, u64 type);

#endif /* CTFQ_OUTPUT_VALUES_H */
