// SPDX-License-Identifier: GPL-2.0-or-later
/* A kprobe, from a function and expressions; and ctfq probe, which prints it. */
#include "ctfq/base/options.h"
#include "probe.h"

/* The kernel's MAX_ARG_NAME_LEN and MAX_EVENT_NAME_LEN, less a NUL. */
#define MAX_FIELD_NAME		32
#define MAX_EVENT_NAME		63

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
		if (!strcmp(name, probe->fields[i].name))
			return true;
	return false;
}

static bool add_field(struct probe *probe, struct field field)
{
	const char *wanted = field.name;

	if (probe->count == MAX_FIELDS)
		return fail(EOVERFLOW, "a kprobe takes at most %u arguments", MAX_FIELDS);
	field.name = pool_printf("%.*s", MAX_FIELD_NAME, wanted);
	for (int number = 2; is_taken(probe, field.name); number++)
		field.name = pool_printf("%.*s_%d", MAX_FIELD_NAME - 4, wanted, number);
	probe->fields[probe->count++] = field;
	probe->on_return |= field.root == ROOT_RETVAL;
	return true;
}

/* By the time a function returns, its arguments are gone unless the kernel has saved them. */
static bool check_on_return(const struct field *field)
{
	if (field->root == ROOT_STACK)
		return fail(EOPNOTSUPP, "'%s' is passed on the stack, which cannot go with retval",
			    field->text);
	if (field->root == ROOT_REGISTER && !kprobes_have("return probes support: $retval, $arg"))
		return fail(EOPNOTSUPP,
			    "'%s': this kernel's return probes lack the entry's arguments, which Linux 6.9 has",
			    field->text);
	return true;
}

bool probe_compile(struct probe *probe, char *const *words, int count)
{
	const char *event = command_options.event;

	if (event && (!is_name(event) || strlen(event) > MAX_EVENT_NAME))
		return fail(EINVAL, "--event takes a C name of at most %u bytes", MAX_EVENT_NAME);
	if (!target_find(&probe->target, words[0]))
		return false;
	for (int i = 1; i < count; i++) {
		struct field field;

		if (!expression_compile(&probe->target, words[i], &field) || !add_field(probe, field))
			return false;
	}
	for (u32 i = 0; probe->on_return && i < probe->count; i++)
		if (!check_on_return(&probe->fields[i]))
			return false;
	return true;
}

const char *probe_event(const struct probe *probe)
{
	return command_options.event ?: pool_printf("%.*s", MAX_EVENT_NAME, probe->target.function);
}

const char *probe_site(const struct probe *probe)
{
	const struct target *target = &probe->target;

	return target->module ? pool_printf("%s:%s", target->module, target->function) :
				target->function;
}

static const char *probe_line(const struct probe *probe)
{
	const char *line = pool_printf("%c:ctfq/%s %s", probe->on_return ? 'r' : 'p',
				       probe_event(probe), probe_site(probe));

	for (u32 i = 0; i < probe->count; i++)
		line = pool_printf("%s %s=%s", line, probe->fields[i].name,
				   fetch_text(&probe->fields[i].fetch));
	return line;
}

/* What trace does to a value after the kernel has fetched it, a bare line cannot. */
static void check_unaided(const struct field *field)
{
	if (field->addend)
		fail(ENOTDIR,
		     "'%s' is %llu bytes past a pointer, and a kprobe cannot add: use trace",
		     field->text, field->addend);
	else if (field->fetch.width && field->style != IN_HEX &&
		 describe_resolved(field->type).traits & CTFQ_SIGNED)
		fail(ENOTDIR,
		     "'%s' is signed, and a kprobe shows its %u bits unsigned: use trace, or add :x for the bare bits",
		     field->text, field->fetch.width);
}

void do_probe(const struct arguments *arguments)
{
	struct probe *probe = pool_alloc(sizeof(*probe));

	if (!probe_compile(probe, arguments->words, arguments->count))
		return;
	for (u32 i = 0; i < probe->count; i++)
		check_unaided(&probe->fields[i]);
	json_string("function", probe->target.function);
	json_string("module", probe->target.module);
	json_string("line", probe_line(probe));
	say("%s\n", probe_line(probe));
}
