// SPDX-License-Identifier: GPL-2.0-or-later
/* Where a variable of the running kernel is.  A dict is the types of one kernel, module or file. */
#include <ctype.h>

#include "lib/file/btf_label.h"
#include "variable.h"

/* kallsyms calls a module's per-CPU symbols absolute, and before Linux 6.15 those of x86 too. */
static bool is_per_cpu(const struct kallsyms *kallsyms, const struct libctfq_symbol *symbol)
{
	return tolower(symbol->type) == 'a' ||
	       kallsyms_between(kallsyms, symbol, "__per_cpu_start", "__per_cpu_end");
}

/* Whether @symbol is a module's, whose own dict has a variable of that name. */
static bool module_defines(struct job *job, const struct libctfq_symbol *symbol)
{
	const struct libctfq_answer *answer =
		job_seek_in_module(job, symbol->module, CTFQ_FIND_SYMBOL, symbol->name);
	const struct libctfq_dict *dict = answer ? job_dict(job, answer->dict) : NULL;

	return dict && kallsyms_module_of(job, dict) && answer->resolved_kind != CTFQ_KIND_FUNCTION;
}

/*
 * Where ctfq's types were made from BTF, which lacks most variables, a variable's type comes from a
 * declaration in a header.  That does not say who defines it: it may be a module, but is never a
 * static variable of the kernel.
 */
static const struct libctfq_symbol *find_declared(struct job *job, const struct kallsyms *kallsyms,
						  const char *name)
{
	const struct libctfq_symbol *in_module = NULL;
	bool has_static = false;

	kallsyms_for_each(kallsyms, symbol) {
		if (strcmp(symbol->name, name))
			continue;
		if (!symbol->module && (isupper(symbol->type) || is_per_cpu(kallsyms, symbol)))
			return symbol;
		if (symbol->module && module_defines(job, symbol))
			in_module = symbol;
		else
			has_static = true;
	}
	if (!in_module && has_static)
		job_fail(job, ENODATA,
			 "%s: the symbol is static, and not the variable that the headers declare",
			 name);
	else if (!in_module)
		job_fail(job, ENODATA,
			 "%s has no symbol: its module is not loaded, this configuration does not define it, or the kernel lacks CONFIG_KALLSYMS_ALL",
			 name);
	return in_module;
}

/* Whether ctfq-link made the kernel's dict from BTF, so that most variables are only declared. */
static bool is_made_from_btf(struct job *job)
{
	struct libctfq_entry **labels;

	job_optional(job, ctfq__labels(job->ctfq, 0, &labels, NULL));
	labels = job_keep_entries(job, labels);
	return *labels && str_has_prefix(labels[0]->name, BTF_LABEL);
}

bool variable_hides_static(struct job *job, u32 dict, const char *name)
{
	struct libctfq_entry **globals = NULL;

	if (dict)
		job_optional(job, ctfq__globals(job->ctfq, dict, &globals, NULL));
	libctfq_for_each(job_keep_entries(job, globals), global)
		if (!strcmp(global->name, name))
			return true;
	return false;
}

bool variable_locate(struct job *job, const struct kallsyms *kallsyms, const char *name,
		     const char *module, struct variable *variable)
{
	const struct libctfq_symbol *found = NULL;
	bool only_global = variable_hides_static(job, job_dict_of_module(job, module), name);
	u32 copies = 0;

	*variable = (struct variable){};
	if (!module && is_made_from_btf(job)) {
		const struct libctfq_symbol *declared = find_declared(job, kallsyms, name);

		if (!declared)
			return false;
		module = declared->module;
		only_global = !module && isupper(declared->type);
	}
	kallsyms_for_each(kallsyms, symbol) {
		if (strcmp(symbol->name, name))
			continue;
		if (kernel_symbol_is_in(symbol, module) &&
		    (!only_global || isupper(symbol->type))) {
			found = symbol;
			copies++;
		} else {
			variable->namesake = symbol;
		}
	}
	/* Of a module's globals, kallsyms marks only those that are exported. */
	if (!copies && only_global)
		return job_fail(job, ENOTUNIQ,
				"a global and a static are named %s, and kallsyms does not say which is which: with a code map, write FILE:%s",
				name, name);
	if (!copies)
		return job_fail(job, ENODATA,
				"%s has no symbol: it is __initdata or optimised away, or the kernel lacks CONFIG_KALLSYMS_ALL",
				name);
	if (copies > 1)
		return job_fail(job, ENOTUNIQ,
				"%u symbols are named %s, and nothing says which has this type",
				copies, name);
	variable->address = found->address;
	variable->module = found->module;
	variable->per_cpu = is_per_cpu(kallsyms, found);
	if (!variable->per_cpu && kallsyms_between(kallsyms, found, "__init_begin", "__init_end"))
		return job_fail(job, ENODATA, "%s is __initdata: its memory was freed after boot",
				name);
	return true;
}

bool variable_check_stored(struct job *job, const char *name, u64 type)
{
	return !type_is_tagged(job, type, "optimized") ||
	       job_fail(job, ENODATA, "the compiler keeps %s in another form than its type's",
			name);
}
