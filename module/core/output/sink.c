// SPDX-License-Identifier: GPL-2.0-or-later
/* Writing text and records. */
#include "sink.h"

#define YIELD_BYTES 16384

static void store(struct ctfq_sink *sink, size_t at, const void *data, size_t size)
{
	if (at >= sink->capacity || sink->error)
		return;
	size = min_t(size_t, size, sink->capacity - at);
	if (sink->kernel)
		memcpy(sink->kernel + at, data, size);
	else if (copy_to_user(sink->user + at, data, size))
		sink->error = -EFAULT;
}

static void advance(struct ctfq_sink *sink, size_t size)
{
	if (sink->error)
		return;
	if (sink->may_sleep && sink->length % YIELD_BYTES + size >= YIELD_BYTES)
		sink->error = ctfq_yield();
	sink->length += size;
	if (sink->length > CTFQ_MAX_OUTPUT)
		sink->error = -EOVERFLOW;
	else if (!sink->may_sleep && sink->length > sink->capacity)
		ctfq_sink_fail(sink, -EMSGSIZE);
}

void ctfq_sink_write(struct ctfq_sink *sink, const void *data, size_t size)
{
	store(sink, sink->length, data, size);
	advance(sink, size);
}

void ctfq_sink_puts(struct ctfq_sink *sink, const char *text)
{
	ctfq_sink_write(sink, text, strlen(text));
}

void ctfq_sink_printf(struct ctfq_sink *sink, const char *format, ...)
{
	va_list arguments;
	char text[80];

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	ctfq_sink_puts(sink, text);
}

static bool is_plain(u8 byte)
{
	return (u8)((byte | 0x20) - 'a') < 26 || (byte >= '-' && byte <= '9') || byte == '_' ||
	       byte == '$' || byte == ' ';
}

/* No name can end a line, a column or a comment, or pass for other C. */
void ctfq_sink_name(struct ctfq_sink *sink, const char *name)
{
	while (*name) {
		size_t plain = 0;

		while (is_plain(name[plain]))
			plain++;
		ctfq_sink_write(sink, name, plain);
		name += plain;
		if (*name)
			ctfq_sink_printf(sink, "\\x%02x", (u8)*name++);
	}
}

void ctfq_sink_newline(struct ctfq_sink *sink, u32 indent)
{
	ctfq_sink_puts(sink, "\n");
	/* So that ctfq_sink_pad() counts each tab as eight columns. */
	sink->line_start = sink->length - 7 * indent;
	while (indent--)
		ctfq_sink_puts(sink, "\t");
}

/* Writes spaces up to @column, which is at most 79, and at least one. */
void ctfq_sink_pad(struct ctfq_sink *sink, u32 column)
{
	size_t used = sink->length - sink->line_start;

	ctfq_sink_printf(sink, "%*s", used < column ? (int)(column - used) : 1, "");
}

/* Leaves room for a header, which is written once the record's length is known. */
size_t ctfq_sink_begin_record(struct ctfq_sink *sink, size_t header_size)
{
	size_t start = sink->length;

	advance(sink, header_size);
	return start;
}

/* Ends the last string with NULs.  Every header starts with a 32-bit length. */
void ctfq_sink_end_record(struct ctfq_sink *sink, size_t start, void *header, size_t header_size)
{
	static const u64 zeros;

	ctfq_sink_write(sink, &zeros, 8 - sink->length % 8);
	*(u32 *)header = sink->length - start;
	store(sink, start, header, header_size);
	sink->nr_records++;
}
