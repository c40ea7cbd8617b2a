// SPDX-License-Identifier: GPL-2.0-or-later
/* ctfq probe: a line for kprobe_events, from expressions over a function's parameters. */
#include <ctype.h>
#include <elf.h>
#include <sys/utsname.h>

#include "commands.h"
#include "fetch.h"
#include "presence.h"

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

static bool choose_machine(struct probe *probe, u32 dict_id)
{
	const struct ctfq_dict_record *dict = dict_by_id(dict_id);
	const struct input *input = source_input(dict_id);
	struct utsname system;

	if (input && input->machine)
		probe->machine = input->machine;
	else if (!uname(&system))
		probe->machine = !strcmp(system.machine, "x86_64") ? EM_X86_64 :
				 !strcmp(system.machine, "aarch64") ? EM_AARCH64 : EM_NONE;
	if (dict && dict->pointer_size == 8 && !dict->big_endian &&
	    (probe->machine == EM_X86_64 || probe->machine == EM_AARCH64))
		return true;
	return fail(
		EOPNOTSUPP,
		"probe knows only the calling conventions of x86-64 and little-endian arm64, with 8-byte pointers");
}

/* NULL for the kernel itself, and for the dicts of a program's source files. */
static const char *module_of(u32 dict_id)
{
	const struct ctfq_dict_record *dict = dict_by_id(dict_id);
	const struct input *input = source_input(dict_id);
	char *name;

	if (!dict || !dict->parent)
		return NULL;
	if (input && input->catalog->peers && dict->id != input->catalog->main->id)
		return NULL;
	name = pool_printf("%s", ctfq_dict_record_name(dict));
	for (char *dash = name; (dash = strchr(dash, '-'));)
		*dash = '_';
	return strcmp(name, "vmlinux") ? name : NULL;
}

static bool is_name(const char *text)
{
	return *text && !isdigit((u8)*text) && !text[strspn(text, NAME_BYTES)];
}

/* Returns the parameter called @name, or argN, and sets @index; or fails the reply. */
static const struct ctfq_record *find_parameter(const struct probe *probe, const char *name,
						u32 *index)
{
	const struct ctfq_result *parameters = members_of(probe->type);
	const char *known = "";
	u64 number = 0;
	bool numbered = !strncmp(name, "arg", 3) && parse_number(name + 3, &number);

	*index = 0;
	ctfq_for_each_record(parameters, parameter) {
		const char *own = ctfq_record_name(parameter);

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

/* Takes the steps of @text that follow its first @skip bytes, from @type. */
static bool ask_path(u64 type, const char *text, size_t skip, struct ctfq_query *query)
{
	int err;

	ctfq_client_query(&client, query, CTFQ_FIND_PATH, text + skip);
	ctfq_query_set_hops(query, pool_alloc(CTFQ_MAX_HOPS * sizeof(struct ctfq_hop)),
			    CTFQ_MAX_HOPS);
	query->scope = 0;
	query->from = type;
	err = ctfq_client_call(&client, CTFQ_IOC_FIND, query);
	if (!err)
		return true;
	query->answer.error.code = -err;
	query->answer.error.position += skip;
	explain(CTFQ_FIND_PATH, text, &query->answer);
	return false;
}

/* @expression is [NAME=]PARAMETER[STEP...][:x|:s].  Returns NAME=FETCH, or fails the reply. */
static const char *make_field(struct probe *probe, const char *expression)
{
	const char *equals = strchr(expression, '='), *start = equals ? equals + 1 : expression;
	char *text = pool_printf("%s", start + strspn(start, SPACES)), *colon = strrchr(text, ':');
	const char *name = equals ? pool_string(expression, equals - expression) :
				    default_name(text);
	size_t length = strspn(text, NAME_BYTES);
	enum style style = !colon ? BY_TYPE : !strcmp(colon, ":x") ? IN_HEX :
			   !strcmp(colon, ":s") ? AS_STRING : BY_TYPE;
	const struct ctfq_record *parameter;
	struct ctfq_query path;
	struct place place;
	u32 index;

	if (style != BY_TYPE)
		*colon = 0;
	if (!length || length > CTFQ_MAX_QUERY || !is_name(name)) {
		fail(EINVAL, "'%s' is not of the form [NAME=]PARAMETER[->MEMBER...][:x|:s]",
		     expression);
		return "";
	}
	parameter = find_parameter(probe, pool_string(text, length), &index);
	if (!parameter || !ask_path(parameter->type, text, length, &path) ||
	    !abi_place(probe->machine, probe->type, index, &place))
		return "";
	if (probe->alike && path.answer.nr_hops) {
		fail(ENOTUNIQ,
		     "%s has several definitions, whose parameters may point to different types",
		     probe->function);
		return "";
	}
	return pool_printf("%s=%s", claim_name(probe, name),
			   fetch_path(&place, &path, style, text));
}

static bool find_function(struct probe *probe, const char *text, const char **module)
{
	struct ctfq_answer answer;

	if (!find(CTFQ_FIND_SYMBOL, text, &answer))
		return false;
	probe->function = bare_name(text);
	probe->type = answer.type;
	probe->alike = answer.traits & CTFQ_ALIKE;
	*module = module_of(answer.dict);
	if (answer.resolved_kind != CTFQ_KIND_FUNCTION)
		return fail(ENOTDIR, "%s is a variable, not a function", probe->function);
	if (!is_name(probe->function) || (*module && (*module)[strspn(*module, NAME_BYTES)]))
		return fail(EINVAL, "%s: a kprobe cannot name this function or its module", text);
	return choose_machine(probe, answer.dict) &&
	       check_presence(probe->function, *module, answer.dict);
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
