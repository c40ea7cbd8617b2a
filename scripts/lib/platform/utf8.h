/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The invisible characters that editors and web pages put into text. */
#ifndef CTFQ_UTF8_H
#define CTFQ_UTF8_H

#include "platform.h"

/* The length of the no-break space at the start of @text, or 0 if there is none. */
static inline size_t utf8_no_break_space(const char *text)
{
	static const char *const spaces[] = { "\xc2\xa0", "\xe2\x80\x87", "\xe2\x80\xaf" };

	for (size_t i = 0; i < ARRAY_SIZE(spaces); i++)
		if (!strncmp(text, spaces[i], strlen(spaces[i])))
			return strlen(spaces[i]);
	return 0;
}

/*
 * The length of the byte order mark at the start of @line, or 0 if there is none.
 * Any line can have one, since files get joined.
 */
static inline size_t utf8_byte_order_mark(const char *line)
{
	static const char mark[] = "\xef\xbb\xbf";

	return strncmp(line, mark, strlen(mark)) ? 0 : strlen(mark);
}

#endif /* CTFQ_UTF8_H */
