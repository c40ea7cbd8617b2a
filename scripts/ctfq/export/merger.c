// SPDX-License-Identifier: GPL-2.0-or-later
/* Merges the dicts of an export into one graph of types, without duplicates. */
#include "ctfq/query/notes.h"
#include "ctfq/query/source.h"
#include "link/merge/hidden.h"
#include "link/merge/merge.h"
#include "merger.h"
#include "origins.h"

static bool merge_read(struct merger *merger, struct reader *reader, bool is_root)
{
	u32 *known_as = merge_unit(&merger->known, &reader->unit.graph);

	if (!known_as)
		return fail_setup(EBADMSG, "%s: a type is made of itself", reader->dict->name);
	symbols_add(&merger->symbols, &reader->unit, known_as);
	origins_add(&merger->origins, &reader->unit, known_as);
	for (u32 i = 0; is_root && i < reader->base.types.count; i++)
		map_set(&merger->root_nodes, reader->base.types.at[i], known_as[i + 1]);
	free(known_as);
	return true;
}

static bool add_dict(struct merger *merger, const struct libctfq_dict *dict, bool is_root)
{
	struct reader reader = {
		.dict = dict,
		.parent_nodes = &merger->root_nodes,
		.merged = &merger->known.graph,
	};
	bool ok = reader_read(&reader) && read_origins(&reader) &&
		  merge_read(merger, &reader, is_root);
	const char *notes = ok ? notes_of(dict->id) : "";

	if (*notes)
		buffer_add(&merger->btf_notes, notes, strlen(notes));
	reader_free(&reader);
	return ok && !failed();
}

static void finish(struct merger *merger)
{
	merge_finish(&merger->known);
	copy_hidden_definitions(&merger->known, &merger->origins);
	symbols_choose(&merger->symbols, &merger->known.graph, NULL);
	origins_make_labels(&merger->origins, &merger->known, &merger->symbols, false);
}

bool merger_read_base(struct merger *merger, const struct family *family)
{
	const struct libctfq_dict *root = family->base[0];
	struct graph *graph = &merger->known.graph;

	*merger = (struct merger){ .big_endian = root->big_endian };
	known_init(&merger->known);
	libctfq_for_each(family->base, dict) {
		if (!add_dict(merger, dict, dict == root))
			return false;
		merger->pointer_size = merger->pointer_size ?: dict->pointer_size;
	}
	finish(merger);
	merger->long_node = known_find_or_add_long(&merger->known, merger->pointer_size);
	/*
	 * write_dict() writes a child dict if any node is inherited.  A module must inherit at
	 * least one, so give an empty base a node.
	 */
	if (graph->nodes.count == 1)
		graph_add(graph, (struct node){ .kind = CTFQ_KIND_VOID });
	return true;
}

void merger_inherit(struct merger *merger, const u32 *ids)
{
	struct graph graph = merger->known.graph;
	struct order order;

	for (u32 id = 1; id < graph.nodes.count; id++) {
		struct node *node = graph_node(&graph, id);

		if (node->same_as || (ids && !ids[id]))
			*node = (struct node){ .kind = CTFQ_KIND_NONE, .same_as = node->same_as };
	}
	/* This cannot fail, since merge_finish() has already ordered the same nodes. */
	if (!graph_order(&graph, 1, &order))
		abort();
	merger->known.graph = (struct graph){};
	known_free(&merger->known);
	known_init(&merger->known);
	known_inherit(&merger->known, &graph, &order);
	free(order.ids);
}

void merger_change_handles(struct merger *merger, struct libctfq_entry **from,
			   struct libctfq_entry **to)
{
	struct map nodes = {};

	for (; *from && *to; from++, to++)
		if (map_get(&merger->root_nodes, (*from)->type))
			map_set(&nodes, (*to)->type, map_get(&merger->root_nodes, (*from)->type));
	map_free(&merger->root_nodes);
	merger->root_nodes = nodes;
}

void merger_start_module(struct merger *merger)
{
	merger->btf_notes.size = 0;
	known_forget_own(&merger->known);
	symbols_free(&merger->symbols);
	origins_forget_own(&merger->origins);
}

bool merger_read_module(struct merger *merger, const struct libctfq_dict *module)
{
	merger_start_module(merger);
	if (!add_dict(merger, module, false))
		return false;
	finish(merger);
	return true;
}

void merger_free(struct merger *merger)
{
	known_free(&merger->known);
	symbols_free(&merger->symbols);
	origins_free(&merger->origins);
	map_free(&merger->root_nodes);
	free(merger->btf_notes.data);
}
