// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Writing a BTF record for each node (type) of a merger's graph.  If BTF cannot hold something
 * exactly, a type becomes an empty struct or a forward declaration, and a member or enumerator is
 * left out.  Each such loss is reported.
 */
#include "btf_types.h"
#include "losses.h"

#define MAX_ITEMS		0xffff
/* In a struct that has a bitfield, the width takes the top byte of every member's offset. */
#define MAX_SHORT_OFFSET	0xffffff
#define KIND_FLAG		(1U << 31)
/* The empty struct that replaces a type which BTF cannot hold.  Its size ends the name. */
#define STAND_IN		"__ctfq_unknown"

struct writer {
	struct btf *btf;
	struct btf_ids *ids;
	const struct graph *graph;
	/* The name that a loss report uses for a function prototype, which has none of its own. */
	u32 prototype_name;
};

static bool is_scalar_size(u64 size, u64 largest)
{
	return size <= largest && __builtin_popcountll(size) == 1;
}

static bool needs_stand_in(const struct node *node)
{
	switch (node->kind) {
	case CTFQ_KIND_UNKNOWN:
		return true;
	case CTFQ_KIND_INTEGER:
		return !node->name || !is_scalar_size(node->size, 16);
	case CTFQ_KIND_FLOAT:
		return !node->name || node->encoding == CTFQ_ENCODING_COMPLEX || node->size == 1 ||
		       (!is_scalar_size(node->size, 16) && node->size != 12);
	case CTFQ_KIND_ENUM:
		return !is_scalar_size(node->size, 8);
	case CTFQ_KIND_FORWARD:
		return !node->name;
	case CTFQ_KIND_STRUCT:
	case CTFQ_KIND_UNION:
		return !node->name && node->size > U32_MAX;
	case CTFQ_KIND_FUNCTION:
		return node->nr_items + node->varargs > MAX_ITEMS;
	default:
		return false;
	}
}

/* A typedef or tag without a name gets no record.  Its users refer to the type behind it. */
static bool is_transparent(const struct node *node)
{
	return (node->kind == CTFQ_KIND_TYPEDEF || node->kind == CTFQ_KIND_TAG) && !node->name;
}

static bool has_record(const struct node *node)
{
	return node->kind != CTFQ_KIND_NONE && node->kind != CTFQ_KIND_VOID && !node->same_as &&
	       !is_transparent(node);
}

static u32 id_of(const struct writer *writer, u32 id)
{
	while (is_transparent(graph_node(writer->graph, id)))
		id = graph_node(writer->graph, id)->ref;
	return writer->ids->of_node.at[id];
}

/* Returns the node behind typedefs, qualifiers and tags. */
static u32 resolve(const struct graph *graph, u32 id)
{
	while (graph_node(graph, id)->kind >= CTFQ_KIND_TYPEDEF &&
	       graph_node(graph, id)->kind <= CTFQ_KIND_TAG)
		id = graph_node(graph, id)->ref;
	return id;
}

/* An enumerator without a name is left out. */
static bool keeps_enumerators(const struct graph *graph, const struct node *node)
{
	for (u32 i = 0; i < node->nr_items && i < MAX_ITEMS; i++)
		if (graph_item(graph, node, i)->name)
			return true;
	return false;
}

/* Readers of BTF take an enum without enumerators for one that is only declared. */
static bool is_opaque(const struct graph *graph, u32 id)
{
	const struct node *node = graph_node(graph, id);

	return graph_has_fact(graph, id, CTFQ_FACT_NO_MEMBERS) ||
	       (node->kind == CTFQ_KIND_ENUM && !keeps_enumerators(graph, node));
}

/*
 * Returns the BTF ID of @id, as id_of() does, and reports what the type loses in BTF.  The type
 * may have no name, so the report names @user and its member @item instead.
 */
static u32 use_type(const struct writer *writer, u32 id, u32 user, u32 item)
{
	const struct graph *graph = writer->graph;
	const struct node *node = graph_node(graph, id);
	u32 core = id;

	/* Stop at a prototype or a named typedef, which reports the types that it uses itself. */
	while (node->ref && node->kind != CTFQ_KIND_FUNCTION &&
	       (node->kind != CTFQ_KIND_TYPEDEF || !node->name)) {
		if (graph_has_fact(graph, core, CTFQ_FACT_VECTOR))
			loss_add(LOSS_VECTOR, user, item);
		core = node->ref;
		node = graph_node(graph, core);
	}
	if (needs_stand_in(node))
		loss_add(LOSS_TYPE, user, item);
	else if (!node->name && is_opaque(graph, core))
		loss_add(LOSS_OPAQUE, user, item);
	return id_of(writer, id);
}

static int add_stand_in(struct writer *writer, const struct node *node)
{
	char name[sizeof(STAND_IN "_18446744073709551615")] = STAND_IN;

	if (node->name)
		loss_add(LOSS_TYPE, node->name, 0);
	for (u32 i = 0; node->kind == CTFQ_KIND_ENUM && i < node->nr_items; i++)
		loss_add(LOSS_ENUMERATOR, node->name, graph_item(writer->graph, node, i)->name);
	if (node->size)
		snprintf(name, sizeof(name), STAND_IN "_%llu", node->size);
	if (node->size > U32_MAX)
		return btf__add_fwd(writer->btf, name, BTF_FWD_STRUCT);
	return btf__add_struct(writer->btf, name, node->size);
}

/* BTF readers accept one encoding bit.  The sign comes first, and a char is known by its name. */
static int add_integer(struct writer *writer, const struct node *node)
{
	int encoding = node->is_signed ? BTF_INT_SIGNED : 0, id;

	if (node->encoding == CTFQ_ENCODING_BOOL && !node->is_signed)
		encoding = BTF_INT_BOOL;
	id = btf__add_int(writer->btf, name_text(node->name), node->size, encoding);
	/*
	 * libbpf cannot add an integer with fewer bits than its size, so patch the record.
	 * Otherwise a bitfield's narrow type would look like a whole int.
	 */
	if (id > 0) {
		u32 *word = (u32 *)(btf__type_by_id(writer->btf, id) + 1);

		*word = *word - BTF_INT_BITS(*word) + node->bits;
	}
	return id;
}

static int add_forward(struct writer *writer, const struct node *node)
{
	static const enum btf_fwd_kind kinds[] = {
		[CTFQ_KIND_STRUCT] = BTF_FWD_STRUCT,
		[CTFQ_KIND_UNION] = BTF_FWD_UNION,
		[CTFQ_KIND_ENUM] = BTF_FWD_ENUM,
	};

	return btf__add_fwd(writer->btf, name_text(node->name), kinds[node_tag_kind(node)]);
}

static bool has_room_for_widths(const struct graph *graph, const struct node *node)
{
	for (u32 i = 0; i < node->nr_items; i++) {
		const struct item *member = graph_item(graph, node, i);

		if (!member->bit_size && member->value > MAX_SHORT_OFFSET &&
		    member->value <= U32_MAX)
			return false;
	}
	return true;
}

static bool member_fits(const struct graph *graph, const struct node *node,
			const struct item *member, bool with_widths)
{
	u32 type = resolve(graph, member->type);

	if (node->kind == CTFQ_KIND_UNION && member->value)
		return false;
	if (!member->bit_size)
		return member->value <= U32_MAX && member->value % 8 == 0;
	return with_widths && member->value <= MAX_SHORT_OFFSET &&
	       !needs_stand_in(graph_node(graph, type)) && !is_opaque(graph, type);
}

static int add_members(struct writer *writer, const struct node *node)
{
	bool with_widths = has_room_for_widths(writer->graph, node);
	int result = 0;

	for (u32 i = 0; i < node->nr_items && result >= 0; i++) {
		const struct item *member = graph_item(writer->graph, node, i);

		if (i >= MAX_ITEMS || !member_fits(writer->graph, node, member, with_widths))
			loss_add(LOSS_MEMBER, node->name, member->name);
		else
			result = btf__add_field(writer->btf, name_text(member->name),
						use_type(writer, member->type, node->name,
							 member->name),
						member->value, member->bit_size);
	}
	return result;
}

static int add_struct(struct writer *writer, const struct node *node)
{
	int result;

	if (node->size > U32_MAX) {
		loss_add(LOSS_LARGE_STRUCT, node->name, 0);
		return add_forward(writer, node);
	}
	if (node->kind == CTFQ_KIND_STRUCT)
		result = btf__add_struct(writer->btf, name_text(node->name), node->size);
	else
		result = btf__add_union(writer->btf, name_text(node->name), node->size);
	return result < 0 ? result : add_members(writer, node);
}

static bool needs_64_bits(const struct graph *graph, const struct node *node)
{
	for (u32 i = 0; i < node->nr_items; i++) {
		u64 value = graph_item(graph, node, i)->value;

		if (node->is_signed ? (s64)value != (s32)value : value > U32_MAX)
			return true;
	}
	return node->size > 4;
}

static int add_enum32(struct writer *writer, const struct node *node)
{
	int id = btf__add_enum(writer->btf, name_text(node->name), node->size);

	/* libbpf has no call to mark an enum as signed, and does so only for a negative value. */
	if (id > 0 && node->is_signed)
		((struct btf_type *)btf__type_by_id(writer->btf, id))->info |= KIND_FLAG;
	return id;
}

static int add_enum(struct writer *writer, const struct node *node)
{
	bool wide = needs_64_bits(writer->graph, node);
	struct btf *btf = writer->btf;
	int result;

	if (wide)
		result = btf__add_enum64(btf, name_text(node->name), node->size, node->is_signed);
	else
		result = add_enum32(writer, node);
	for (u32 i = 0; i < node->nr_items && result >= 0; i++) {
		const struct item *item = graph_item(writer->graph, node, i);

		if (i >= MAX_ITEMS || !item->name)
			loss_add(LOSS_ENUMERATOR, node->name, item->name);
		else if (wide)
			result = btf__add_enum64_value(btf, name_text(item->name), item->value);
		else
			result = btf__add_enum_value(btf, name_text(item->name), item->value);
	}
	return result;
}

static int add_prototype(struct writer *writer, const struct node *node)
{
	u32 label = writer->prototype_name;
	int result = btf__add_func_proto(writer->btf, use_type(writer, node->ref, label, 0));

	for (u32 i = 0; i < node->nr_items && result >= 0; i++) {
		const struct item *parameter = graph_item(writer->graph, node, i);

		result = btf__add_func_param(writer->btf, name_text(parameter->name),
					     use_type(writer, parameter->type, label,
						      parameter->name));
	}
	if (result >= 0 && node->varargs)
		result = btf__add_func_param(writer->btf, NULL, 0);
	return result;
}

static int add_record(struct writer *writer, const struct node *node)
{
	const char *name = name_text(node->name);
	u32 ref = id_of(writer, node->ref);
	struct btf *btf = writer->btf;

	if (needs_stand_in(node))
		return add_stand_in(writer, node);
	switch (node->kind) {
	case CTFQ_KIND_INTEGER:
		return add_integer(writer, node);
	case CTFQ_KIND_FLOAT:
		return btf__add_float(btf, name, node->size);
	case CTFQ_KIND_POINTER:
		return btf__add_ptr(btf, ref);
	case CTFQ_KIND_ARRAY:
		return btf__add_array(btf, writer->ids->index_type, ref, node->size);
	case CTFQ_KIND_FUNCTION:
		return add_prototype(writer, node);
	case CTFQ_KIND_STRUCT:
	case CTFQ_KIND_UNION:
		return add_struct(writer, node);
	case CTFQ_KIND_ENUM:
		return add_enum(writer, node);
	case CTFQ_KIND_FORWARD:
		return add_forward(writer, node);
	case CTFQ_KIND_TYPEDEF:
		return btf__add_typedef(btf, name, use_type(writer, node->ref, node->name, 0));
	case CTFQ_KIND_VOLATILE:
		return btf__add_volatile(btf, ref);
	case CTFQ_KIND_CONST:
		return btf__add_const(btf, ref);
	case CTFQ_KIND_RESTRICT:
		return btf__add_restrict(btf, ref);
	default:
		return btf__add_type_tag(btf, name, ref);
	}
}

static void report_facts(const struct graph *graph, u32 id)
{
	const struct node *node = graph_node(graph, id);

	if (!node->name)
		return;
	if (is_opaque(graph, id))
		loss_add(LOSS_OPAQUE, node->name, 0);
	if (graph_has_fact(graph, id, CTFQ_FACT_ALIGNMENT))
		loss_add(LOSS_ALIGNMENT, node->name, 0);
	if (node->local && !node_holds_constants(node))
		loss_add(LOSS_SCOPE, node->name, 0);
}

/*
 * Gives the nodes their BTF IDs.  A search by name stops at the first match, so types that are
 * defined inside functions come last.
 */
static void number_nodes(struct writer *writer, u32 first, struct order *order)
{
	const struct graph *graph = writer->graph;
	u32 next_id = btf__type_cnt(writer->btf);

	while (writer->ids->of_node.count < graph->nodes.count)
		vector_add(&writer->ids->of_node, 0);
	*order = (struct order){ zeroed_array(graph->nodes.count, sizeof(*order->ids)) };
	for (int local = 0; local <= 1; local++) {
		for (u32 id = first; id < graph->nodes.count; id++) {
			const struct node *node = graph_node(graph, id);

			if (!has_record(node) || node->local != local)
				continue;
			writer->ids->of_node.at[id] = next_id++;
			order->ids[order->count++] = id;
		}
	}
}

static int add_nodes(struct writer *writer, u32 first)
{
	struct order order;
	int result = 0;

	number_nodes(writer, first, &order);
	for (u32 i = 0; i < order.count && result >= 0; i++) {
		result = add_record(writer, graph_node(writer->graph, order.ids[i]));
		report_facts(writer->graph, order.ids[i]);
	}
	free(order.ids);
	return result;
}

static bool is_called_otherwise(const struct graph *graph, const struct node *prototype)
{
	for (u32 i = 0; i < prototype->nr_facts; i++) {
		const struct fact *fact = graph_fact(graph, prototype, i);

		if (fact->kind == CTFQ_FACT_PLACE && fact->value)
			return true;
	}
	return false;
}

/* The linkage is unknown, so use pahole's for a kernel: static functions, global variables. */
static int add_symbol(struct writer *writer, const struct symbol *symbol)
{
	u32 prototype = resolve(writer->graph, symbol->type);
	const char *name = name_text(symbol->name);

	if (is_called_otherwise(writer->graph, graph_node(writer->graph, prototype)))
		loss_add(LOSS_ARGUMENTS, symbol->name, 0);
	if (symbol->is_function && !needs_stand_in(graph_node(writer->graph, prototype)))
		return btf__add_func(writer->btf, name, BTF_FUNC_STATIC, id_of(writer, prototype));
	return btf__add_var(writer->btf, name, BTF_VAR_GLOBAL_ALLOCATED,
			    use_type(writer, symbol->type, symbol->name, 0));
}

int add_btf_types(struct btf *btf, struct btf_ids *ids, const struct merger *merger)
{
	struct writer writer = { btf, ids, &merger->known.graph, name_of("(prototype)") };
	int result;

	if (!ids->index_type) {
		result = btf__add_int(btf, "__ARRAY_SIZE_TYPE__", 4, 0);
		if (result < 0)
			return result;
		ids->index_type = result;
	}
	result = add_nodes(&writer, merger->known.first_own);
	for (size_t i = 0; i < merger->symbols.list.count && result >= 0; i++)
		result = add_symbol(&writer, &merger->symbols.list.at[i]);
	return min_t(int, result, 0);
}
