/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Storing a merged graph as a GNU v3 dict. */
#ifndef CTFQ_LINK_WRITER_H
#define CTFQ_LINK_WRITER_H

#include "symbols.h"

struct writer_options {
	/* NULL unless the dict is a child. */
	const struct parent *parent;
	bool big_endian;
	bool compress;
};

/* Appends the dict to @out.  Returns false after saying why it cannot. */
bool write_dict(struct buffer *out, const struct graph *graph, const struct symbols *symbols,
		const struct writer_options *options);

#endif /* CTFQ_LINK_WRITER_H */
