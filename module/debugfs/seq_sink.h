/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Printing straight into a seq_file's buffer. */
#ifndef CTFQ_SEQ_SINK_H
#define CTFQ_SEQ_SINK_H

#include <linux/seq_file.h>

#include "core/output/sink.h"

static inline struct ctfq_sink ctfq_seq_sink(struct seq_file *file)
{
	char *start;
	size_t size = seq_get_buf(file, &start);

	return (struct ctfq_sink){ .buffer = ctfq_kernel_buffer(start, size), .may_sleep = true };
}

/* What did not fit makes seq_file call again, with an empty or a larger buffer. */
static inline int ctfq_seq_commit(struct seq_file *file, const struct ctfq_sink *sink)
{
	if (sink->error == -EOVERFLOW) {
		seq_puts(file, "/* too large to print */\n");
		return 0;
	}
	if (sink->error)
		return sink->error;
	seq_commit(file, sink->length < sink->buffer.size ? (int)sink->length : -1);
	return ctfq_yield();
}

#endif /* CTFQ_SEQ_SINK_H */
