// SPDX-License-Identifier: GPL-2.0-or-later
#include "answers.h"

static char *take_line(const char **text)
{
	size_t length = strcspn(*text, "\n");
	char *line = memcpy(arena_alloc(length + 1), *text, length);

	*text += length + !!(*text)[length];
	return line;
}

/* Returns the first value of @key in the JSON @reply, as it is written; "null" if there is none. */
static const char *value_of(const char *reply, const char *key)
{
	const char *quoted = text_of("\"%s\":", key), *at = strstr(reply, quoted);

	if (!at)
		return "null";
	at += strlen(quoted);
	return text_of("%.*s", (int)strcspn(at, ",}"), at);
}

static bool has(const char *reply, const char *key)
{
	return strcmp(value_of(reply, key), "null");
}

static bool fails_with(const char *reply, const char *error)
{
	return strstr(value_of(reply, "error"), error);
}

static bool lost(struct allowance allowance, const char *loss)
{
	return strstr(allowance.losses, text_of("\"loss\":\"%s\"", loss));
}

static bool lost_some_answers(struct allowance allowance)
{
	static const char *const losses[] = {
		"wrapped", "array_order", "type", "opaque", "large_struct", "member", "enumerator",
	};

	for (size_t i = 0; i < ARRAY_SIZE(losses); i++)
		if (lost(allowance, losses[i]))
			return true;
	return false;
}

/* In BTF, a type from inside a function completes a forward of its name. */
static bool may_complete_forwards(struct allowance allowance)
{
	return allowance.names_clash || lost(allowance, "scope");
}

static bool has_numbers(const char *reply)
{
	return !has(reply, "error") &&
	       (has(reply, "bit_offset") || has(reply, "size") || has(reply, "value"));
}

/* BTF has no unknown size, so `ctfq export` writes 0 and reports the type as lost. */
static bool is_reported_zero(const char *original, const char *copy, struct allowance allowance)
{
	if (!allowance.is_btf || !lost(allowance, "type") || strcmp(value_of(copy, "size"), "0"))
		return false;
	return fails_with(original, "ENODATA") || (!has(original, "error") && !has(original, "size"));
}

static const char *compare_numbers(const char *original, const char *copy,
				   struct allowance allowance)
{
	static const char *const keys[] = { "bit_offset", "bit_size", "value", "size" };

	for (size_t i = 0; i < ARRAY_SIZE(keys); i++) {
		if (!strcmp(value_of(original, keys[i]), value_of(copy, keys[i])) ||
		    (!has(copy, keys[i]) && lost_some_answers(allowance)) ||
		    (!has(original, keys[i]) && may_complete_forwards(allowance)) ||
		    (!strcmp(keys[i], "size") && is_reported_zero(original, copy, allowance)))
			continue;
		return text_of("%s differs", keys[i]);
	}
	if (allowance.is_btf || allowance.names_clash || !has(original, "doubt") ||
	    !has(original, "size") != !has(copy, "size"))
		return NULL;
	return has(copy, "doubt") ? NULL : "a doubt is gone";
}

/*
 * Returns a probe's line from its '=' on.  The event's name is skipped, as it has the module's
 * name.
 */
static const char *fetch_of(const char *reply)
{
	return strchrnul(value_of(reply, "line"), '=');
}

/*
 * The copy (an export or a link of the original types) may fail to locate a probe's argument.  It
 * must not give another location, nor accept a probe that the original refuses because the compiler
 * changed the function.
 */
static const char *compare_probes(const char *original, const char *copy,
				  struct allowance allowance)
{
	if (!has(copy, "line") || lost(allowance, "arguments") || lost_some_answers(allowance))
		return NULL;
	if (strstr(original, "the compiler"))
		return "a changed function is probed";
	if (has(original, "line") && strcmp(fetch_of(original), fetch_of(copy)))
		return "the probe differs";
	return NULL;
}

/* Whether the copy rightly finds an integer by a name that fails in the original. */
static bool reveals_integer(const char *original, const char *copy, struct allowance allowance)
{
	if (strcmp(value_of(copy, "resolved_kind"), "\"integer\""))
		return false;
	/* BTF has no record for void, so an integer of that name is the only one there. */
	if (allowance.is_btf && fails_with(original, "ENOTUNIQ"))
		return strstr(original, "\"kind\":\"void\"");
	return allowance.shifts_integers && fails_with(original, "ENOENT");
}

/* An array of a forward declaration has no size, and so no stride. */
static bool needs_definition(const char *reply)
{
	return strstr(reply, "declared but not defined") || strstr(reply, "]: the type's size is unknown");
}

static bool needs_symbol(const char *question, const char *reply)
{
	return !strncmp(question, "symbol", strlen("symbol")) || has(reply, "variable");
}

static const char *compare_answers(const char *question, const char *original, const char *copy,
				   struct allowance allowance)
{
	/* With one definition of a name lost or hidden, another answers in its place. */
	if (allowance.names_clash &&
	    (lost_some_answers(allowance) || has(copy, "error") || fails_with(original, "ENOENT")))
		return NULL;
	if (allowance.lacks_symbols && needs_symbol(question, original) && fails_with(copy, "ENOENT"))
		return NULL;
	if (!strncmp(question, "probe", strlen("probe")))
		return compare_probes(original, copy, allowance);
	if (!has_numbers(copy))
		return has_numbers(original) && !lost_some_answers(allowance) ?
		       "an answer is gone" : NULL;
	if (needs_definition(original) && may_complete_forwards(allowance))
		return NULL;
	if (reveals_integer(original, copy, allowance))
		return NULL;
	if (has(original, "error"))
		return is_reported_zero(original, copy, allowance) ? NULL :
								     "an error became an answer";
	return compare_numbers(original, copy, allowance);
}

static const char *difference(const char *what, const char *question, const char *left,
			      const char *right)
{
	return text_of("%s\n%s\n%.600s\n%.600s", what, question, left, right);
}

const char *answers_differ(const char *questions, const char *original, const char *copy,
			   struct allowance allowance)
{
	while (*questions) {
		const char *question = take_line(&questions);
		const char *left = take_line(&original), *right = take_line(&copy);
		const char *what = compare_answers(question, left, right, allowance);

		if (what)
			return difference(what, question, left, right);
	}
	return NULL;
}

/*
 * Removes the dict's number, which differs between runs, from each type handle in @reply.  A handle
 * is "@0x", that number, and eight hex digits for the type.
 */
static const char *without_dict_numbers(char *reply)
{
	for (char *at = reply; (at = strstr(at, "@0x"));) {
		size_t digits = strspn(at += strlen("@0x"), "0123456789abcdef");

		if (digits > 8)
			memmove(at, at + digits - 8, strlen(at + digits - 8) + 1);
	}
	return reply;
}

const char *replies_differ(const char *questions, const char *left, const char *right)
{
	while (*questions) {
		const char *question = take_line(&questions);
		const char *one = without_dict_numbers(take_line(&left));
		const char *other = without_dict_numbers(take_line(&right));

		if (strcmp(one, other))
			return difference("the replies differ", question, one, other);
	}
	return NULL;
}
