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
	u32 doubts;
	bool muted;
	bool need_comma;
} reply;

static bool wants_json(void)
{
	return reply_in_json && !reply.muted;
}

/* Each reply writes over the last, in one stream: opening one takes longer than a query. */
void reply_begin(void)
{
	if (!reply.stream)
		reply.stream = must_have(open_memstream(&reply.data, &reply.size));
	rewind(reply.stream);
	reply.status = STATUS_ANSWERED;
	reply.doubts = 0;
	reply.muted = false;
	reply.need_comma = false;
	json_open(NULL, '{');
}

void reply_doubt(u32 traits)
{
	reply.doubts |= traits & CTFQ_DOUBTS;
}

void json_doubt(u32 traits)
{
	const char *reasons = NULL;

	for (int bit = 0; bit < 32 && traits & CTFQ_DOUBTS; bit++) {
		const char *reason = ctfq_doubt_text(traits & BIT(bit));

		if (*reason)
			reasons = reasons ? pool_printf("%s; %s", reasons, reason) : reason;
	}
	if (reasons)
		json_string("doubt", reasons);
}

static void show_doubts(void)
{
	json_doubt(reply.doubts);
	for (int bit = 0; bit < 32 && !reply_in_json; bit++)
		if (reply.doubts & BIT(bit))
			warnx("warning: in doubt: %s", ctfq_doubt_text(BIT(bit)));
}

enum exit_status reply_end(void)
{
	if (reply.doubts && !failed())
		show_doubts();
	if (reply_in_json)
		fputs("}\n", reply.stream);
	if (fflush(reply.stream) || ferror(reply.stream))
		must_have(NULL);
	fwrite(reply.data, 1, reply.size, failed() && !reply_in_json ? stderr : stdout);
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

static void put_key(const char *key)
{
	if (reply.need_comma)
		putc_unlocked(',', reply.stream);
	reply.need_comma = true;
	if (key) {
		put_json_string(reply.stream, key);
		putc_unlocked(':', reply.stream);
	}
}

static void put_word(const char *key, const char *word)
{
	if (!wants_json())
		return;
	put_key(key);
	fputs_unlocked(word, reply.stream);
}

void json_string(const char *key, const char *text)
{
	if (!wants_json())
		return;
	put_key(key);
	if (text)
		put_json_string(reply.stream, text);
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
	put_word(key, value ? "true" : "false");
}

void json_open(const char *key, char bracket)
{
	put_word(key, (char[]){ bracket, 0 });
	reply.need_comma = false;
}

void json_close(char bracket)
{
	if (wants_json())
		putc_unlocked(bracket, reply.stream);
	reply.need_comma = true;
}
