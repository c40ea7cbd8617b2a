// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The query code in module/core refuses a name whose definitions (its candidates) differ, and takes
 * "file.c:" before a name for an unknown dict.  After either failure, this file has origin.c pick a
 * definition, and asks again with that type's handle in the name's place.
 *
 * Only a query's root, its first name, is chosen.  A struct that is only declared further along a
 * path stays ambiguous, because an opaque pointer often leads to just the struct that a source file
 * keeps to itself.
 */
#include "choice.h"
#include "core/query/find.h"
#include "labels.h"
#include "origin.h"
#include "text.h"

/* Room for a query with a keyword, qualifiers and a handle added. */
#define TEXT_SIZE (CTFQ_MAX_QUERY + 64)

/* A query, taken apart. */
struct choice {
	struct ctfq *ctfq;
	struct plain_text plain;
	struct ctfq_root root;
	/* The end of the path that the text has before the root's name, or empty. */
	char file[CTFQ_MAX_QUERY + 1];
	/* The "DICT:" that the text has there instead, or empty. */
	char dict[CTFQ_MAX_QUERY + 1];
	/* The root's dict, keyword and name. */
	char name[TEXT_SIZE];
	/* Lists the candidates of @name. */
	struct ctfq_list_request request;
};

/* Fills the rest of @choice.  Returns false unless its root is a name that a file may define. */
static bool parse(struct choice *choice, const char *text, enum ctfq_what what,
		  enum ctfq_space space, bool names_file)
{
	static const u8 whats[] = {
		[CTFQ_TYPES] = CTFQ_FIND_TYPE,
		[CTFQ_SYMBOLS] = CTFQ_FIND_SYMBOL,
		[CTFQ_ENUMERATORS] = CTFQ_FIND_ENUMERATOR,
	};
	struct ctfq_error error;
	struct ctfq_parser parser = { choice->plain.text, strlen(text), .error = &error };
	struct ctfq_name name = { .space = space };
	const char *scope;
	int length;

	text_make_plain(&choice->plain, text);
	if (ctfq_parse_root(&parser, what, &choice->root, &name) || choice->root.has_handle ||
	    name.spelling)
		return false;
	scope = parser.text + choice->root.scope.start;
	length = choice->root.scope.length;
	if (names_file) {
		size_t dot = strncmp(scope, "./", 2) ? 0 : 2;

		memcpy(choice->file, scope + dot, length - dot);
	} else if (length) {
		sprintf(choice->dict, "%.*s:", length, scope);
	}
	sprintf(stpcpy(choice->name, choice->dict), "%s %.*s",
		name.kind ? ctfq_kind_name(name.kind) : "", (int)name.key.length, name.key.text);
	choice->request.kind = CTFQ_LIST_CANDIDATES;
	choice->request.what = whats[name.space];
	choice->request.text = choice->name;
	return !names_file || (strchr(choice->file, '.') && name.space != CTFQ_SYMBOLS);
}

static u32 end_of_root(const struct choice *choice)
{
	return choice->root.span.start + choice->root.span.length;
}

/* @dict is "DICT:" or empty. */
static struct ctfq_answer find_enumerator(struct ctfq *ctfq, u32 scope, const char *dict,
					  const struct ctfq_key *name)
{
	char text[TEXT_SIZE];
	struct ctfq_question question = {
		.text = text, .scope = scope, .what = CTFQ_FIND_ENUMERATOR, .flags = CTFQ_QUERY_GUESS,
	};
	struct ctfq_answer found;

	question.length = snprintf(text, sizeof(text), "%s%.*s", dict, (int)name->length, name->text);
	ctfq->ops->find(ctfq, &question, &found);
	return found;
}

/*
 * The enumerator in "a[NAME]" is to be sought in the query's scope, but after a handle the core
 * seeks it in @dict, which stores that type.  Fails in @found unless both give the same value.
 */
static bool check_subscripts(const struct choice *choice, const struct ctfq_question *question,
			     u32 dict, struct ctfq_answer *found)
{
	struct ctfq_error error;
	struct ctfq_parser parser = {
		choice->plain.text, question->length, end_of_root(choice), &error,
	};
	struct ctfq_step step = { CTFQ_STEP_END };

	while (!ctfq_parse_step(&parser, question->what, &step) && step.kind != CTFQ_STEP_END) {
		struct ctfq_answer meant, taken;

		if (!ctfq_step_names_index(&step))
			continue;
		meant = find_enumerator(choice->ctfq, question->scope, choice->dict, &step.member);
		taken = find_enumerator(choice->ctfq, dict, "", &step.member);
		if (!meant.error.code && (taken.error.code || taken.value == meant.value))
			continue;
		*found = (struct ctfq_answer){ .value = CTFQ_FIND_ENUMERATOR };
		found->error = (struct ctfq_error){
			meant.error.code ?: ENOTUNIQ,
			meant.error.code ? meant.error.reason : CTFQ_REASON_AMBIGUOUS,
			step.member.text - parser.text, step.member.length,
		};
		return false;
	}
	return true;
}

/* Makes @error mark the user's text, and not one whose root is the first @root_length bytes. */
static void mark_old_text(const struct choice *choice, u32 root_length, struct ctfq_error *error)
{
	u32 end = max_t(u32, error->position + error->length, root_length);
	int shift = end_of_root(choice) - root_length;

	if (error->position >= root_length) {
		error->position += shift;
	} else if (error->length) {
		error->position = choice->root.span.start;
		error->length = end + shift - error->position;
	}
}

/* Asks the question with @root in the place of its own. */
static void ask_from(const struct choice *choice, struct ctfq_question question, const char *root,
		     struct ctfq_answer *found)
{
	char text[2 * TEXT_SIZE];
	/* An answer shows only the first qualifier. */
	u8 qualifier = choice->root.qualifier;
	u32 root_length = sprintf(text, "%s %s", qualifier ? ctfq_kind_name(qualifier) : "", root);

	question.length = stpcpy(text + root_length, choice->plain.text + end_of_root(choice)) - text;
	question.text = text;
	choice->ctfq->ops->find(choice->ctfq, &question, found);
	mark_old_text(choice, root_length, &found->error);
}

static void ask_about(const struct choice *choice, struct ctfq_question question,
		      const struct libctfq_entry *entry, struct ctfq_answer *found)
{
	bool from_variable =
		question.what == CTFQ_FIND_PATH && choice->request.what == CTFQ_FIND_SYMBOL;
	char handle[sizeof("@0x0123456789abcdef")];
	struct ctfq_description type;

	if (from_variable && symbol_is_function(choice->ctfq, entry))
		return;
	if (ctfq__describe(choice->ctfq, entry->type, &type, sizeof(type), NULL) ||
	    !check_subscripts(choice, &question, type.dict, found))
		return;
	if (question.what != CTFQ_FIND_PATH)
		question.what = CTFQ_FIND_TYPE;
	question.flags &= ~CTFQ_QUERY_VARIABLE;
	snprintf(handle, sizeof(handle), "@%#llx", entry->type);
	ask_from(choice, question, handle, found);
	if (found->error.code)
		return;
	found->dict = entry->dict;
	if (choice->request.what == CTFQ_FIND_ENUMERATOR)
		found->value = entry->value;
	if (from_variable)
		ctfq_fail(&found->error, 0, CTFQ_REASON_NONE, choice->root.span);
}

/* A header's struct is stored twice if it points to types that differ.  The core compares those. */
static void ask_in_dict(const struct choice *choice, struct ctfq_question question, u32 dict,
			struct ctfq_answer *found)
{
	if (!check_subscripts(choice, &question, dict, found))
		return;
	question.scope = dict;
	ask_from(choice, question, choice->name, found);
}

static bool is_typedef_of(struct ctfq *ctfq, const struct libctfq_entry *entry,
			  const struct libctfq_entry *other)
{
	struct ctfq_description description;

	return entry->kind == CTFQ_KIND_TYPEDEF &&
	       !ctfq__describe(ctfq, entry->type, &description, sizeof(description), NULL) &&
	       description.resolved == other->type;
}

/* Returns NULL unless one is left.  In "typedef struct x x", a bare x is the typedef. */
static const struct libctfq_entry *only_one(struct ctfq *ctfq, struct libctfq_entry *const *chosen,
					    int count)
{
	if (count == 1 || (count == 2 && is_typedef_of(ctfq, chosen[0], chosen[1])))
		return chosen[0];
	return count == 2 && is_typedef_of(ctfq, chosen[1], chosen[0]) ? chosen[1] : NULL;
}

void choice_ask_again(struct ctfq *ctfq, const struct ctfq_question *question, bool strict,
		      struct ctfq_answer *found)
{
	bool names_file = found->error.reason == CTFQ_REASON_NO_DICT;
	bool may_prefer = found->error.reason == CTFQ_REASON_AMBIGUOUS && !strict;
	enum ctfq_space space = ctfq_space_of(question->what);
	struct libctfq_entry **chosen;
	const struct libctfq_entry *entry;
	struct choice choice;
	bool all = false;
	int count;

	if (question->from || !(names_file || may_prefer))
		return;
	if (question->flags & CTFQ_QUERY_VARIABLE ||
	    (question->what == CTFQ_FIND_PATH && found->value == CTFQ_FIND_SYMBOL))
		space = CTFQ_SYMBOLS;
	choice = (struct choice){ ctfq, .request.scope = question->scope };
	if (!parse(&choice, question->text, question->what, space, names_file))
		return;
	/* What is ambiguous may instead be the dict's name, or an enumerator in a subscript. */
	if (!names_file && (found->error.position != choice.root.span.start ||
			    found->error.length != choice.root.span.length))
		return;

	if (names_file)
		count = origin_pick_by_file(ctfq, &choice.request, choice.file, &chosen, &all);
	else
		count = origin_pick_preferred(ctfq, &choice.request, &chosen);
	entry = only_one(ctfq, chosen, count);
	if (entry)
		ask_about(&choice, *question, entry, found);
	else if (count < 0)
		*found = (struct ctfq_answer){ .error.code = -count };
	else if (all && chosen[0]->dict == chosen[count - 1]->dict)
		ask_in_dict(&choice, *question, chosen[0]->dict, found);
	else if (count)
		ctfq_fail(&found->error, -ENOTUNIQ, CTFQ_REASON_AMBIGUOUS, choice.root.span);
	free(chosen);
}

int choice_list_in_file(struct ctfq *ctfq, const struct ctfq_list_request *request,
			struct libctfq_entry ***candidates, struct ctfq_error *error)
{
	struct choice choice = { ctfq, .request.scope = request->scope };
	bool all;
	int count;

	if (!parse(&choice, request->text, request->what, ctfq_space_of(request->what), true))
		return -ENOENT;
	count = origin_pick_by_file(ctfq, &choice.request, choice.file, candidates, &all);
	if (!count) {
		free(*candidates);
		*candidates = NULL;
		return -ENOENT;
	}
	*error = (struct ctfq_error){ .code = -min_t(int, count, 0) };
	return count;
}
