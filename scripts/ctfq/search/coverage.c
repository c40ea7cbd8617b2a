// SPDX-License-Identifier: GPL-2.0-or-later
/* What one side of a diff does not record, so that its absence is not reported as a change. */
#include "coverage.h"
#include "ctfq/query/constants.h"
#include "lib/platform/words.h"
#include "walk.h"

/*
 * Whether pahole made the dict's types.  Arrays from BTF are marked as perhaps flattened, and
 * keep that mark when they are linked or exported to CTF, unless the headers confirm them.
 */
static bool is_from_pahole(u32 dict)
{
	const void *mark = pool_mark();
	bool flattened = false;

	libctfq_for_each(types_of(dict), entry) {
		flattened = entry->kind == CTFQ_KIND_ARRAY &&
			    describe(entry->type).traits & CTFQ_DOUBT_FLATTENED;
		if (flattened)
			break;
	}
	pool_release(mark);
	return flattened;
}

const char *coverage_module_name(const char *name)
{
	char *spelt = pool_string(name, strlen(name));

	dashes_to_underscores(spelt);
	return spelt;
}

static int by_name(const void *a, const void *b)
{
	return strcmp(((const struct libctfq_dict *)a)->name, ((const struct libctfq_dict *)b)->name);
}

static void list_modules(struct coverage *coverage)
{
	struct libctfq_dict **dicts = all_dicts();
	size_t room = 0;

	while (dicts[room])
		room++;
	coverage->modules = pool_alloc(room * sizeof(**dicts));
	libctfq_for_each(dicts, dict) {
		if (!(dict->own && dict->error) && !coverage_module(coverage, dict->id))
			continue;
		coverage->modules[coverage->nr_modules] = *dict;
		coverage->modules[coverage->nr_modules++].name = coverage_module_name(dict->name);
	}
	qsort(coverage->modules, coverage->nr_modules, sizeof(**dicts), by_name);
	coverage->has_every_module = coverage->nr_modules && !source_is_kernel();
}

const struct libctfq_dict *coverage_find_module(const struct coverage *side, const char *name)
{
	const struct libctfq_dict key = { .name = name };

	return bsearch(&key, side->modules, side->nr_modules, sizeof(key), by_name);
}

struct coverage coverage_of_source(const char *name)
{
	struct coverage coverage = { .source = source, .name = name };
	bool has_symbols = false;

	libctfq_for_each(main_dicts(), dict) {
		if (!coverage.main_dict)
			coverage.main_dict = dict->id;
		if (coverage_module(&coverage, dict->id))
			continue;
		has_symbols |= dict->nr_symbols;
		coverage.flattens |= is_from_pahole(dict->id);
		/* Dialects other than GNU v3 describe only what is in the ELF symbol table. */
		coverage.lacks_symbols |= dict->dialect != CTFQ_DIALECT_GNU_V3;
	}
	coverage.lacks_symbols |= coverage.flattens || !has_symbols;
	coverage.lacks_constants = !has_constants();
	list_modules(&coverage);
	return coverage;
}

/* Recognise the kernel's dict by its ID, since in an archive it may be named after the file. */
const char *coverage_module(const struct coverage *coverage, u32 id)
{
	const struct libctfq_dict *dict = id == coverage->main_dict ? NULL : dict_by_id(id);

	return dict && dict->own && dict->parent && !dict->unit ? coverage_module_name(dict->name) : NULL;
}

static const char *no_module(const char *module)
{
	return pool_printf("it has no types of the module %s; give a release, an archive with its modules, or @kernel with the module loaded",
			   module);
}

const char *coverage_lacks_module(const struct coverage *side, const char *module)
{
	const struct libctfq_dict *dict;

	if (!module)
		return NULL;
	dict = coverage_find_module(side, module);
	if (!dict)
		return side->has_every_module ? NULL : no_module(module);
	return dict->error ? pool_printf("the module %s has no types: %s", module, dict->refusal) : NULL;
}

void coverage_refuse(const struct coverage *side, const char *text, const char *why)
{
	fail(ENODATA, "'%s': %s cannot say: %s", text, side->name, why);
}

void coverage_explain(const struct coverage *side, const char *text,
		      struct libctfq_failure *failure)
{
	if (failure->reason != CTFQ_REASON_NO_DICT) {
		explain(failure);
		return;
	}
	pool_keep(failure);
	coverage_refuse(side, text, failure->message);
}
