// SPDX-License-Identifier: GPL-2.0-or-later
/* Which dicts a name is sought in, and which of its definitions count. */
#include "core/dict/facts.h"
#include "core/dict/index.h"
#include "search.h"
#include "core/dict/spelling.h"
#include "core/dict/walk.h"

enum rank {
	NO_MATCH,
	/* Even a forward at file scope is another type than one of its name in a function. */
	IN_FUNCTION,
	DECLARATION,
	/* ctfconvert leaves long and char non-root at times; a root one still wins. */
	HIDDEN_BASIC,
	DEFINITION,
};

static enum rank rank_type(const struct ctfq_name *name, const struct ctfq_dict *dict, u32 entry)
{
	const struct ctfq_type *type = &dict->types[entry];
	u32 kind = type->kind;

	if (name->spelling != ctfq_type_spelling(type))
		return NO_MATCH;
	if (name->spelling)
		return type->flags & CTFQ_ROOT ? DEFINITION : HIDDEN_BASIC;
	if (!ctfq_key_is(&name->key, ctfq_string(dict, type->name)))
		return NO_MATCH;
	if (kind == CTFQ_KIND_FORWARD) {
		/* A forward that does not say what it stands for suits any tag. */
		kind = type->tag_kind ?: name->kind;
		return !name->kind || (kind == name->kind && kind != CTFQ_KIND_TYPEDEF) ?
		       DECLARATION : NO_MATCH;
	}
	if (name->kind && name->kind != kind)
		return NO_MATCH;
	if (kind == CTFQ_KIND_TYPEDEF && ctfq_type(dict, type->resolved)->kind == CTFQ_KIND_FORWARD)
		return DECLARATION;
	return DEFINITION;
}

static int count_pointers(const char *text, u32 length)
{
	int count = 0;

	while (length--)
		count += text[length] == '>' || text[length] == '[';
	return min_t(int, count, CTFQ_MAX_HOPS);
}

static noinline int compare_with_best(struct ctfq_search *search, const struct ctfq_match *match)
{
	const struct ctfq_match *best = &search->best;
	int equal;

	if (search->name.space == CTFQ_ENUMERATORS &&
	    best->dict->enumerators[best->entry].value !=
		    match->dict->enumerators[match->entry].value)
		equal = 0;
	else
		equal = ctfq_compare(best, match, count_pointers(search->rest, search->rest_length),
				     &search->work, &search->alike);
	search->ambiguous = !equal;
	/* In "typedef struct x x", a bare x is the typedef. */
	if (search->name.space == CTFQ_TYPES && best->dict == match->dict &&
	    ctfq_type(match->dict, match->type)->kind == CTFQ_KIND_TYPEDEF &&
	    ctfq_type(best->dict, best->type)->kind != CTFQ_KIND_TYPEDEF)
		search->best = *match;
	return min_t(int, equal, 0);
}

static __always_inline int consider(struct ctfq_search *search, const struct ctfq_dict *dict,
				    u32 entry)
{
	struct ctfq_symbol symbol = ctfq_entry(dict, search->name.space, entry);
	struct ctfq_match match = { dict, entry, symbol.type };
	enum rank rank = DEFINITION;

	if (search->name.space == CTFQ_TYPES)
		rank = rank_type(&search->name, dict, entry);
	else if (!ctfq_key_is(&search->name.key, ctfq_string(dict, symbol.name)))
		rank = NO_MATCH;
	if (rank != NO_MATCH && search->name.space != CTFQ_SYMBOLS &&
	    ctfq_fact(dict, match.type, CTFQ_WHOLE_TYPE, CTFQ_FACT_LOCAL))
		rank = IN_FUNCTION;
	if (rank == NO_MATCH || rank < search->rank)
		return 0;

	search->done |= rank > DECLARATION;
	if (unlikely(search->visit)) {
		search->visit(search->context, search->name.space, &match);
	} else if (likely(rank > search->rank)) {
		search->rank = rank;
		search->best = match;
		search->ambiguous = false;
	} else if (!search->ambiguous) {
		return compare_with_best(search, &match);
	}
	return 0;
}

static int search_dict(struct ctfq_search *search, const struct ctfq_dict *dict)
{
	struct ctfq_chain chain =
		ctfq_chain(&dict->index[search->name.space], search->hash, CTFQ_MAX_WORK);
	u32 entry;

	while (ctfq_chain_next(&chain, &entry)) {
		int err = consider(search, dict, entry);

		if (err)
			return err;
		if (chain.link && !ctfq_spend(&search->work, search->name.key.length / 8))
			return -EOVERFLOW;
	}
	return chain.steps && !ctfq_spend(&search->work, chain.steps) ? -EOVERFLOW : 0;
}

static noinline int search_others(struct ctfq_search *search, const struct ctfq_catalog *catalog)
{
	const struct ctfq_dict *dict;
	int err = 0;

	ctfq_catalog_for_each(catalog, dict)
		if (!err && dict != catalog->main && dict != catalog->main->parent)
			err = search_dict(search, dict);
	return err;
}

/* A dict, its parent, then the other dicts, until one of the three has a definition. */
static __always_inline int search_scope(struct ctfq_search *search, const struct ctfq_scope *scope)
{
	const struct ctfq_catalog *catalog = scope->catalog;
	const struct ctfq_dict *first = scope->dict ?: catalog->main;
	bool peers = !scope->dict && catalog->peers;
	int err;

	search->done = false;
	err = search_dict(search, first);
	if (likely(search->done && !peers) || err)
		return err;
	if (peers && ctfq_catalog_may_have(catalog, search->name.space, search->hash))
		err = search_others(search, catalog);
	if (first->parent && !search->done && !err)
		err = search_dict(search, first->parent);
	if (!scope->dict && !peers && !search->done && !err &&
	    ctfq_catalog_may_have(catalog, search->name.space, search->hash))
		err = search_others(search, catalog);
	return err;
}

/* Returns 0 with search->best set, -ENOENT, -ENOTUNIQ or -EOVERFLOW. */
int ctfq_search(struct ctfq_search *search, const struct ctfq_scope *scope)
{
	int err;

	search->hash = search->name.spelling ? ctfq_spelling_hash(search->name.spelling) :
					       ctfq_key_hash(&search->name.key);
	search->rank = NO_MATCH;
	search->visit = NULL;
	err = search_scope(search, scope);
	if (err)
		return err;
	if (search->rank == NO_MATCH)
		return -ENOENT;
	return search->ambiguous ? -ENOTUNIQ : 0;
}

/* Calls @visit for each definition that ctfq_search() would have to choose from. */
int ctfq_search_all(struct ctfq_search *search, const struct ctfq_scope *scope,
		    void (*visit)(void *, enum ctfq_space, const struct ctfq_match *),
		    void *context)
{
	int err = ctfq_search(search, scope);

	if (err && err != -ENOTUNIQ)
		return err;
	search->visit = visit;
	search->context = context;
	return search_scope(search, scope);
}
