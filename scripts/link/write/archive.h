/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Storing named dicts as one CTF archive. */
#ifndef CTFQ_LINK_ARCHIVE_H
#define CTFQ_LINK_ARCHIVE_H

#include "link/graph/buffer.h"

struct ctfa_member {
	u32 name;
	/* Among the archive's dicts. */
	size_t offset;
};

/* All zeros is an empty one. */
struct ctfa {
	DECLARE_VECTOR(struct ctfa_member, members);
	struct buffer dicts;
};

/* No two members have one @name. */
void ctfa_add(struct ctfa *archive, u32 name, const struct buffer *dict);
void ctfa_write(struct ctfa *archive, u8 pointer_size, struct buffer *out);
void ctfa_free(struct ctfa *archive);

#endif /* CTFQ_LINK_ARCHIVE_H */
