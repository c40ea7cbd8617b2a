/* SPDX-License-Identifier: GPL-2.0-or-later */
/* All the bytes of a file. */
#ifndef CTFQ_CONTENTS_H
#define CTFQ_CONTENTS_H

#include "core/decode/open.h"

/* The bytes are private: writing to them does not change the file. */
struct contents {
	struct ctfq_bytes bytes;
	bool mapped;
};

/* Returns 0 or a negative errno; EOVERFLOW for a stream that is longer than any dict. */
int contents_read(struct contents *contents, const char *path);
void contents_free(struct contents *contents);

#endif /* CTFQ_CONTENTS_H */
