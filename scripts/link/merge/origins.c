// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Recording which file defines a type, so that a query can choose among the types of one name.
 * A kernel's dict stays in memory, so it gets this only for the few names that need it.
 */
#include <limits.h>

#include "lib/file/origin_labels.h"
#include "lib/platform/words.h"
#include "origins.h"

/* Every unit of a kernel has types from this file, so its path shows where the source tree is. */
#define KNOWN_HEADER "/include/linux/types.h"

/* A query need not say "struct", so types of all kinds share one space of names. */
enum { TYPE, ENUMERATOR };

static void add_origin(struct origins *origins, u32 node, u32 file)
{
	if (!node || map_get(&origins->listed, map_key(node, file)))
		return;
	map_set(&origins->listed, map_key(node, file), true);
	vector_add(&origins->list, ((struct origin){ node, file }));
}

void origins_add(struct origins *origins, const struct unit *unit, const u32 *known_as)
{
	bool *has_file = zeroed_array(unit->graph.nodes.count, sizeof(*has_file));

	for (size_t i = 0; i < unit->origins.count; i++) {
		const struct origin *origin = &unit->origins.at[i];

		has_file[origin->node] = true;
		add_origin(origins, known_as[origin->node], origin->file);
	}
	for (u32 id = 1; id < unit->graph.nodes.count; id++)
		if (!has_file[id] && node_is_named_definition(graph_node(&unit->graph, id)))
			add_origin(origins, known_as[id], 0);
	free(has_file);
}

static u32 nr_names(const struct node *node)
{
	return node->kind == CTFQ_KIND_ENUM ? 1 + node->nr_items : 1;
}

/* Name 0 is the node's own, and the others are its enumerators'.  Returns 0 for an empty name. */
static u64 name_key(const struct graph *graph, const struct node *node, u32 index)
{
	if (index)
		return map_key(graph_item(graph, node, index - 1)->name, ENUMERATOR);
	return map_key(node->name, TYPE);
}

/* Maps each name that the nodes from @first to @end define to its type, or to SEVERAL. */
static void add_names(struct map *names, const struct graph *graph, u32 first, u32 end)
{
	for (u32 id = first; id < end; id++) {
		const struct node *node = graph_node(graph, id);
		u32 meant = id;

		if (!node_is_named_definition(node))
			continue;
		/* "typedef struct x x" gives the name no second meaning. */
		while (graph_node(graph, meant)->kind == CTFQ_KIND_TYPEDEF &&
		       graph_node(graph, meant)->ref)
			meant = graph_find(graph, graph_node(graph, meant)->ref);
		for (u32 i = 0; i < nr_names(node); i++) {
			u64 key = name_key(graph, node, i);
			u32 earlier = map_get(names, key);

			if (key)
				map_set(names, key, earlier && earlier != meant ? SEVERAL : meant);
		}
	}
}

static bool shares_a_name(const struct origins *origins, const struct map *own_names,
			  const struct graph *graph, const struct node *node)
{
	for (u32 i = 0; i < nr_names(node); i++) {
		u64 key = name_key(graph, node, i);

		if (map_get(own_names, key) == SEVERAL || map_get(&origins->inherited_names, key))
			return true;
	}
	return false;
}

/* The node under which the dict itself stores @id, or 0 if only its parent does. */
static u32 own_node(const struct known *known, u32 id)
{
	id = graph_find(&known->graph, id);
	return id < known->first_own ? map_get(&known->copies, id) : id;
}

/* Returns the name of the kernel's source folder, with its last slash; or 0. */
static u32 find_source_tree(const struct origins *origins)
{
	for (size_t i = 0; i < origins->list.count; i++) {
		const char *path = name_text(origins->list.at[i].file);
		char folder[PATH_MAX];

		if (!ends_with(path, KNOWN_HEADER))
			continue;
		snprintf(folder, sizeof(folder), "%.*s/",
			 (int)(strlen(path) - strlen(KNOWN_HEADER)), path);
		return name_of(folder);
	}
	return 0;
}

/* Leaves out a label that is too long for a dict.  Its name then stays ambiguous. */
static void add_label(struct origins *origins, const char *prefix, const char *text, u32 node)
{
	char name[CTFQ_MAX_NAME];

	if (snprintf(name, sizeof(name), "%s%s", prefix, text) < sizeof(name))
		vector_add(&origins->labels, ((struct label){ name_of(name), node }));
}

static void add_file_labels(struct origins *origins, const struct known *known, bool partial)
{
	u32 tree = partial ? 0 : find_source_tree(origins);
	struct map own_names = {}, unplaced = {};
	const struct graph *graph = &known->graph;

	add_names(&own_names, graph, known->first_own, graph->nodes.count);
	for (size_t i = 0; i < origins->list.count; i++)
		if (!origins->list.at[i].file)
			map_set(&unplaced, own_node(known, origins->list.at[i].node), true);

	for (size_t i = 0; i < origins->list.count; i++) {
		const char *path = name_text(origins->list.at[i].file);
		u32 id = own_node(known, origins->list.at[i].node);
		const struct node *node = graph_node(graph, id);

		if (!*path || !node_is_named_definition(node) ||
		    (!partial && !shares_a_name(origins, &own_names, graph, node)))
			continue;
		/*
		 * A type whose labels name only .c files counts as private to them.  If some input
		 * did not say where it defines this type, a header may define it too.
		 */
		if (map_get(&unplaced, id) && ends_with(path, ".c"))
			continue;
		add_label(origins, FILE_LABEL, label_after(path, name_text(tree)) ?: path, id);
	}
	map_free(&own_names);
	map_free(&unplaced);
}

static void add_global_labels(struct origins *origins, const struct symbols *symbols)
{
	for (size_t i = 0; i < symbols->list.count; i++) {
		const struct symbol *symbol = &symbols->list.at[i];
		const char *prefix =
			symbol->is_function ? GLOBAL_FUNCTION_LABEL : GLOBAL_VARIABLE_LABEL;

		if (symbol->hides_static)
			add_label(origins, prefix, name_text(symbol->name), 0);
	}
}

static int compare_labels(const void *left, const void *right)
{
	const struct label *a = left, *b = right;

	if (a->name != b->name)
		return strcmp(name_text(a->name), name_text(b->name));
	return (a->node > b->node) - (a->node < b->node);
}

/* Two of a file's definitions may have become one node since they were added. */
static void sort_without_repeats(struct origins *origins)
{
	struct label *labels = origins->labels.at;
	size_t kept = 0;

	sort_vector(&origins->labels, compare_labels);
	for (size_t i = 0; i < origins->labels.count; i++)
		if (!kept || compare_labels(&labels[kept - 1], &labels[i]))
			labels[kept++] = labels[i];
	origins->labels.count = kept;
}

void origins_copy_private(struct origins *origins, struct known *known)
{
	struct graph *graph = &known->graph;

	if (!origins->inherited_names.nr_used)
		add_names(&origins->inherited_names, graph, 1, known->first_own);
	for (size_t i = 0; i < origins->list.count; i++) {
		u32 id = graph_find(graph, origins->list.at[i].node);
		const struct node *node = graph_node(graph, id);

		if (!own_node(known, id) && node_is_named_definition(node) &&
		    map_get(&origins->inherited_names, name_key(graph, node, 0)) == SEVERAL &&
		    ends_with(name_text(origins->list.at[i].file), ".c"))
			map_set(&known->copies, id, graph_copy(graph, graph, id));
	}
}

void origins_make_labels(struct origins *origins, const struct known *known,
			 const struct symbols *symbols, bool partial)
{
	add_file_labels(origins, known, partial);
	add_global_labels(origins, symbols);
	if (partial && !symbols->lacks_linkages)
		add_label(origins, LINKAGES_LABEL, "", 0);
	sort_without_repeats(origins);
}

void origins_forget_own(struct origins *origins)
{
	origins->list.count = 0;
	origins->labels.count = 0;
	map_free(&origins->listed);
}

void origins_free(struct origins *origins)
{
	free(origins->list.at);
	free(origins->labels.at);
	map_free(&origins->listed);
	map_free(&origins->inherited_names);
}
