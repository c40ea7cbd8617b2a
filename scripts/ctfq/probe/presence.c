// SPDX-License-Identifier: GPL-2.0-or-later
/* Whether a function that has a type also has code: one copy, with that prototype. */
#include <ctype.h>
#include <elf.h>
#include <err.h>

#include "ctfq/live/text_file.h"
#include "presence.h"

struct census {
	const char *function;
	const char *module;
	u32 copies;
	bool is_global;
	/* In modules other than the function's.  A kprobe that names no module matches these. */
	u32 namesakes;
	/* Their names, with commas between. */
	const char *clones;
	bool is_init;
	/* 0 if it is not known. */
	u64 address;
};

static void count_symbol(struct census *census, const char *name, bool is_global)
{
	size_t length = strlen(census->function);

	if (strncmp(name, census->function, length))
		return;
	if (!name[length]) {
		census->copies++;
		census->is_global = is_global;
	}
	/* A cold part is jumped to, and an alias is the same code. */
	if (name[length] == '.' && !strstr(name, ".cold") && !strstr(name, ".localalias"))
		census->clones = pool_printf("%s%s%s", census->clones ?: "",
					     census->clones ? ", " : "", name);
}

/* A module's symbol has a capital letter only if it is exported. */
static bool count_in_kernel(struct census *census, const struct kallsyms *kallsyms)
{
	if (!kallsyms)
		return false;
	kallsyms_for_each(kallsyms, symbol) {
		bool same_name = !strcmp(symbol->name, census->function);

		if (!kernel_symbol_is_code(symbol))
			continue;
		if (kernel_symbol_is_in(symbol, census->module)) {
			count_symbol(census, symbol->name, isupper(symbol->type));
			if (same_name)
				census->address = symbol->address;
			if (same_name && kallsyms_between(kallsyms, symbol, "_sinittext", "_einittext"))
				census->is_init = true;
		} else if (same_name && symbol->module) {
			census->namesakes++;
		}
	}
	return true;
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
			count_symbol(census, symbol->name, symbol->binding != STB_LOCAL);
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

/* The linker script marks where sections start and end, with names such as __sched_text_start. */
static bool is_mark(const char *name)
{
	return *name == '_' && (strstr(name, "text_start") || strstr(name, "text_end") ||
				!strcmp(name + strlen(name) - strnlen(name, 4), "text"));
}

/* An alias is the same code, and gcc makes one of a function that is identical to another. */
static void warn_of_aliases(const struct census *census, const struct kallsyms *kallsyms)
{
	kallsyms_for_each(kallsyms, symbol)
		if (symbol->address == census->address && strcmp(symbol->name, census->function) &&
		    !strpbrk(symbol->name, ".$") && !is_mark(symbol->name))
			warnx("warning: %s is the same code as %s, so the probe sees its calls too",
			      symbol->name, census->function);
}

bool check_presence(struct presence *presence)
{
	const char *function = presence->function, *module = presence->module;
	struct census census = { .function = function, .module = module };
	bool counted = source_is_kernel() ? count_in_kernel(&census, presence->kallsyms) :
					    count_in_file(&census, presence->dict);

	presence->is_global = census.is_global;
	if (module && presence->module_named)
		census.namesakes = 0;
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
	if (module && census.namesakes)
		return fail(ENOTUNIQ, "several modules have a function %s: name one, as in %s:%s",
			    function, module, function);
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
	if (census.address)
		warn_of_aliases(&census, presence->kallsyms);
	return true;
}
