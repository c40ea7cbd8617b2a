/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The running kernel's symbols. */
#ifndef CTFQ_LIVE_KALLSYMS_H
#define CTFQ_LIVE_KALLSYMS_H

#include "ctfq/query/type.h"

struct kernel_symbol {
	u64 address;
	char type;
	const char *name;
	/* NULL for the kernel's own. */
	const char *module;
};

/* A symbol lasts for one call of @visit.  Returns false if there is no /proc/kallsyms. */
bool kallsyms_each(void (*visit)(void *context, const struct kernel_symbol *symbol), void *context);
/* The name that kallsyms has for a dict's module; NULL for the kernel, and for a source file. */
const char *kallsyms_module_of(const struct libctfq_dict *dict);

static inline bool kernel_symbol_is_code(const struct kernel_symbol *symbol)
{
	return strchr("tTwW", symbol->type);
}

static inline bool kernel_symbol_is_in(const struct kernel_symbol *symbol, const char *module)
{
	return module ? symbol->module && !strcmp(symbol->module, module) : !symbol->module;
}

#endif /* CTFQ_LIVE_KALLSYMS_H */
