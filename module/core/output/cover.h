/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Listing the paths that cover one byte of a type. */
#ifndef CTFQ_COVER_H
#define CTFQ_COVER_H

#include "records.h"

enum ctfq_reason ctfq_list_covering(struct ctfq_records *records, const struct ctfq_dict *dict,
				    u32 type, u64 byte);

#endif /* CTFQ_COVER_H */
