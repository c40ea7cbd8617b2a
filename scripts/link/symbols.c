// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * gcc describes what a file declares just like what it defines.  Only the
 * object's symbol table tells them apart.
 */
#include <elf.h>

#include "symbols.h"

/* What an object's symbol table says about a name; a later one says more. */
enum standing {
	/* Inlined everywhere, or declared and not used. */
	ABSENT,
	UNDEFINED,
	LOCAL,
	WEAK,
	STRONG,
};

static enum standing standing_of(const struct input_symbol *symbol)
{
	if (!symbol->defined)
		return UNDEFINED;
	return symbol->binding == STB_LOCAL ? LOCAL : symbol->binding == STB_WEAK ? WEAK : STRONG;
}

static void read_standings(struct set *standings, const struct input *input)
{
	for (size_t i = 0; i < input->nr_symbols; i++) {
		const struct input_symbol *symbol = &input->symbols[i];
		/* A clone, such as NAME.isra.0, counts for its function. */
		size_t length = strcspn(symbol->name, symbol->type == STT_FUNC ? "." : "");
		struct set_entry *entry;

		if (!length || symbol->type == STT_FILE)
			continue;
		entry = set_intern(standings, symbol->name, length);
		entry->value = max_t(u32, entry->value, standing_of(symbol));
	}
}

void symbols_add(struct symbols *symbols, struct graph *graph, const struct input *input,
		 const struct ctfq_dict *dict, const u32 *nodes)
{
	/* BTF lists only definitions, and a raw dict has nothing to be judged by. */
	bool judged = input->machine && dict->lists_declarations;
	struct set standings = {};

	if (judged)
		read_standings(&standings, input);
	for (u32 i = 0; i < dict->nr_symbols; i++) {
		const char *name = ctfq_string(dict, dict->symbols[i].name);
		u32 type = dict->symbols[i].type;
		struct symbol symbol;

		if (!*name)
			continue;
		symbol = (struct symbol){
			.name = set_intern(&symbols->names, name, strlen(name) + 1)->offset,
			.type = graph_watch(graph, nodes[type]),
			.standing =
				judged ? set_intern(&standings, name, strlen(name))->value : STRONG,
			.is_function = ctfq_resolved(dict, type)->kind == CTFQ_KIND_FUNCTION,
		};
		buffer_add(&symbols->list, &symbol, sizeof(symbol));
	}
	set_free(&standings);
}

static int compare(const void *left, const void *right, void *symbols)
{
	const struct symbol *a = left, *b = right;

	if (a->name != b->name)
		return strcmp(symbol_name(symbols, a), symbol_name(symbols, b));
	return (a->type > b->type) - (a->type < b->type);
}

/* @rivals has a bit for each standing that the name has in some object. */
static bool is_beaten(const struct symbol *symbol, unsigned int rivals)
{
	static const u8 beaten_by[] = {
		[ABSENT] = BIT(STRONG) | BIT(WEAK),
		[UNDEFINED] = BIT(STRONG) | BIT(WEAK) | BIT(LOCAL),
		[WEAK] = BIT(STRONG),
		[STRONG] = 0,
	};

	return rivals & beaten_by[symbol->standing];
}

/* What a child leaves to its parent, or to another child. */
static bool is_foreign(const struct symbols *symbols, const struct symbol *symbol,
		       unsigned int rivals, const struct graph *graph, const struct parent *parent)
{
	if (symbol->standing != ABSENT)
		return symbol->standing == UNDEFINED;
	return !symbol->is_function || rivals & BIT(UNDEFINED) ||
	       parent_has_symbol(parent, graph, symbol_name(symbols, symbol), symbol->type);
}

void symbols_choose(struct symbols *symbols, const struct graph *graph, const struct parent *parent)
{
	size_t count = symbols_count(symbols), kept = 0;
	struct symbol *list = symbols->list.data;

	if (!count)
		return;
	for (size_t i = 0; i < count; i++)
		list[i].type = graph->watched[list[i].type];
	qsort_r(list, count, sizeof(*list), compare, symbols);

	for (size_t at = 0, end = 0; at < count;) {
		unsigned int rivals = 0;

		for (; end < count && list[end].name == list[at].name; end++)
			rivals |= BIT(list[end].standing);
		for (; at < end; at++) {
			if (is_beaten(&list[at], rivals) ||
			    (parent && is_foreign(symbols, &list[at], rivals, graph, parent)))
				continue;
			if (!kept || compare(&list[kept - 1], &list[at], symbols))
				list[kept++] = list[at];
		}
	}
	symbols->list.size = kept * sizeof(*list);
}

void symbols_free(struct symbols *symbols)
{
	set_free(&symbols->names);
	free(symbols->list.data);
}
