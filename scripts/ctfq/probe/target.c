// SPDX-License-Identifier: GPL-2.0-or-later
/* The function that a probe is on. */
#include <ctype.h>
#include <elf.h>
#include <sys/utsname.h>
#include <tracefs.h>

#include "ctfq/base/options.h"
#include "ctfq/live/text_file.h"
#include "ctfq/query/find.h"
#include "presence.h"
#include "producer.h"
#include "target.h"

/* Stands for a machine that is known, and is neither of the two. */
#define OTHER_MACHINE EM_NUM

bool is_name(const char *text)
{
	return *text && !isdigit((u8)*text) && !text[strspn(text, NAME_BYTES)];
}

static u16 host_machine(void)
{
	struct utsname system;

	if (uname(&system))
		return OTHER_MACHINE;
	if (!strcmp(system.machine, "x86_64"))
		return EM_X86_64;
	return strcmp(system.machine, "aarch64") ? OTHER_MACHINE : EM_AARCH64;
}

static bool has_path(const char *path)
{
	return find_quietly(CTFQ_FIND_PATH, path);
}

/* A kernel's struct pt_regs shows its machine.  Every kernel has a struct thread_info. */
static u16 proven_machine(const struct libctfq_dict *dict)
{
	if (source_is_kernel())
		return host_machine();
	if (dict->machine && dict->machine != EM_BPF)
		return dict->machine;
	if (has_path("struct pt_regs.orig_ax"))
		return EM_X86_64;
	if (has_path("struct pt_regs.pstate") && has_path("struct pt_regs.orig_x0"))
		return EM_AARCH64;
	return has_path("struct thread_info.flags") ? OTHER_MACHINE : EM_NONE;
}

static bool choose_machine(struct target *target, const struct libctfq_dict *dict)
{
	u16 proven = proven_machine(dict);

	if (proven && command_options.machine && proven != command_options.machine)
		return fail(EINVAL, "--machine contradicts the machine that the types are for");
	target->machine = proven ?: command_options.machine;
	if (dict->pointer_size == 8 && !dict->big_endian &&
	    (!target->machine || target->machine == EM_X86_64 || target->machine == EM_AARCH64))
		return true;
	return fail(EOPNOTSUPP,
		    "probe knows only the calling conventions of x86-64 and little-endian arm64, with 8-byte pointers");
}

void target_uses(struct target *target, u32 dict)
{
	const struct libctfq_dict *used = dict_by_id(dict);
	const char *module = used ? kallsyms_module_of(used) : NULL, **modules;

	if (!module)
		return;
	modules = pool_alloc((target->nr_modules + 1) * sizeof(*modules));
	for (u32 i = 0; i < target->nr_modules; i++) {
		if (!strcmp(target->modules[i], module))
			return;
		modules[i] = target->modules[i];
	}
	modules[target->nr_modules++] = module;
	target->modules = modules;
}

/* A function that is inlined in other source files has a prototype from those too. */
static void prefer_placed(struct target *target, const char *text, u32 dict)
{
	struct libctfq_entry **candidates;

	if (ctfq__candidates(source, CTFQ_FIND_SYMBOL, text, &candidates, NULL) < 0)
		return;
	libctfq_for_each((struct libctfq_entry **)pool_keep(candidates), candidate)
		if ((candidate->dict == dict || !target->module) &&
		    describe_resolved(candidate->type).traits & CTFQ_PLACED)
			target->type = candidate->type;
}

bool target_find(struct target *target, const char *text)
{
	const struct libctfq_answer *answer = find(CTFQ_FIND_SYMBOL, text);
	const struct libctfq_dict *dict = answer ? dict_by_id(answer->dict) : NULL;
	const char *module = dict ? kallsyms_module_of(dict) : NULL;
	struct presence presence;

	if (!dict)
		return false;
	*target = (struct target){
		.function = answer->name,
		.module = module,
		.type = answer->type,
		.alike = answer->traits & CTFQ_ALIKE,
		.kallsyms = source_is_kernel() ? kallsyms_read() : NULL,
	};
	if (answer->resolved_kind != CTFQ_KIND_FUNCTION)
		return fail(ENOTDIR, "%s is a variable, not a function", target->function);
	if (!is_name(target->function) || (module && module[strspn(module, NAME_BYTES)]))
		return fail(EINVAL, "%s: a kprobe cannot name this function or its module", text);
	presence = (struct presence){ target->function, module, strchr(text, ':'), dict->id,
				      target->kallsyms };
	if (!choose_machine(target, dict) || !check_presence(&presence))
		return false;
	target_uses(target, dict->id);
	prefer_placed(target, text, dict->id);
	/* gcc renames a function that it changes.  clang does not, but it changes only local ones. */
	target->may_be_changed = !(describe_resolved(target->type).traits & CTFQ_PLACED) &&
				 !presence.is_global && may_be_from_clang(dict);
	return !failed();
}

static bool check_unchanged(const struct target *target)
{
	return !target->may_be_changed ||
	       fail(ENODATA,
		    "clang may have changed the arguments and result of %s, which is not known to be global, and only DWARF shows that: give ctfq-link the DWARF, or probe it without them",
		    target->function);
}

bool target_has_result(const struct target *target)
{
	if (describe_resolved(target->type).traits & CTFQ_MISPLACED)
		return fail(ENODATA,
			    "the compiler may have changed %s so that it returns nothing: probe its caller",
			    target->function);
	return check_unchanged(target);
}

bool target_place(const struct target *target, u32 index, struct place *place)
{
	struct place other;

	if (!check_unchanged(target))
		return false;
	if (members_of(target->type)[index]->traits & CTFQ_MISPLACED)
		return fail(ENODATA,
			    "arg%u of %s may not be where its prototype says: the compiler has dropped or moved parameters",
			    index + 1, target->function);
	if (target->machine)
		return abi_place(target->machine, target->type, index,
				 describe_resolved(target->type).traits & CTFQ_PLACED, place);
	/* A kernel's types always prove their machine, so these are no arm64 kernel's. */
	if (!abi_place(EM_X86_64, target->type, index, true, place) ||
	    !abi_place(EM_AARCH64, target->type, index, true, &other))
		return false;
	if (place->kind == other.kind && place->at == other.at &&
	    place->by_reference == other.by_reference)
		return true;
	return fail(ENODATA,
		    "the place of arg%u depends on the machine, which the file does not name: give --machine x86_64 or arm64",
		    index + 1);
}

bool kprobes_have(const char *text)
{
	const char *root, *readme = NULL;

	if (source_is_kernel() && tracefs_tracing_dir_is_mounted(false, &root) > 0)
		readme = read_text_file(pool_printf("%s/README", root));
	return !readme || strstr(readme, text);
}
