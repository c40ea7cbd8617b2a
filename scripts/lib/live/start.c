// SPDX-License-Identifier: GPL-2.0-or-later
/* Finding where in memory an expression starts: at a variable, or at a cast address. */
#include "lib/platform/words.h"
#include "start.h"
#include "statics.h"

static const struct libctfq_answer *find_from_variable(struct job *job, const char *text)
{
	LIBCTFQ_OPTS(libctfq_query, query, .what = CTFQ_FIND_PATH, .text = text,
		     .flags = CTFQ_QUERY_VARIABLE);
	struct libctfq_failure *failure;
	struct libctfq_answer *answer;

	if (!ctfq__query(job->ctfq, &query, &answer, &failure))
		return job_keep(job, answer);
	if (failure->reason == CTFQ_REASON_NO_VARIABLES)
		job_fail(job, ENOENT,
			 "'%.*s': no such variable: a kernel's BTF has only the per-CPU ones; 'sudo ctfq setup' adds the main ones, and with the kernel's debug package all",
			 failure->length, failure->text + failure->position);
	job_succeeded(job, failure);
	return NULL;
}

static bool take(const char **at, const char *token)
{
	*at += strspn(*at, SPACES);
	if (strncmp(*at, token, strlen(token)))
		return false;
	*at += strlen(token);
	return true;
}

/* "(TYPE *)ADDRESS".  An address is hexadecimal even without 0x, as an oops prints it. */
static bool take_cast(struct job *job, const char **at, const char **type, u64 *address)
{
	size_t length;
	char *end;

	if (!take(at, "("))
		return false;
	length = strcspn(*at, "*()[");
	*type = job_string(job, *at, length);
	*at += length;
	if (!take(at, "*") || !take(at, ")") || take(at, "-"))
		return false;
	errno = 0;
	*address = strtoull(*at, &end, 16);
	length = end - *at;
	*at = end;
	return length && !errno;
}

/* The steps start at what the pointer points to, so the first "->" becomes a ".". */
static const struct libctfq_answer *find_from_target(struct job *job, u64 type, const char *text,
						     const char *arrow)
{
	char *copy = job_copy(job, text);

	if (!copy)
		return NULL;
	memcpy(copy + (arrow - text), " .", 2);
	return job_find_steps(job, type, copy, arrow - text);
}

static const struct libctfq_answer *find_from_address(struct job *job, const char *text,
						      struct path_start *start)
{
	LIBCTFQ_OPTS(libctfq_query, cast, .what = CTFQ_FIND_TYPE);
	const struct libctfq_answer *type;
	const char *at = text;
	bool is_whole = take(&at, "*");
	bool is_valid = (is_whole || take(&at, "(")) &&
			take_cast(job, &at, &cast.text, &start->variable.address);

	if (is_whole)
		is_valid = is_valid && !at[strspn(at, SPACES)];
	else
		is_valid = is_valid && take(&at, ")") && take(&at, "->");
	if (!is_valid) {
		job_fail(job, EINVAL,
			 "'%s' is not of the form ((TYPE *)ADDRESS)->MEMBER... or *(TYPE *)ADDRESS",
			 text);
		return NULL;
	}
	start->name = "the address";
	start->is_pointer = true;
	start->is_located = true;
	type = job_query(job, &cast);
	if (!type || is_whole)
		return type;
	return find_from_target(job, type->type, text, at - strlen("->"));
}

static bool is_variable_path(struct job *job, const char *text)
{
	bool had_failed = job_failed(job);

	find_from_variable(job, text);
	return !job_catch(job, had_failed);
}

const struct libctfq_answer *start_parse(struct job *job, struct ctfq_map *map, const char *text,
					 struct path_start *start)
{
	const struct libctfq_answer *path;
	char first = text[strspn(text, SPACES)];

	*start = (struct path_start){};
	if (first == '(' || first == '*')
		return find_from_address(job, text, start);
	if (!is_variable_path(job, text)) {
		path = static_find(job, map, text, start);
		if (path || job_failed(job))
			return path;
	}
	path = find_from_variable(job, text);
	if (path)
		start->name = path->name;
	return path;
}

static bool check_stored(struct job *job, const struct libctfq_answer *path)
{
	const struct libctfq_answer *symbol =
		job_seek(job, path->dict, CTFQ_FIND_SYMBOL, path->name);

	return !symbol || variable_check_stored(job, path->name, symbol->type);
}

static bool locate_variable(struct job *job, const struct kallsyms *kallsyms,
			    const struct libctfq_answer *path, struct variable *variable)
{
	const struct libctfq_dict *dict = job_dict(job, path->dict);
	const char *module = dict ? kallsyms_module_of(job, dict) : NULL;

	if (!dict || !variable_locate(job, kallsyms, path->name, module, variable))
		return false;
	if (module && variable->namesake && !path->names_dict)
		return job_fail(job, ENOTUNIQ,
				"both %s and %s have a symbol %s: name one, as in %s:%s", module,
				variable->namesake->module ?: "vmlinux", path->name, module,
				path->name);
	return check_stored(job, path);
}

bool start_locate(struct job *job, const struct kallsyms *kallsyms,
		  const struct libctfq_answer *path, struct path_start *start)
{
	if (!start->is_located && !locate_variable(job, kallsyms, path, &start->variable))
		return false;
	if (kallsyms->hidden)
		return job_fail_system(job, EPERM,
				       "/proc/kallsyms: no permission to see addresses: it needs CAP_SYSLOG, and kernel.kptr_restrict below 2");
	return true;
}
