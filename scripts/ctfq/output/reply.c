// SPDX-License-Identifier: GPL-2.0-or-later
/* The reply: the buffered answer to one query, or its error, as text or JSON. */
#include <err.h>
#include <stdio_ext.h>

#include "reply.h"

/* A reply is held back up to this size, and streamed beyond it. */
#define HELD_SIZE	(1U << 20)
#define MAX_NESTING	256

bool reply_in_json;

static struct {
	FILE *stream;
	/* Where the buffered reply goes, and whether part of it has gone there already. */
	FILE *destination;
	bool partly_sent;
	/* What ends each JSON array, object or string that is open. */
	char closers[MAX_NESTING];
	u32 depth;
	enum exit_status status;
	u32 doubts;
	bool preferred;
	bool muted;
	bool need_comma;
	/* If not NULL, failures are stored here and do not fail the reply. */
	struct caught *caught;
	/* The errno of the first write to standard output that failed. */
	int write_error;
} reply;

static bool wants_json(void)
{
	return reply_in_json && !reply.muted && !reply.caught;
}

static bool wants_text(void)
{
	return !reply_in_json && !reply.muted && !reply.caught;
}

static ssize_t send_on(void *unused, const char *data, size_t size)
{
	reply.partly_sent = true;
	if (fwrite(data, 1, size, reply.destination) < size && reply.destination == stdout)
		reply.write_error = reply.write_error ?: errno;
	return size;
}

void reply_begin(void)
{
	static char held[HELD_SIZE];

	if (!reply.stream) {
		reply.stream = must_have(fopencookie(NULL, "w",
						     (cookie_io_functions_t){ .write = send_on }));
		setvbuf(reply.stream, held, _IOFBF, sizeof(held));
	}
	__fpurge(reply.stream);
	reply.destination = stdout;
	reply.partly_sent = false;
	reply.depth = 0;
	reply.status = STATUS_ANSWERED;
	reply.doubts = 0;
	reply.preferred = false;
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

u32 reply_take_doubts(void)
{
	u32 doubts = reply.doubts;

	for (int bit = 0; bit < 32 && !reply_in_json; bit++)
		if (doubts & BIT(bit))
			warnx("warning: in doubt: %s", ctfq_doubt_text(BIT(bit)));
	reply.doubts = 0;
	return doubts;
}

void reply_preferred(bool preferred)
{
	reply.preferred |= preferred;
}

static void show_preference(void)
{
	if (reply_in_json)
		json_bool("preferred", true);
	else
		warnx("note: a header's definition or a global was preferred to others of its name, which 'ctfq candidates' lists");
}

enum exit_status reply_end(void)
{
	if (reply.preferred && !failed())
		show_preference();
	if (reply.doubts && !failed())
		json_doubt(reply_take_doubts());
	if (reply_in_json)
		fputs("}\n", reply.stream);
	fflush(reply.stream);
	pool_drain();
	return reply.status;
}

void reply_send_to(FILE *stream)
{
	reply.destination = stream;
}

bool reply_flush(void)
{
	if (fflush(stdout))
		reply.write_error = reply.write_error ?: errno;
	return !reply.write_error;
}

enum exit_status reply_close(void)
{
	bool lost = ferror(stdout);

	/* Some file systems report a failed write only when the file is closed. */
	if (fclose(stdout))
		reply.write_error = reply.write_error ?: errno;
	if (!reply.write_error && !lost)
		return STATUS_ANSWERED;
	warnx("standard output: %s", strerror(reply.write_error ?: EIO));
	return STATUS_FAILED;
}

bool failed(void)
{
	return reply.status != STATUS_ANSWERED || (reply.caught && reply.caught->error);
}

void catch_begin(struct caught *caught)
{
	*caught = (struct caught){ .outer = reply.caught };
	reply.caught = caught;
}

bool catch_end(struct caught *caught)
{
	reply.caught = caught->outer;
	return !caught->error;
}

/*
 * Output that was sent cannot be taken back.  Close what is open in it, so that the error can
 * be added to the outermost object.
 */
static void cut_short(void)
{
	while (reply.depth > 1)
		json_close(reply.closers[reply.depth - 1]);
	fflush(reply.stream);
}

static void start_failure(enum exit_status status, int error, const char *message)
{
	if (failed())
		return;
	if (reply.caught) {
		reply.caught->error = error ?: EIO;
		reply.caught->message = message;
		return;
	}
	if (reply.partly_sent)
		cut_short();
	else
		reply_begin();
	if (!reply_in_json)
		reply.destination = stderr;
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
	if (!reply.caught)
		reply.muted = !on;
}

void say_text(const char *text)
{
	FILE *stream = reply.stream;

	if (!wants_text())
		return;
	for (char byte; (byte = *text); text++)
		putc_unlocked(byte, stream);
}

void say_decimal(u64 number, u32 least_digits)
{
	char digits[sizeof("18446744073709551615")], *end = digits + sizeof(digits) - 1;
	char *first = end;

	*end = '\0';
	do {
		*--first = '0' + number % 10;
		number /= 10;
	} while (first > digits && (number || end - first < least_digits));
	say_text(first);
}

void say(const char *format, ...)
{
	va_list arguments;

	if (!wants_text())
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

static void open_nested(const char *key, char opener, char closer)
{
	if (!wants_json())
		return;
	if (reply.depth == MAX_NESTING) {
		fail(EOVERFLOW, "the answer nests too deeply");
		return;
	}
	put_word(key, (char[]){ opener, 0 });
	reply.closers[reply.depth++] = closer;
	reply.need_comma = false;
}

void json_open(const char *key, char bracket)
{
	open_nested(key, bracket, bracket == '[' ? ']' : '}');
}

void json_close(char bracket)
{
	if (!wants_json())
		return;
	putc_unlocked(bracket, reply.stream);
	reply.depth--;
	reply.need_comma = true;
}

static ssize_t add_text(void *unused, const char *data, size_t size)
{
	if (wants_json())
		put_json_ascii(reply.stream, data, size);
	else if (!reply.muted)
		fwrite(data, 1, size, reply.stream);
	return size;
}

static int end_text(void *unused)
{
	json_close('"');
	return 0;
}

FILE *reply_open_text(const char *key)
{
	open_nested(key, '"', '"');
	return must_have(fopencookie(NULL, "w", (cookie_io_functions_t){ .write = add_text,
									.close = end_text }));
}
