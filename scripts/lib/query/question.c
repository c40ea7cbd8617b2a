// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * From a caller's query to the core's question, and from the core's answer to the caller's.  The
 * core is the query code in module/core, which this library shares with ctfq.ko.
 */
#include "choice.h"
#include "derived.h"
#include "explain.h"
#include "lib/base/pack.h"
#include "lib/base/sized.h"
#include "question.h"
#include "text.h"

static int check_query(const struct libctfq_query *query, struct libctfq_failure **failure)
{
	if (query->reserved || query->what > CTFQ_FIND_ENUMERATOR ||
	    query->flags & ~(CTFQ_QUERY_FLAGS | LIBCTFQ_QUERY_STRICT))
		return failure_set(failure, -EINVAL,
				   "the query is of a kind that libctfq %s does not know",
				   CTFQ_VERSION);
	if (!query->text || query->skip > strnlen(query->text, CTFQ_MAX_QUERY))
		return failure_set(failure, -EINVAL,
				   "the query has no text, or skips past its end");
	if (query->from && (query->what != CTFQ_FIND_PATH || query->scope))
		return failure_set(failure, -EINVAL,
				   "a query that starts from a type is a path, and has no scope");
	if (query->flags & CTFQ_QUERY_VARIABLE && (query->what != CTFQ_FIND_PATH || query->from))
		return failure_set(failure, -EINVAL,
				   "a query that starts at a variable is a path, and has no type to start from");
	return 0;
}

int question_prepare(const struct ctfq *ctfq, const struct libctfq_query *given,
		     struct pending_query *pending, struct ctfq_question *question,
		     struct libctfq_failure **failure)
{
	struct libctfq_query *query = &pending->query;
	int err = read_sized(query, sizeof(*query), given, "libctfq_query", failure);

	if (!err)
		err = check_query(query, failure);
	if (err)
		return err;
	pending->buffer = ctfq_kernel_buffer(pending->hops, sizeof(pending->hops));
	question_init(question, ctfq, query->what, query->text + query->skip);
	question->flags |= query->flags & CTFQ_QUERY_FLAGS;
	question->from = query->from;
	if (query->from || query->scope)
		question->scope = query->scope;
	if (query->what == CTFQ_FIND_PATH)
		question->hops = &pending->buffer;
	return 0;
}

/* A file's name has a dot, and can stand before a type or an enumerator. */
static bool may_name_file(const struct ctfq_question *question)
{
	struct ctfq_span dict = text_root(question->text, question->what).dict;

	return question->what != CTFQ_FIND_SYMBOL && !(question->flags & CTFQ_QUERY_VARIABLE) &&
	       memchr(question->text + dict.start, '.', dict.length);
}

int question_failed(struct ctfq *ctfq, const struct ctfq_question *question, u32 skip,
		    bool *preferred, struct ctfq_answer *found, struct libctfq_failure **failure)
{
	struct ctfq_question again = *question;
	enum ctfq_what what = question->what;
	struct plain_text plain;

	/* The core reads a no-break space as part of a name, which is then malformed or missing. */
	if ((found->error.code == EINVAL || found->error.code == ENOENT) &&
	    text_make_plain(&plain, question->text)) {
		again.text = plain.text;
		if (!ctfq->ops->find(ctfq, &again, found))
			return 0;
	}
	if (preferred)
		*preferred = found->error.reason == CTFQ_REASON_AMBIGUOUS;
	choice_ask_again(ctfq, question, !preferred, found);
	if (!found->error.code)
		return 0;
	if (what <= CTFQ_FIND_PATH && found->value)
		what = found->value;
	found->error.position += skip;
	if (found->error.reason == CTFQ_REASON_NO_DICT && may_name_file(question))
		return explain_no_file(what, question->text - skip, found->error, failure);
	return explain_query(ctfq, what, question->text - skip, found, failure);
}

/* Whether the text starts with the name of a symbol, an enumerator or a variable. */
static bool starts_with_name(const struct ctfq_question *question, const struct ctfq_answer *found)
{
	if (question->what == CTFQ_FIND_PATH)
		return found->error.length;
	return question->what != CTFQ_FIND_TYPE;
}

static struct libctfq_answer *copy_answer(const struct pending_query *pending,
					  const struct ctfq_question *question,
					  const struct ctfq_answer *found,
					  const struct derived *derived)
{
	/* A hop is a pointer to read.  Unlike the core, libctfq omits the one at the start. */
	bool from_target = found->nr_hops && pending->hops[0].type == question->from;
	size_t nr_hops = found->nr_hops - from_target, hops_size = nr_hops * sizeof(struct ctfq_hop);
	struct libctfq_answer *answer;
	struct text_root root = {};
	char *room;

	if (starts_with_name(question, found))
		root = text_root(question->text, question->what);
	answer = malloc(sizeof(*answer) + hops_size + pack_text_size(derived->c_type) +
			root.name.length + 1);
	if (!answer)
		return NULL;
	*answer = (struct libctfq_answer){
		.type = derived->has_declarator ? 0 : found->type,
		.named = found->type,
		.bit_offset = question->what == CTFQ_FIND_PATH ? found->bit_offset : 0,
		.value = question->what == CTFQ_FIND_ENUMERATOR ? found->value : 0,
		.size = found->size,
		.nr_hops = nr_hops,
		.dict = found->dict,
		.traits = found->traits,
		.kind = found->kind,
		.resolved_kind = found->resolved_kind,
		.bit_size = found->bit_size,
		.from_target = from_target,
		.names_dict = root.dict.length != 0,
	};
	room = (char *)(answer + 1);
	if (nr_hops)
		answer->hops = memcpy(room, pending->hops + from_target, hops_size);
	room += hops_size;
	answer->derived = pack_text(&room, derived->c_type);
	answer->name = memcpy(room, question->text + root.name.start, root.name.length);
	room[root.name.length] = 0;
	return answer;
}

int question_conclude(struct ctfq *ctfq, const struct pending_query *pending,
		      const struct ctfq_question *question, struct ctfq_answer *found,
		      struct libctfq_answer **answer, struct libctfq_failure **failure)
{
	bool strict = pending->query.flags & LIBCTFQ_QUERY_STRICT, preferred = false;
	struct derived derived = {};
	int err = 0;

	if (found->error.code)
		err = question_failed(ctfq, question, pending->query.skip,
				      strict ? NULL : &preferred, found, failure);
	if (!err && found->traits & CTFQ_DERIVED)
		err = derived_declare(ctfq, question, found->type, &derived, failure);
	if (err)
		return err;
	*answer = copy_answer(pending, question, found, &derived);
	free(derived.c_type);
	if (!*answer)
		return failure_no_memory(failure);
	(*answer)->preferred = preferred;
	return 0;
}
