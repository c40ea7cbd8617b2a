/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Answering a line of text with text. */
#ifndef CTFQ_REPLY_H
#define CTFQ_REPLY_H

#include "core/dict/scope.h"
#include "core/output/sink.h"

int ctfq_reply_to_line(struct ctfq_sink *sink, const struct ctfq_view *view, const char *line,
		       struct ctfq_hop hops[CTFQ_MAX_HOPS]);

#endif /* CTFQ_REPLY_H */
