/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * From a caller's query to the core's question, and from the core's answer to the caller's.  The
 * core is the query code in module/core, which this library shares with ctfq.ko.
 */
#ifndef CTFQ_LIB_QUESTION_H
#define CTFQ_LIB_QUESTION_H

#include "lib/backend/backend.h"

/*
 * A caller's query.  If it is an expression such as "file.f_inode->i_ino", the core records each
 * dereference in @hops, which it reaches through @buffer.
 */
struct pending_query {
	struct libctfq_query query;
	struct ctfq_buffer buffer;
	struct ctfq_hop hops[CTFQ_MAX_HOPS];
};

static __always_inline void question_init(struct ctfq_question *question, const struct ctfq *ctfq,
					  enum ctfq_what what, const char *text)
{
	question->length = strnlen(text, CTFQ_MAX_QUERY + 1);
	question->text = text;
	question->scope = ctfq->scope;
	question->what = what;
	question->flags = ctfq->query_flags;
	question->from = 0;
	question->hops = NULL;
}

/* Checks @given, and fills @pending and @question.  @question then points into @pending. */
int question_prepare(const struct ctfq *ctfq, const struct libctfq_query *given,
		     struct pending_query *pending, struct ctfq_question *question,
		     struct libctfq_failure **failure);
/*
 * Handles a question that has failed.  It is asked again with plain spaces for no-break ones, or for
 * the definition that choice_ask_again() picks.  Returns 0 if that succeeds.  Otherwise @failure
 * gets a message, and the errno is returned.  The question's text starts @skip bytes into the
 * caller's.  *@preferred is set if a header's type or a global was preferred; with NULL, none is.
 */
int question_failed(struct ctfq *ctfq, const struct ctfq_question *question, u32 skip,
		    bool *preferred, struct ctfq_answer *found, struct libctfq_failure **failure);
/* Turns the core's result, @found, into an answer or a failure for the caller. */
int question_conclude(struct ctfq *ctfq, const struct pending_query *pending,
		      const struct ctfq_question *question, struct ctfq_answer *found,
		      struct libctfq_answer **answer, struct libctfq_failure **failure);

#endif /* CTFQ_LIB_QUESTION_H */
