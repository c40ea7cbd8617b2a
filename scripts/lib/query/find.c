// SPDX-License-Identifier: GPL-2.0-or-later
/* One query for a type, path, symbol or enumerator. */
#include "explain.h"
#include "question.h"

int ctfq__query(struct ctfq *ctfq, const struct libctfq_query *query,
		struct libctfq_answer **answer, struct libctfq_failure **failure)
{
	struct ctfq_question question;
	struct pending_query pending;
	struct ctfq_answer found;
	int err = question_prepare(ctfq, query, &pending, &question, failure);

	*answer = NULL;
	if (err)
		return err;
	ctfq->ops->find(ctfq, &question, &found);
	return question_conclude(ctfq, &pending, &question, &found, answer, failure);
}

int ctfq__find(struct ctfq *ctfq, enum ctfq_what what, const char *text,
	       struct libctfq_answer **answer, struct libctfq_failure **failure)
{
	LIBCTFQ_OPTS(libctfq_query, query, .what = what, .text = text);

	return ctfq__query(ctfq, &query, answer, failure);
}

/* @hops is NULL unless the query is a path. */
static __always_inline int look_up(struct ctfq *ctfq, enum ctfq_what what, const char *text,
				   u32 flags, const struct ctfq_buffer *hops,
				   struct ctfq_answer *answer, struct libctfq_failure **failure)
{
	struct ctfq_question question;
	bool preferred;

	if (unlikely(!text))
		return failure_set(failure, -EINVAL, "the query has no text");
	question_init(&question, ctfq, what, text);
	question.flags |= flags;
	question.hops = hops;
	if (likely(!ctfq->ops->find(ctfq, &question, answer)))
		return 0;
	return question_failed(ctfq, &question, 0, &preferred, answer, failure);
}

int ctfq__lookup(struct ctfq *ctfq, enum ctfq_what what, const char *text,
		 struct ctfq_answer *answer, struct ctfq_hop *hops, __u32 max_hops,
		 struct libctfq_failure **failure)
{
	struct ctfq_buffer buffer =
		ctfq_kernel_buffer(hops, min_t(u32, max_hops, CTFQ_MAX_HOPS) * sizeof(*hops));

	if (unlikely(what > CTFQ_FIND_ENUMERATOR))
		return failure_set(failure, -EINVAL, "%u is no kind of query", what);
	return look_up(ctfq, what, text, 0, what == CTFQ_FIND_PATH ? &buffer : NULL, answer, failure);
}

int ctfq__size_of(struct ctfq *ctfq, const char *type, __u64 *bytes,
		  struct libctfq_failure **failure)
{
	struct ctfq_answer answer;
	int err = look_up(ctfq, CTFQ_FIND_TYPE, type, 0, NULL, &answer, failure);

	if (err)
		return err;
	if (unlikely(!(answer.traits & CTFQ_SIZED)))
		return failure_set(failure, -ENODATA, "'%s': %s", type,
				   ctfq_reason_text(answer.resolved_kind == CTFQ_KIND_FORWARD ?
							    CTFQ_REASON_FORWARD :
							    CTFQ_REASON_NO_SIZE));
	*bytes = answer.size;
	return 0;
}

/*
 * Returns the doubts (CTFQ_DOUBT_* bits) in @traits that could make @path's offset wrong.  Doubts
 * about an enum's size or values count only if the path has a subscript.
 */
static u32 doubts_about_place(const char *path, u32 traits)
{
	u32 about_enums = CTFQ_DOUBT_ENUM_SIZE | CTFQ_DOUBT_INCOMPLETE | CTFQ_DOUBT_CUT_VALUE |
			  CTFQ_DOUBT_SIGN;

	return traits & CTFQ_DOUBTS & ~(strchr(path, '[') ? 0 : about_enums);
}

static noinline int check_offset(const struct ctfq *ctfq, const char *path,
				 const struct ctfq_answer *answer, struct libctfq_failure **failure)
{
	const struct libctfq_failure details = {
		.text = path, .code = ENODATA, .reason = CTFQ_REASON_DOUBTFUL, .what = CTFQ_FIND_PATH,
	};
	u32 doubts = doubts_about_place(path, answer->traits);

	if (answer->nr_hops)
		return failure_set(failure, -ENOTDIR,
				   "'%s' follows a pointer, so it has no one offset", path);
	if (answer->bit_size)
		return failure_set(failure, -ENOTDIR, "'%s' is a bitfield, so it has no byte offset",
				   path);
	if (doubts && !(ctfq->query_flags & CTFQ_QUERY_GUESS))
		return explain_doubts(ctfq, &details, path, doubts, failure);
	return 0;
}

int ctfq__offset_of(struct ctfq *ctfq, const char *path, __u64 *bytes,
		    struct libctfq_failure **failure)
{
	struct ctfq_hop hops[CTFQ_MAX_HOPS];
	struct ctfq_buffer buffer = ctfq_kernel_buffer(hops, sizeof(hops));
	struct ctfq_answer answer;
	/* Accept any doubt here: some leave the offset certain, so check_offset() decides. */
	int err = look_up(ctfq, CTFQ_FIND_PATH, path, CTFQ_QUERY_GUESS, &buffer, &answer, failure);

	if (!err && unlikely(answer.nr_hops || answer.bit_size || answer.traits & CTFQ_DOUBTS))
		err = check_offset(ctfq, path, &answer, failure);
	if (!err)
		*bytes = answer.bit_offset / 8;
	return err;
}
