/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How every command writes a source line, and a chain of inlined calls. */
#ifndef CTFQ_OUTPUT_FRAMES_H
#define CTFQ_OUTPUT_FRAMES_H

#include <ctfq/code_map.h>

#include "reply.h"

/* These format FILE:LINE.  Pass NULL for an unknown @file, and 0 for an unknown @line. */
const char *source_text(const char *file, u32 line);
void json_source(const char *file, u32 line);
/* Writes the JSON key "frames" or, as text, a line for each frame that starts with @indent. */
void show_frames(const struct libctfq_where *where, const char *indent);

#endif /* CTFQ_OUTPUT_FRAMES_H */
