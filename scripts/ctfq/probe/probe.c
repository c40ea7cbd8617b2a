// SPDX-License-Identifier: GPL-2.0-or-later
/* ctfq probe: a line for kprobe_events, from expressions over a function's parameters. */
#include <ctype.h>
#include <elf.h>
#include <sys/utsname.h>

#include "ctfq/live/kallsyms.h"
#include "ctfq/query/find.h"
#include "fetch.h"
#include "presence.h"
#include "probe.h"

/* The kernel's MAX_TRACE_ARGS, MAX_ARG_NAME_LEN and MAX_EVENT_NAME_LEN, less a NUL. */
#define MAX_FIELDS		128
#define MAX_FIELD_NAME		32
#define MAX_EVENT_NAME		63

#define NAME_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

struct probe {
	const char *function;
	u64 type;
	/* Several functions have this name and prototype. */
	bool alike;
	u16 machine;
	const char *names[MAX_FIELDS];
	u32 count;
};

static u16 host_machine(void)
{
	struct utsname system;

	if (uname(&system))
		return EM_NONE;
	if (!strcmp(system.machine, "x86_64"))
		return EM_X86_64;
	return strcmp(system.machine, "aarch64") ? EM_NONE : EM_AARCH64;
}

static bool choose_machine(struct probe *probe, const struct libctfq_dict *dict)
{
	probe->machine = dict->machine ?: host_machine();
	if (dict->pointer_size == 8 && !dict->big_endian &&
	    (probe->machine == EM_X86_64 || probe->machine == EM_AARCH64))
		return true;
	return fail(
		EOPNOTSUPP,
		"probe knows only the calling conventions of x86-64 and little-endian arm64, with 8-byte pointers");
}

static bool is_name(const char *text)
{
	return *text && !isdigit((u8)*text) && !text[strspn(text, NAME_BYTES)];
}

/* Returns the parameter called @name, or argN, and sets @index; or fails the reply. */
static const struct libctfq_entry *find_parameter(const struct probe *probe, const char *name,
						  u32 *index)
{
	struct libctfq_entry **parameters = members_of(probe->type);
	const char *known = "";
	u64 number = 0;
	bool numbered = !strncmp(name, "arg", 3) && parse_number(name + 3, &number);

	*index = 0;
	libctfq_for_each(parameters, parameter) {
		const char *own = parameter->name;

		if (numbered ? number == *index + 1 : !strcmp(name, own))
			return parameter;
		if (*own)
			known = pool_printf("%s%s%s", known, *known ? ", " : "", own);
		++*index;
	}
	if (number > *index && describe_resolved(probe->type).traits & CTFQ_VARARGS)
		fail(ENODATA, "%s of %s is a variable argument, whose type is not known", name,
		     probe->function);
	else if (numbered || !*index)
		fail(ENOENT, "%s has no %s: it takes %u", probe->function, name, *index);
	else if (*known)
		fail(ENOENT, "%s has no parameter '%s', only %s", probe->function, name, known);
	else
		fail(ENOENT, "'%s': the type data has no parameter names: use arg1 to arg%u", name,
		     *index);
	return NULL;
}

/* The last member in @text, or else the parameter. */
static const char *default_name(const char *text)
{
	const char *start = text;

	for (const char *at = text; *at; at++)
		if (*at == '.' || *at == '>')
			start = at + 1 + strspn(at + 1, SPACES);
	start = pool_string(start, strspn(start, NAME_BYTES));
	return is_name(start) ? start : "field";
}

static bool is_taken(const struct probe *probe, const char *name)
{
	static const char *const reserved[] = {
		"common_type", "common_flags", "common_preempt_count", "common_pid", "common_tgid",
		"__probe_ip", "__probe_ret_ip", "__probe_func",
	};

	for (size_t i = 0; i < ARRAY_SIZE(reserved); i++)
		if (!strcmp(name, reserved[i]))
			return true;
	for (u32 i = 0; i < probe->count; i++)
		if (!strcmp(name, probe->names[i]))
			return true;
	return false;
}

static const char *claim_name(struct probe *probe, const char *wanted)
{
	const char *name = pool_printf("%.*s", MAX_FIELD_NAME, wanted);

	for (int number = 2; is_taken(probe, name); number++)
		name = pool_printf("%.*s_%d", MAX_FIELD_NAME - 4, wanted, number);
	probe->names[probe->count++] = name;
	return name;
}

/* Takes the steps of @text that follow its first @skip bytes, from @type.  NULL on failure. */
static const struct libctfq_answer *find_path(u64 type, const char *text, size_t skip)
{
	LIBCTFQ_OPTS(libctfq_query, query, .what = CTFQ_FIND_PATH, .text = text, .skip = skip,
		     .from = type);
	struct libctfq_failure *failure;
	struct libctfq_answer *answer;

	if (ctfq__query(source, &query, &answer, &failure))
		explain(failure);
	return pool_keep(answer);
}

/* Cuts :x or :s off the end of @text. */
static enum style take_style(char *text)
{
	char *colon = strrchr(text, ':');

	if (!colon || (strcmp(colon, ":x") && strcmp(colon, ":s")))
		return BY_TYPE;
	*colon = 0;
	return colon[1] == 'x' ? IN_HEX : AS_STRING;
}

/* @expression is [NAME=]PARAMETER[STEP...][:x|:s].  Returns NAME=FETCH, or fails the reply. */
static const char *make_field(struct probe *probe, const char *expression)
{
	const char *equals = strchr(expression, '='), *start = equals ? equals + 1 : expression;
	char *text = pool_printf("%s", start + strspn(start, SPACES));
	const char *name = equals ? pool_string(expression, equals - expression) :
				    default_name(text);
	size_t length = strspn(text, NAME_BYTES);
	enum style style = take_style(text);
	const struct libctfq_entry *parameter;
	const struct libctfq_answer *path;
	struct place place;
	u32 index;

	if (!length || length > CTFQ_MAX_QUERY || !is_name(name)) {
		fail(EINVAL, "'%s' is not of the form [NAME=]PARAMETER[->MEMBER...][:x|:s]",
		     expression);
		return "";
	}
	parameter = find_parameter(probe, pool_string(text, length), &index);
	path = parameter ? find_path(parameter->type, text, length) : NULL;
	if (!path || !abi_place(probe->machine, probe->type, index, &place))
		return "";
	if (path->traits & CTFQ_DOUBT_PERCPU) {
		fail(ENOTDIR,
		     "'%s' follows a per-CPU pointer, which holds no address that a kprobe could read",
		     text);
		return "";
	}
	reply_doubt(path->traits);
	if (probe->alike && (path->from_target || path->nr_hops)) {
		fail(ENOTUNIQ,
		     "%s has several definitions, whose parameters may point to different types",
		     probe->function);
		return "";
	}
	return pool_printf("%s=%s", claim_name(probe, name),
			   fetch_path(&place, path, style, text));
}

static bool find_function(struct probe *probe, const char *text, const char **module)
{
	const struct libctfq_answer *answer = find(CTFQ_FIND_SYMBOL, text);
	const struct libctfq_dict *dict = answer ? dict_by_id(answer->dict) : NULL;

	if (!dict)
		return false;
	probe->function = answer->name;
	probe->type = answer->type;
	probe->alike = answer->traits & CTFQ_ALIKE;
	*module = kallsyms_module_of(dict);
	if (answer->resolved_kind != CTFQ_KIND_FUNCTION)
		return fail(ENOTDIR, "%s is a variable, not a function", probe->function);
	if (!is_name(probe->function) || (*module && (*module)[strspn(*module, NAME_BYTES)]))
		return fail(EINVAL, "%s: a kprobe cannot name this function or its module", text);
	return choose_machine(probe, dict) && check_presence(probe->function, *module, dict->id);
}

void do_probe(const struct arguments *arguments)
{
	struct probe probe = {};
	const char *module, *line;

	if (arguments->count - 1 > MAX_FIELDS) {
		fail(EOVERFLOW, "a kprobe takes at most %u arguments", MAX_FIELDS);
		return;
	}
	if (!find_function(&probe, arguments->words[0], &module))
		return;
	line = pool_printf("p:ctfq/%.*s %s%s%s", MAX_EVENT_NAME, probe.function, module ?: "",
			   module ? ":" : "", probe.function);
	for (int i = 1; i < arguments->count && !failed(); i++)
		line = pool_printf("%s %s", line, make_field(&probe, arguments->words[i]));
	json_string("function", probe.function);
	json_string("module", module);
	json_string("line", line);
	say("%s\n", line);
}
