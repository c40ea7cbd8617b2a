/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Replacing a file all at once, or not at all. */
#ifndef CTFQ_LINK_OUTPUT_H
#define CTFQ_LINK_OUTPUT_H

#include "link/graph/buffer.h"

/* Returns false after saying why it cannot. */
bool output_replace(const char *path, const struct buffer *contents);

#endif /* CTFQ_LINK_OUTPUT_H */
