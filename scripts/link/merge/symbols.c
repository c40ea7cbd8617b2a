// SPDX-License-Identifier: GPL-2.0-or-later
/* Compilers describe what a file declares, inlines or overrides, beside what it defines. */
#include <fnmatch.h>

#include "symbols.h"

void symbols_add(struct symbols *symbols, const struct unit *unit, const u32 *known_as)
{
	for (size_t i = 0; i < unit->symbols.count; i++) {
		const struct unit_symbol *from = &unit->symbols.at[i];
		struct symbol symbol = {
			.name = from->name,
			.type = known_as ? known_as[from->type] : from->type,
			.is_function = from->is_function,
		};
		u64 key = map_key(symbol.name, symbol.type);
		u32 number = map_get(&symbols->indexes, key);

		if (!number) {
			number = vector_add(&symbols->list, symbol) + 1;
			map_set(&symbols->indexes, key, number);
		}
		symbols->list.at[number - 1].standings |= BIT(from->standing);
	}
}

static int compare(const void *left, const void *right)
{
	const struct symbol *a = left, *b = right;

	if (a->name != b->name)
		return strcmp(name_text(a->name), name_text(b->name));
	return (a->type > b->type) - (a->type < b->type);
}

/* What a child leaves to its parent, or to another child. */
static bool is_foreign(const struct symbol *symbol, enum standing standing, unsigned int rivals,
		       const struct symbols *parent)
{
	if (standing != ABSENT)
		return standing == UNDEFINED;
	return !symbol->is_function || rivals & BIT(UNDEFINED) ||
	       map_get(&parent->indexes, map_key(symbol->name, symbol->type));
}

/* @rivals has a bit for each standing that the name has in some unit. */
static bool is_kept(const struct symbol *symbol, unsigned int rivals, const struct symbols *parent)
{
	static const u8 beaten_by[NR_STANDINGS] = {
		[ABSENT] = BIT(STRONG) | BIT(WEAK),
		[UNDEFINED] = BIT(STRONG) | BIT(WEAK) | BIT(LOCAL),
		[WEAK] = BIT(STRONG),
	};

	for (int standing = 0; standing < NR_STANDINGS; standing++) {
		if (!(symbol->standings & BIT(standing)) || rivals & beaten_by[standing])
			continue;
		if (!parent || !is_foreign(symbol, standing, rivals, parent))
			return true;
	}
	return false;
}

void symbols_choose(struct symbols *symbols, const struct graph *graph,
		    const struct symbols *parent)
{
	size_t count = symbols->list.count, kept = 0;
	struct symbol *list = symbols->list.at;

	map_free(&symbols->indexes);
	if (!count)
		return;
	for (size_t i = 0; i < count; i++)
		list[i].type = graph_find(graph, list[i].type);
	qsort(list, count, sizeof(*list), compare);

	for (size_t at = 0, end = 0; at < count;) {
		unsigned int rivals = 0;

		for (; end < count && list[end].name == list[at].name; end++)
			rivals |= list[end].standings;
		for (; at < end; at++)
			if (is_kept(&list[at], rivals, parent) &&
			    (!kept || compare(&list[kept - 1], &list[at])))
				list[kept++] = list[at];
	}
	symbols->list.count = kept;
}

void symbols_keep_all(struct symbols *symbols, const struct graph *graph)
{
	struct symbols named = {};

	for (size_t i = 0; i < symbols->list.count; i++) {
		for (int standing = 0; standing < NR_STANDINGS; standing++) {
			struct symbol symbol = symbols->list.at[i];

			if (!(symbol.standings & BIT(standing)))
				continue;
			symbol.name = standing_attach(symbol.name, standing);
			symbol.standings = BIT(STRONG);
			vector_add(&named.list, symbol);
		}
	}
	symbols_free(symbols);
	*symbols = named;
	symbols_choose(symbols, graph, NULL);
}

void symbols_omit(struct symbols *symbols, const char *pattern)
{
	size_t kept = 0;

	map_free(&symbols->indexes);
	for (size_t i = 0; i < symbols->list.count; i++)
		if (fnmatch(pattern, name_text(symbols->list.at[i].name), 0))
			symbols->list.at[kept++] = symbols->list.at[i];
	symbols->list.count = kept;
}

void symbols_free(struct symbols *symbols)
{
	map_free(&symbols->indexes);
	free(symbols->list.at);
	*symbols = (struct symbols){};
}
