// SPDX-License-Identifier: GPL-2.0-or-later
/* Where a variable of the running kernel is. */
#include <ctype.h>

#include "variable.h"

/* kallsyms calls a module's per-CPU symbols absolute, and before Linux 6.15 those of x86 too. */
static bool is_per_cpu(const struct kallsyms *kallsyms, const struct kernel_symbol *symbol)
{
	return tolower(symbol->type) == 'a' ||
	       kallsyms_between(kallsyms, symbol, "__per_cpu_start", "__per_cpu_end");
}

bool variable_locate(const struct kallsyms *kallsyms, const char *name, const char *module,
		     struct variable *variable)
{
	const struct kernel_symbol *found = NULL;
	u32 copies = 0;

	*variable = (struct variable){};
	kallsyms_for_each(kallsyms, symbol) {
		if (strcmp(symbol->name, name))
			continue;
		if (kernel_symbol_is_in(symbol, module)) {
			found = symbol;
			copies++;
		} else {
			variable->namesake = symbol;
		}
	}
	if (!copies)
		return fail(ENODATA,
			    "%s has no symbol: it is __initdata or optimised away, or the kernel lacks CONFIG_KALLSYMS_ALL",
			    name);
	if (copies > 1)
		return fail(ENOTUNIQ,
			    "%u symbols are named %s, and nothing says which has this type", copies,
			    name);
	variable->address = found->address;
	variable->per_cpu = is_per_cpu(kallsyms, found);
	if (!variable->per_cpu && kallsyms_between(kallsyms, found, "__init_begin", "__init_end"))
		return fail(ENODATA, "%s is __initdata: its memory was freed after boot", name);
	return true;
}

bool variable_check_stored(const char *name, u64 type)
{
	return !is_tagged(type, "optimized") ||
	       fail(ENODATA, "the compiler keeps %s in another form than its type's", name);
}
