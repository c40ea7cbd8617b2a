// SPDX-License-Identifier: GPL-2.0-or-later
/* Finding what the user named. */
#include "find.h"

const struct libctfq_answer *find(enum ctfq_what what, const char *text)
{
	struct libctfq_failure *failure;
	struct libctfq_answer *answer;

	if (ctfq__find(source, what, text, &answer, &failure))
		explain(failure);
	else
		reply_preferred(answer->preferred);
	return pool_keep(answer);
}

int find_marked(enum ctfq_what what, const char *text, struct libctfq_answer **answer,
		struct libctfq_failure **failure)
{
	LIBCTFQ_OPTS(libctfq_query, query, .what = what, .text = text, .flags = CTFQ_QUERY_GUESS);
	int err = ctfq__query(source, &query, answer, failure);

	if (!err)
		reply_preferred((*answer)->preferred);
	return err;
}

const struct libctfq_answer *find_quietly(enum ctfq_what what, const char *text)
{
	struct libctfq_answer *answer;

	ctfq__find(source, what, text, &answer, NULL);
	return pool_keep(answer);
}

static bool has_steps(const char *text)
{
	return strchr(text, '.') || strstr(text, "->") ||
	       !strncmp(text, "variable ", strlen("variable "));
}

const struct libctfq_answer *find_leaf(const char *text)
{
	struct libctfq_failure *failure = NULL;
	struct libctfq_answer *answer;
	int err = find_marked(CTFQ_FIND_TYPE, text, &answer, &failure);

	/* A dict's name may hold a dot too, so only a text that is no type is taken as a path. */
	if (err == -EINVAL && has_steps(text)) {
		ctfq__free(failure);
		err = find_marked(CTFQ_FIND_PATH, text, &answer, &failure);
	}
	if (err) {
		explain(failure);
		return NULL;
	}
	pool_keep(answer);
	if (!answer->type) {
		fail(ENOTDIR, "%s: this command takes a named type or a path, with no * or []",
		     text);
		return NULL;
	}
	reply_doubt(answer->traits & DOUBTS_ABOUT_TYPE);
	return answer;
}

u64 find_certain_type(const char *text)
{
	const struct libctfq_answer *leaf = find_leaf(text);

	return leaf && accept_doubts(leaf->traits & DOUBTS_ABOUT_TYPE) ? leaf->type : 0;
}

u64 find_type(const char *text)
{
	const struct libctfq_answer *leaf = find_leaf(text);

	return leaf ? leaf->type : 0;
}

static struct libctfq_dict **keep_dicts(struct libctfq_dict **dicts,
					struct libctfq_failure *failure)
{
	if (!failure)
		return pool_keep(dicts);
	explain(failure);
	return pool_alloc(sizeof(*dicts));
}

struct libctfq_dict **find_dicts(const char *name)
{
	struct libctfq_failure *failure = NULL;
	struct libctfq_dict **dicts;

	ctfq__dicts_named(source, name, &dicts, &failure);
	return keep_dicts(dicts, failure);
}

struct libctfq_dict **all_dicts(void)
{
	struct libctfq_failure *failure = NULL;
	struct libctfq_dict **dicts;

	ctfq__dicts(source, &dicts, &failure);
	return keep_dicts(dicts, failure);
}

/* Returns @kernel and its parent, which in an archive can hold most or all of its types. */
static struct libctfq_dict **with_parent(struct libctfq_dict **dicts, struct libctfq_dict *kernel)
{
	struct libctfq_dict **pair = pool_alloc(3 * sizeof(*pair));

	pair[0] = kernel;
	libctfq_for_each(dicts, dict)
		if (dict->id == kernel->parent)
			pair[1] = dict;
	return pair;
}

struct libctfq_dict **main_dicts(void)
{
	struct libctfq_dict **dicts = find_dicts(NULL);

	libctfq_for_each(dicts, dict)
		if (!strcmp(dict->name, "vmlinux"))
			return with_parent(dicts, dict);
	return dicts;
}
