// SPDX-License-Identifier: GPL-2.0-or-later
/* Whether a function that has a type also has code: one copy, with that prototype. */
#include <elf.h>
#include <err.h>

#include "ctfq/live/kallsyms.h"
#include "ctfq/live/text_file.h"
#include "presence.h"

struct census {
	const char *function;
	const char *module;
	u32 copies;
	/* In modules.  A kprobe that names no module matches these too. */
	u32 namesakes;
	/* Their names, with commas between. */
	const char *clones;
	/* kallsyms is in order of address, so the bounds of a section are met in turn. */
	bool in_init_text;
	bool is_init;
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
		census->clones = pool_printf("%s%s%s", census->clones ?: "",
					     census->clones ? ", " : "", name);
}

static void count_kernel_symbol(void *context, const struct kernel_symbol *symbol)
{
	struct census *census = context;

	if (!kernel_symbol_is_code(symbol))
		return;
	if (!strcmp(symbol->name, "_sinittext") || !strcmp(symbol->name, "_einittext"))
		census->in_init_text = !strcmp(symbol->name, "_sinittext");
	if (census->in_init_text && !symbol->module && !strcmp(symbol->name, census->function))
		census->is_init = true;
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

/* Only root can read the list; for others the kernel refuses the probe later. */
static bool is_blacklisted(const char *function, const char *module)
{
	const char *list = read_text_file("/sys/kernel/debug/kprobes/blacklist");

	return list && strstr(list, module ? pool_printf("\t%s [%s]\n", function, module) :
					     pool_printf("\t%s\n", function));
}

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
	if (!census.copies && census.clones)
		return fail(ENODATA, "%s exists only as the clone %s, whose arguments may differ",
			    function, census.clones);
	if (!census.copies && census.namesakes)
		return fail(ENODATA, "%s has code only in a module: name it, as in MODULE:%s",
			    function, function);
	if (!census.copies)
		return fail(ENODATA, "%s has no symbol: it is inlined, or only declared", function);
	if (census.copies + census.namesakes > 1)
		return fail(ENOTUNIQ,
			    "%u functions are named %s, and a kprobe cannot choose by name",
			    census.copies + census.namesakes, function);
	if (census.is_init)
		return fail(ENODATA, "%s is __init: its code was freed after boot", function);
	if (source_is_kernel() && is_blacklisted(function, module))
		return fail(EPERM, "%s is on the kernel's blacklist for kprobes", function);
	if (census.clones)
		warnx("warning: the probe misses calls that go straight to %s",
		      printable(census.clones));
	return true;
}
