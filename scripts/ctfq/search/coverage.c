// SPDX-License-Identifier: GPL-2.0-or-later
/* What a source leaves out, so that diff does not take its absence for a change. */
#include "coverage.h"
#include "walk.h"

/* The doubt stays on an array when BTF is linked or exported to CTF, and so shows its origin. */
static bool is_from_pahole(u32 dict)
{
	const void *mark = pool_mark();
	bool flattened = false;

	libctfq_for_each(types_of(dict), entry) {
		if (entry->kind == CTFQ_KIND_ARRAY) {
			flattened = describe(entry->type).traits & CTFQ_DOUBT_FLATTENED;
			break;
		}
	}
	pool_release(mark);
	return flattened;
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
		/* The other dialects describe only what has an entry in the symbol table. */
		coverage.lacks_symbols |= dict->dialect != CTFQ_DIALECT_GNU_V3;
	}
	coverage.lacks_symbols |= coverage.flattens || !has_symbols;
	return coverage;
}

/* A name cannot show which dict is the kernel's, since an archive is named after its file. */
const char *coverage_module(const struct coverage *coverage, u32 id)
{
	const struct libctfq_dict *dict = id == coverage->main_dict ? NULL : dict_by_id(id);

	return dict && dict->own && dict->parent && !dict->unit ? dict->name : NULL;
}

const char *coverage_lacks_module(const struct coverage *side, const char *module)
{
	struct libctfq_dict **dicts;
	int count;

	if (!module)
		return NULL;
	count = ctfq__dicts_named(side->source, module, &dicts, NULL);
	ctfq__free(dicts);
	if (count > 0)
		return NULL;
	return pool_printf("it has no types of the module %s; give an archive with its modules, or @kernel with the module loaded",
			   module);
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
