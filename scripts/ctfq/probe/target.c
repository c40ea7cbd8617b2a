// SPDX-License-Identifier: GPL-2.0-or-later
/* The function that a probe is on. */
#include <ctype.h>
#include <elf.h>
#include <sys/utsname.h>

#include "ctfq/base/options.h"
#include "ctfq/live/kallsyms.h"
#include "ctfq/live/tracefs.h"
#include "ctfq/query/find.h"
#include "presence.h"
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
	struct libctfq_answer *answer;
	int err = ctfq__find(source, CTFQ_FIND_PATH, path, &answer, NULL);

	ctfq__free(answer);
	return !err;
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

bool target_find(struct target *target, const char *text)
{
	const struct libctfq_answer *answer = find(CTFQ_FIND_SYMBOL, text);
	const struct libctfq_dict *dict = answer ? dict_by_id(answer->dict) : NULL;
	const char *module = dict ? kallsyms_module_of(dict) : NULL;

	if (!dict)
		return false;
	*target = (struct target){
		.function = answer->name,
		.module = module,
		.type = answer->type,
		.alike = answer->traits & CTFQ_ALIKE,
	};
	if (answer->resolved_kind != CTFQ_KIND_FUNCTION)
		return fail(ENOTDIR, "%s is a variable, not a function", target->function);
	if (!is_name(target->function) || (module && module[strspn(module, NAME_BYTES)]))
		return fail(EINVAL, "%s: a kprobe cannot name this function or its module", text);
	return choose_machine(target, dict) && check_presence(target->function, module, dict->id);
}

bool target_place(const struct target *target, u32 index, struct place *place)
{
	struct place other;

	if (target->machine)
		return abi_place(target->machine, target->type, index, place);
	if (!abi_place(EM_X86_64, target->type, index, place) ||
	    !abi_place(EM_AARCH64, target->type, index, &other))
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
	const char *readme = source_is_kernel() ? tracefs_read("README") : NULL;

	return !readme || strstr(readme, text);
}
