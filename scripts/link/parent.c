// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The parent is merged like any other input, and its types are then recognised.
 *
 * libbpf's split mode would leave it untouched, but then a struct that the
 * parent only declares and the child defines makes the child copy every struct
 * that leads there.
 */
#include <err.h>

#include "core/decode/ctf_format.h"
#include "core/dict/index.h"
#include "core/dict/key.h"
#include "parent.h"

enum verdict {
	UNDECIDED,
	INTACT,
	CHANGED,
};

bool parent_open(struct parent *parent, struct graph *graph, const char *path)
{
	const struct ctfq_dict *dict;
	u32 *nodes;

	if (input_open(&parent->input, path, &(struct input_options){})) {
		warnx("%s: %s", path, parent->input.message);
		return false;
	}
	dict = parent->input.catalog->main;
	parent->dict = dict;
	parent->label = dict->nr_labels ? ctfq_string(dict, dict->labels[0].name) : "";
	if (dict->parent || dict->dialect != CTFQ_DIALECT_GNU_V3 ||
	    strncmp(parent->label, CTFQ_LINK_LABEL, strlen(CTFQ_LINK_LABEL))) {
		warnx("%s: not a parent that ctfq-link wrote", path);
		return false;
	}

	nodes = graph_add_dict(graph, dict, path);
	if (!nodes)
		return false;
	parent->first_watch = graph->nr_watches + 1;
	for (u32 id = 0; id < dict->nr_types; id++)
		graph_watch(graph, nodes[id]);
	free(nodes);
	return true;
}

void parent_close(struct parent *parent)
{
	input_close(&parent->input);
}

static u32 merged_node(const struct parent *parent, const struct graph *graph, u32 id)
{
	return graph->watched[parent->first_watch + id];
}

static bool is_forward(const struct btf_type *node)
{
	return btf_is_fwd(node) || (btf_is_enum(node) && !btf_vlen(node));
}

/*
 * A forward that the merge has completed no longer stands for its node, nor
 * does a declarator built on it: the child's own types get the definition.
 * A struct does, even if a member points to such a forward.
 */
static bool is_intact(const struct parent *parent, const struct graph *graph, u8 *verdicts, u32 id)
{
	const struct ctfq_type *type = ctfq_type(parent->dict, id);
	bool intact = true;

	if (verdicts[id] != UNDECIDED)
		return verdicts[id] == INTACT;
	if (type->kind == CTFQ_KIND_FORWARD)
		intact = is_forward(btf__type_by_id(graph->btf, merged_node(parent, graph, id)));
	else if (type->kind == CTFQ_KIND_SLICE)
		intact = false;
	else if (ctfq_has_ref(type))
		intact = is_intact(parent, graph, verdicts, type->ref);
	for (u32 i = 0; type->kind == CTFQ_KIND_FUNCTION && i < type->count && intact; i++)
		intact = is_intact(parent, graph, verdicts, ctfq_item(parent->dict, id, i).type);
	verdicts[id] = intact ? INTACT : CHANGED;
	return intact;
}

void parent_number_nodes(const struct parent *parent, const struct graph *graph, u32 *ids)
{
	u8 *verdicts = zeroed_array(parent->dict->nr_types, sizeof(*verdicts));

	for (u32 id = parent->dict->nr_types - 1; id; id--)
		if (is_intact(parent, graph, verdicts, id))
			ids[merged_node(parent, graph, id)] = id;
	free(verdicts);
}

bool parent_has_symbol(const struct parent *parent, const struct graph *graph, const char *name,
		       u32 node)
{
	const struct ctfq_index *index = &parent->dict->index[CTFQ_SYMBOLS];
	struct ctfq_chain chain;
	struct ctfq_key key;
	u32 entry;

	ctfq_key_init(&key, name, strlen(name));
	chain = ctfq_chain(index, ctfq_key_hash(&key), U32_MAX);
	while (ctfq_chain_next(&chain, &entry)) {
		const struct ctfq_symbol *symbol = &parent->dict->symbols[entry];

		if (merged_node(parent, graph, symbol->type) == node &&
		    !strcmp(name, ctfq_string(parent->dict, symbol->name)))
			return true;
	}
	return false;
}
