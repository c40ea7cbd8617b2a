// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Exports the types of the kernel or of --file as raw BTF.  A module's BTF is split BTF, whose base
 * is the kernel's exported BTF.
 */
#include "btf.h"
#include "btf_flat.h"
#include "btf_tags.h"
#include "btf_types.h"
#include "check.h"
#include "ctfq/output/reply.h"
#include "losses.h"

struct export {
	struct merger merger;
	struct btf_ids ids;
	struct map flat_ids;
	struct btf *base;
	struct btf *split;
	/* The base, opened with ctfq's decoder to check the export. */
	struct ctfq_dict *opened_base;
};

static bool libbpf_succeeded(int err)
{
	return !err || fail_setup(-err, "libbpf cannot make the BTF: %s", strerror(-err));
}

/*
 * Removes the tag from per-CPU variables.  BTF would mark them with a DATASEC record, which
 * needs addresses that ctfq does not have.
 */
static void unmark_percpu_variables(struct merger *merger)
{
	for (size_t i = 0; i < merger->symbols.list.count; i++) {
		struct symbol *symbol = &merger->symbols.list.at[i];
		const struct node *tag = graph_node(&merger->known.graph, symbol->type);

		if (tag->kind != CTFQ_KIND_TAG ||
		    strncmp(name_text(tag->name), "percpu", strlen("percpu")))
			continue;
		loss_add(LOSS_PERCPU, symbol->name, 0);
		symbol->type = tag->ref;
	}
}

/*
 * Whether a node that nothing refers to should be dropped.  pahole 1.24 complains of each type
 * tag, and ctfconvert fills unused IDs with types of unknown kind.
 */
static bool is_only_clutter(const struct node *unused)
{
	return unused->kind == CTFQ_KIND_TAG || (unused->kind == CTFQ_KIND_UNKNOWN && !unused->name);
}

static void drop_clutter(struct merger *merger)
{
	const struct graph *graph = &merger->known.graph;
	bool *used = zeroed_array(graph->nodes.count, sizeof(*used));

	for (size_t i = 0; i < merger->symbols.list.count; i++)
		used[merger->symbols.list.at[i].type] = true;
	for (u32 id = merger->known.first_own; id < graph->nodes.count; id++)
		for (u32 edge = 0; edge < node_nr_edges(graph_node(graph, id)); edge++)
			used[*graph_edge(graph, graph_node(graph, id), edge)] = true;
	for (u32 id = merger->known.first_own; id < graph->nodes.count; id++)
		if (!used[id] && is_only_clutter(graph_node(graph, id)))
			graph_node(graph, id)->kind = CTFQ_KIND_NONE;
	free(used);
}

/*
 * BTF whose records all have a name and no items looks like a module's distilled base.  A reader
 * would then take an enum's forward for a complete enum, so this adds a record without a name.
 */
static int tell_from_distilled_base(struct btf *btf)
{
	bool has_enum = false;

	for (u32 id = 1; id < btf__type_cnt(btf); id++) {
		const struct btf_type *type = btf__type_by_id(btf, id);

		if (!type->name_off || btf_vlen(type))
			return 0;
		has_enum |= btf_is_enum(type);
	}
	return has_enum ? min_t(int, btf__add_ptr(btf, 0), 0) : 0;
}

static bool opens(struct export *export, const struct btf *btf)
{
	u32 size;
	const void *data = btf__raw_data(btf, &size);

	return data ? check_opens(data, size, &export->opened_base) : libbpf_succeeded(-errno);
}

static bool fill(struct export *export, struct btf *btf)
{
	const struct buffer *text = &export->merger.btf_notes;
	const struct note *notes = text->size ? notes_parse(pool_string(text->data, text->size)) : NULL;

	if (!btf)
		return libbpf_succeeded(-errno);
	btf__set_endianness(btf, export->merger.big_endian ? BTF_BIG_ENDIAN : BTF_LITTLE_ENDIAN);
	unmark_percpu_variables(&export->merger);
	drop_clutter(&export->merger);
	return libbpf_succeeded(add_btf_types(btf, &export->ids, &export->merger)) &&
	       libbpf_succeeded(add_btf_tags(btf, notes)) &&
	       libbpf_succeeded(add_flat_types(btf, &export->flat_ids)) &&
	       libbpf_succeeded(tell_from_distilled_base(btf)) && opens(export, btf);
}

static bool make_base(struct export *export)
{
	export->base = btf__new_empty();
	return fill(export, export->base);
}

static bool make_split(struct export *export, const struct libctfq_dict *module)
{
	losses_forget();
	merger_inherit(&export->merger, NULL);
	if (!merger_read_module(&export->merger, module))
		return false;
	export->split = btf__new_empty_split(export->base);
	return fill(export, export->split);
}

static bool add_bytes(struct buffer *out, const struct btf *btf)
{
	u32 size;
	const void *data = btf__raw_data(btf, &size);

	if (!data)
		return libbpf_succeeded(-errno);
	buffer_add(out, data, size);
	return true;
}

bool export_btf(const char *name, struct buffer *out)
{
	struct export export = {};
	struct family family;
	bool ok = name ? family_of_name(&family, name) : family_of_main(&family);

	if (!ok)
		return false;
	ok = merger_read_base(&export.merger, &family) && make_base(&export);
	if (ok && family.modules[0])
		ok = make_split(&export, family.modules[0]);
	merger_free(&export.merger);
	free(export.ids.of_node.at);
	map_free(&export.flat_ids);
	ctfq_dict_free(export.opened_base);

	ok = ok && add_bytes(out, export.split ?: export.base);
	btf__free(export.split);
	btf__free(export.base);
	return ok;
}
