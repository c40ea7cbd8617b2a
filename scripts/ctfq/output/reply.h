/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A reply is the answer to one query, or its error.  A command writes it both as text, with say(),
 * and as JSON, with json_*(); only the form that the user asked for is kept.  Nothing is printed
 * before reply_end() unless the answer is long, so an error seldom follows half an answer.
 */
#ifndef CTFQ_REPLY_H
#define CTFQ_REPLY_H

#include "ctfq/base/exit_status.h"
#include "escape.h"

extern bool reply_in_json;

/* Starts a reply.  An earlier one that was not ended is discarded. */
void reply_begin(void);
enum exit_status reply_end(void);
/* The reply that has just been begun goes to @stream, and not to standard output. */
void reply_send_to(FILE *stream);
/* Flushes the replies that have ended.  Returns false once standard output has failed. */
bool reply_flush(void);
/* Closes standard output, and fails if anything written to it was lost. */
enum exit_status reply_close(void);

/*
 * These record an error, which reply_end() prints in place of the answer: on standard error, or as
 * JSON.  Only the first error counts, and later output is dropped.  Both return false.
 * fail_setup() is for errors that are not about the query, where ENOENT does not mean "not found".
 */
__printf(2, 3) bool fail(int error, const char *format, ...);
__printf(2, 3) bool fail_setup(int error, const char *format, ...);
bool failed(void);

/* A failure as data, for a caller that can go on without the step that failed. */
struct caught {
	/* 0 if nothing failed. */
	int error;
	const char *message;
	struct caught *outer;
};

/* Until catch_end(), a failure goes to @caught and leaves the reply alone.  These may nest. */
void catch_begin(struct caught *caught);
/* Returns whether nothing failed. */
bool catch_end(struct caught *caught);

/* Output after a failure is normally dropped.  While @on, it is appended to the error. */
void reply_explain(bool on);

/*
 * Notes the doubts in @traits: the CTFQ_DOUBT_* bits, each a reason why the answer may be wrong.
 * The reply then ends with a "doubt" key or, as text, a warning.
 */
void reply_doubt(u32 traits);
/* Returns and clears the noted doubts.  As text it warns now; for JSON, call json_doubt(). */
u32 reply_take_doubts(void);
/* Notes libctfq_answer.preferred.  The reply then ends with that key or, as text, a note. */
void reply_preferred(bool preferred);

__printf(1, 2) void say(const char *format, ...);
/* These two are several times cheaper than say().  The number is padded with zeros. */
void say_text(const char *text);
void say_decimal(u64 number, u32 least_digits);
/* Opens a stream for long ASCII text, in JSON the value of @key.  The caller closes the stream. */
FILE *reply_open_text(const char *key);

/* @key is NULL for an element of an array.  A NULL @text is null. */
void json_string(const char *key, const char *text);
__printf(2, 3) void json_literal(const char *key, const char *format, ...);
void json_number(const char *key, u64 number);
void json_bool(const char *key, bool value);
/* Writes the key "doubt" for one entry of a list, or nothing if @traits has no doubt. */
void json_doubt(u32 traits);
void json_open(const char *key, char bracket);
void json_close(char bracket);

#endif /* CTFQ_REPLY_H */
