// SPDX-License-Identifier: GPL-2.0-or-later
/* Whether a function that has a type also has code: one copy, with that prototype. */
#include <elf.h>
#include <err.h>

#include "ctfq/live/kallsyms.h"
#include "presence.h"

struct census {
	const char *function;
	const char *module;
	u32 copies;
	/* In modules.  A kprobe that names no module matches these too. */
	u32 namesakes;
	const char *clone;
};

static void count_symbol(struct census *census, const char *name)
{
	size_t length = strlen(census->function);

	if (strncmp(name, census->function, length))
		return;
	if (!name[length])
		census->copies++;
	/* A cold part is jumped to, and an alias is the same code. */
	else if (name[length] == '.' && !strstr(name, ".cold") && !strstr(name, ".localalias"))
		census->clone = pool_printf("%s", name);
}

static void count_kernel_symbol(void *context, const struct kernel_symbol *symbol)
{
	struct census *census = context;

	if (!kernel_symbol_is_code(symbol))
		return;
	if (kernel_symbol_is_in(symbol, census->module))
		count_symbol(census, symbol->name);
	else if (!census->module && !strcmp(symbol->name, census->function))
		census->namesakes++;
}

static bool count_in_file(struct census *census, u32 dict)
{
	struct libctfq_failure *failure = NULL;
	struct libctfq_elf_symbol **symbols;

	if (ctfq__elf_symbols(source, dict, census->function, &symbols, &failure) == -ENODATA) {
		ctfq__free(failure);
		return false;
	}
	if (!succeeded(failure))
		return true;
	libctfq_for_each(symbols, symbol) {
		/* A function written in assembly may have no type. */
		if (symbol->defined && (symbol->type == STT_FUNC || symbol->type == STT_NOTYPE))
			count_symbol(census, symbol->name);
	}
	ctfq__free(symbols);
	return true;
}

/* @module is NULL for the kernel.  Fails the reply if a probe would miss or mislead. */
bool check_presence(const char *function, const char *module, u32 dict)
{
	struct census census = { .function = function, .module = module };
	bool counted = source_is_kernel() ? kallsyms_each(count_kernel_symbol, &census) :
					    count_in_file(&census, dict);

	if (!counted) {
		warnx("warning: no symbol table, so it is unchecked whether %s is inlined, cloned or duplicated",
		      function);
		return true;
	}
	if (!census.copies && census.clone)
		return fail(ENODATA, "%s exists only as the clone %s, whose arguments may differ",
			    function, census.clone);
	if (!census.copies && census.namesakes)
		return fail(ENODATA, "%s has code only in a module: name it, as in MODULE:%s",
			    function, function);
	if (!census.copies)
		return fail(ENODATA, "%s has no symbol: it is inlined, or only declared", function);
	if (census.copies + census.namesakes > 1)
		return fail(ENOTUNIQ,
			    "%u functions are named %s, and a kprobe cannot choose by name",
			    census.copies + census.namesakes, function);
	if (census.clone)
		warnx("warning: the probe misses calls that go straight to %s",
		      printable(census.clone));
	return true;
}
