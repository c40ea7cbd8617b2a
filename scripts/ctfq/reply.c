// SPDX-License-Identifier: GPL-2.0-or-later
/* The answer to one query, as text or JSON. */
#include <err.h>

#include "reply.h"

bool reply_in_json;

static struct {
	FILE *stream;
	char *data;
	size_t size;
	enum exit_status status;
	bool muted;
	bool need_comma;
} reply;

static bool wants_json(void)
{
	return reply_in_json && !reply.muted;
}

void reply_begin(void)
{
	memset(&reply, 0, sizeof(reply));
	reply.stream = must_have(open_memstream(&reply.data, &reply.size));
	json_open(NULL, '{');
}

static void close_stream(void)
{
	if (ferror(reply.stream) || fclose(reply.stream))
		must_have(NULL);
}

void reply_cancel(void)
{
	close_stream();
	free(reply.data);
}

enum exit_status reply_end(void)
{
	if (reply_in_json)
		fputs("}\n", reply.stream);
	close_stream();
	fwrite(reply.data, 1, reply.size, failed() && !reply_in_json ? stderr : stdout);
	free(reply.data);
	pool_drain();
	return reply.status;
}

enum exit_status reply_flush(void)
{
	if (!fflush(stdout) && !ferror(stdout))
		return STATUS_ANSWERED;
	warn("standard output");
	return STATUS_FAILED;
}

bool failed(void)
{
	return reply.status != STATUS_ANSWERED;
}

static void start_failure(enum exit_status status, int error, const char *message)
{
	if (failed())
		return;
	reply_cancel();
	reply_begin();
	json_string("error", strerrorname_np(error) ?: "EIO");
	json_string("message", message);
	say("ctfq: %s\n", printable(message));
	reply.status = status;
	reply.muted = true;
}

bool fail(int error, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	start_failure(error == ENOENT || error == ENOTUNIQ ? STATUS_NOT_FOUND : STATUS_FAILED,
		      error, pool_vprintf(format, arguments));
	va_end(arguments);
	return false;
}

bool fail_setup(int error, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	start_failure(STATUS_FAILED, error, pool_vprintf(format, arguments));
	va_end(arguments);
	return false;
}

void reply_explain(bool on)
{
	reply.muted = !on;
}

void say(const char *format, ...)
{
	va_list arguments;

	if (reply_in_json || reply.muted)
		return;
	va_start(arguments, format);
	vfprintf(reply.stream, format, arguments);
	va_end(arguments);
}

/* @text, with \xNN for each byte that a terminal might act on. */
const char *printable(const char *text)
{
	char *safe = pool_alloc(4 * strlen(text) + 1), *end = safe;

	for (const u8 *at = (const u8 *)text; *at; at++) {
		if (*at >= ' ' && *at <= '~')
			*end++ = *at;
		else
			end += sprintf(end, "\\x%02x", *at);
	}
	return safe;
}

/* The length of the well-formed UTF-8 character of several bytes at @at, or 0. */
static int utf8_length(const u8 *at)
{
	static const u32 least[] = { [2] = 0x80, [3] = 0x800, [4] = 0x10000 };
	int length = *at >= 0xf0 ? 4 : *at >= 0xe0 ? 3 : 2;
	u32 code = *at & (0x7f >> length);

	if (*at < 0xc0 || *at >= 0xf8)
		return 0;
	for (int i = 1; i < length; i++) {
		if ((at[i] & 0xc0) != 0x80)
			return 0;
		code = code << 6 | (at[i] & 0x3f);
	}
	if (code < least[length] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
		return 0;
	/* Some readers end a line at these. */
	return code == 0x85 || code == 0x2028 || code == 0x2029 ? 0 : length;
}

static void put_quoted(const char *text)
{
	putc_unlocked('"', reply.stream);
	for (const u8 *at = (const u8 *)text; *at; at++) {
		int length = utf8_length(at);

		if (length)
			at += fwrite(at, length, 1, reply.stream) * (length - 1);
		else if (*at == '"' || *at == '\\')
			fprintf(reply.stream, "\\%c", *at);
		else if (*at == '\n' || *at == '\t')
			fputs(*at == '\n' ? "\\n" : "\\t", reply.stream);
		else if (*at < ' ' || *at == 0x7f)
			fprintf(reply.stream, "\\u%04x", *at);
		else if (*at > 0x7f)
			fprintf(reply.stream, "\\\\x%02x", *at);
		else
			putc_unlocked(*at, reply.stream);
	}
	putc_unlocked('"', reply.stream);
}

static void put_key(const char *key)
{
	if (reply.need_comma)
		putc_unlocked(',', reply.stream);
	reply.need_comma = true;
	if (key) {
		put_quoted(key);
		putc_unlocked(':', reply.stream);
	}
}

void json_string(const char *key, const char *text)
{
	if (!wants_json())
		return;
	put_key(key);
	if (text)
		put_quoted(text);
	else
		fputs("null", reply.stream);
}

void json_literal(const char *key, const char *format, ...)
{
	va_list arguments;

	if (!wants_json())
		return;
	put_key(key);
	va_start(arguments, format);
	vfprintf(reply.stream, format, arguments);
	va_end(arguments);
}

void json_number(const char *key, u64 number)
{
	json_literal(key, "%llu", number);
}

void json_bool(const char *key, bool value)
{
	json_literal(key, "%s", value ? "true" : "false");
}

void json_open(const char *key, char bracket)
{
	json_literal(key, "%c", bracket);
	reply.need_comma = false;
}

void json_close(char bracket)
{
	if (wants_json())
		putc_unlocked(bracket, reply.stream);
	reply.need_comma = true;
}
