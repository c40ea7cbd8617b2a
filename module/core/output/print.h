/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Types and values as text.  A failure is left in the sink. */
#ifndef CTFQ_PRINT_H
#define CTFQ_PRINT_H

#include "sink.h"

void ctfq_print_declaration(struct ctfq_sink *sink, const struct ctfq_dict *dict, u32 type,
			    const char *name, u32 column);
void ctfq_print_layout(struct ctfq_sink *sink, const struct ctfq_dict *dict, u32 type, u32 doubts);
void ctfq_print_value(struct ctfq_sink *sink, const struct ctfq_dict *dict,
		      const struct ctfq_item *value, const struct ctfq_buffer *data, bool multiline);

static inline void ctfq_print_number(struct ctfq_sink *sink, u64 value, bool is_signed)
{
	ctfq_sink_printf(sink, is_signed ? "%lld" : "%llu", value);
}

#endif /* CTFQ_PRINT_H */
