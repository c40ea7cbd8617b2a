// SPDX-License-Identifier: GPL-2.0-or-later
/* Where a variable of the running kernel is. */
#include "variable.h"

/* Modules' per-CPU variables come from a small reserve that follows the kernel's. */
#define MODULE_RESERVE (1U << 20)

struct search {
	const char *name;
	const char *module;
	struct variable *variable;
	u32 copies;
	u64 per_cpu_start;
	u64 per_cpu_end;
	bool any_address;
};

static void note(void *context, const struct kernel_symbol *symbol)
{
	struct search *search = context;

	search->any_address |= symbol->address && kernel_symbol_is_code(symbol);
	if (!strcmp(symbol->name, search->name) && kernel_symbol_is_in(symbol, search->module)) {
		search->variable->address = symbol->address;
		search->copies++;
	} else if (!strcmp(symbol->name, search->name)) {
		search->variable->namesakes++;
	}
	if (symbol->module)
		return;
	if (!strcmp(symbol->name, "__per_cpu_start"))
		search->per_cpu_start = symbol->address;
	else if (!strcmp(symbol->name, "__per_cpu_end"))
		search->per_cpu_end = symbol->address;
	else if (!strcmp(symbol->name, "__per_cpu_offset"))
		search->variable->per_cpu_offsets = symbol->address;
	else if (!strcmp(symbol->name, "nr_cpu_ids"))
		search->variable->nr_cpu_ids = symbol->address;
}

bool variable_locate(const char *name, const char *module, struct variable *variable)
{
	struct search search = { name, module, variable };

	*variable = (struct variable){};
	if (!kallsyms_each(note, &search))
		return fail_setup(errno, "/proc/kallsyms: %m: it needs CONFIG_KALLSYMS_ALL");
	if (!search.copies)
		return fail(ENODATA,
			    "%s has no symbol: it is __initdata or optimised away, or the kernel lacks CONFIG_KALLSYMS_ALL",
			    name);
	if (search.copies > 1)
		return fail(ENOTUNIQ,
			    "%u symbols are named %s, and nothing says which has this type",
			    search.copies, name);
	variable->hidden = !search.any_address;
	variable->per_cpu = search.per_cpu_end && variable->address >= search.per_cpu_start &&
			    variable->address < search.per_cpu_end + (module ? MODULE_RESERVE : 0);
	return !failed();
}
