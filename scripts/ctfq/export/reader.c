// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * A node for each of a dict's types, and for those of its parent that it needs and
 * that have not been merged.  Each doubt becomes the fact that a decoder would make.
 */
#include "ctfq/query/source.h"
#include "losses.h"
#include "reader.h"

/* The others are about a whole type. */
#define ITEM_DOUBTS (CTFQ_DOUBT_LEADING_PAD | CTFQ_DOUBT_SIGN | CTFQ_DOUBT_WIDTH)

static bool describe_type(u64 type, struct ctfq_description *description)
{
	struct libctfq_failure *failure = NULL;

	ctfq__describe(source, type, description, sizeof(*description), &failure);
	return setup_succeeded(failure);
}

/* The merged node that can stand for one of the parent's types, or 0. */
static u32 merged_node_of(const struct reader *reader, u64 type)
{
	u32 id = graph_find(reader->merged, map_get(reader->parent_nodes, type));

	return graph_node(reader->merged, id)->kind == CTFQ_KIND_NONE ? 0 : id;
}

/* The node is filled in when its turn comes. */
static u32 add_node(struct reader *reader, u64 type, struct node node)
{
	u32 id = graph_add(&reader->unit.graph, node);

	vector_add(&reader->handles, type);
	map_set(&reader->nodes, type, id);
	return id;
}

static u32 add_unlisted(struct reader *reader, u64 type)
{
	struct libctfq_failure *failure = NULL;
	struct node node = {};
	char *name;

	ctfq__name(source, type, &name, &failure);
	if (setup_succeeded(failure))
		node.name = name_of(name);
	ctfq__free(name);
	return add_node(reader, type, node);
}

/* May add a node. */
static u32 node_of(struct reader *reader, u64 type)
{
	struct node import = { .kind = CTFQ_KIND_NONE };
	struct ctfq_description description;
	u32 id = map_get(&reader->nodes, type);

	if (id)
		return id;
	import.imported = merged_node_of(reader, type);
	if (import.imported)
		return add_node(reader, type, import);
	/* A member already holds what its slice says. */
	if (describe_type(type, &description) && description.kind == CTFQ_KIND_SLICE)
		return node_of(reader, description.referenced);
	return add_unlisted(reader, type);
}

static void add_fact(struct reader *reader, u32 id, u32 item, enum ctfq_fact_kind kind, u32 value)
{
	graph_add_fact(&reader->unit.graph, id, (struct fact){ item, kind, value });
}

static void read_items(struct reader *reader, u32 id, const struct ctfq_description *type)
{
	struct libctfq_failure *failure = NULL;
	struct libctfq_entry **entries;
	int count = ctfq__members(source, type->type, &entries, &failure);

	if (!setup_succeeded(failure))
		return;
	for (int i = 0; i < count; i++) {
		const struct libctfq_entry *entry = entries[i];
		struct item item = {
			.value = entry->value,
			.name = name_of(entry->name),
			.type = type->kind == CTFQ_KIND_ENUM ? 0 : node_of(reader, entry->type),
			.bit_size = entry->bit_size,
		};

		graph_add_item(&reader->unit.graph, id, item);
		if (entry->traits & CTFQ_ALIGNED)
			loss_add(LOSS_MEMBER_ALIGNMENT, graph_node(&reader->unit.graph, id)->name,
				 item.name);
		if (entry->traits & ITEM_DOUBTS)
			add_fact(reader, id, i, CTFQ_FACT_DOUBT, entry->traits & ITEM_DOUBTS);
		if (entry->traits & CTFQ_MISPLACED)
			add_fact(reader, id, i, CTFQ_FACT_PLACE, true);
	}
	ctfq__free(entries);
}

static u32 declared_alignment(const struct reader *reader, const struct ctfq_description *type)
{
	struct libctfq_failure *failure = NULL;
	struct ctfq_details details;

	/* Only ctfq-link records it, and that of a forward would be its definition's. */
	if (reader->dict->dialect != CTFQ_DIALECT_GNU_V3 || type->kind == CTFQ_KIND_FORWARD ||
	    type->kind == CTFQ_KIND_FUNCTION)
		return 0;
	ctfq__details(source, type->type, 0, &details, sizeof(details), &failure);
	return setup_succeeded(failure) ? details.alignment : 0;
}

/* A description also has the doubts of what the type names or holds, which follow from those. */
static u32 own_doubts(const struct ctfq_description *type)
{
	switch (type->kind) {
	case CTFQ_KIND_ARRAY:
		return type->traits & CTFQ_DOUBT_FLATTENED;
	case CTFQ_KIND_TYPEDEF ... CTFQ_KIND_TAG:
		return 0;
	default:
		return type->traits & CTFQ_DOUBTS & ~(ITEM_DOUBTS | CTFQ_DOUBT_FLATTENED);
	}
}

/* The items, and then the facts in the order of a dict. */
static void read_contents(struct reader *reader, u32 id, const struct ctfq_description *type)
{
	bool has_items = type->kind >= CTFQ_KIND_FUNCTION && type->kind <= CTFQ_KIND_ENUM;
	u32 alignment = declared_alignment(reader, type);

	if (has_items && type->traits & CTFQ_OPAQUE)
		add_fact(reader, id, CTFQ_WHOLE_TYPE, CTFQ_FACT_NO_MEMBERS, 0);
	else if (has_items && type->count)
		read_items(reader, id, type);
	if (alignment)
		add_fact(reader, id, CTFQ_WHOLE_TYPE, CTFQ_FACT_ALIGNMENT, alignment);
	if (type->traits & CTFQ_VECTOR)
		add_fact(reader, id, CTFQ_WHOLE_TYPE, CTFQ_FACT_VECTOR, 0);
	if (own_doubts(type))
		add_fact(reader, id, CTFQ_WHOLE_TYPE, CTFQ_FACT_DOUBT, own_doubts(type));
	if (type->traits & CTFQ_PLACED)
		add_fact(reader, id, CTFQ_WHOLE_TYPE, CTFQ_FACT_PLACE,
			 !!(type->traits & CTFQ_MISPLACED));
	reply_doubt(type->traits);
}

static struct node node_from(struct reader *reader, const struct ctfq_description *type, u32 name)
{
	struct node node = { .kind = type->kind, .name = name, .local = type->traits & CTFQ_LOCAL };

	if (type->referenced)
		node.ref = node_of(reader, type->referenced);
	else
		node.size = type->type_size;

	switch (type->kind) {
	case CTFQ_KIND_VOID:
		return (struct node){ .kind = CTFQ_KIND_VOID };
	case CTFQ_KIND_INTEGER:
		node.bits = type->bits;
		node.encoding = type->encoding;
		fallthrough;
	case CTFQ_KIND_ENUM:
		node.is_signed = type->traits & CTFQ_SIGNED;
		break;
	case CTFQ_KIND_FLOAT:
		node.encoding = type->encoding;
		break;
	case CTFQ_KIND_FORWARD:
		node.tag_kind = type->tag_kind;
		break;
	case CTFQ_KIND_ARRAY:
		node.size = type->count;
		node.name = 0;
		break;
	case CTFQ_KIND_FUNCTION:
		node.varargs = type->traits & CTFQ_VARARGS;
		fallthrough;
	case CTFQ_KIND_POINTER:
	case CTFQ_KIND_VOLATILE ... CTFQ_KIND_RESTRICT:
		node.name = 0;
	}
	return node;
}

/* Nothing that is known of such a struct can be trusted, except its name. */
static struct node without_layout(const struct ctfq_description *type, u32 name)
{
	loss_add(LOSS_WRAPPED, name, 0);
	if (!name)
		return (struct node){ .kind = CTFQ_KIND_UNKNOWN };
	return (struct node){ .kind = CTFQ_KIND_FORWARD, .name = name, .tag_kind = type->kind };
}

static struct node without_dimensions(const struct ctfq_description *type)
{
	struct libctfq_failure *failure = NULL;
	char *text;

	ctfq__declare(source, type->type, NULL, &text, &failure);
	if (setup_succeeded(failure))
		loss_add(LOSS_ARRAY_ORDER, name_of(text), 0);
	ctfq__free(text);
	return (struct node){ .kind = CTFQ_KIND_UNKNOWN, .size = type->type_size };
}

static void read_node(struct reader *reader, u32 id)
{
	struct node node = *graph_node(&reader->unit.graph, id);
	struct ctfq_description type;

	if (node.imported || !describe_type(reader->handles.at[id], &type))
		return;
	if (type.traits & CTFQ_UNORDERED)
		node = without_dimensions(&type);
	else if (type.traits & CTFQ_WRAPPED &&
		 (type.kind == CTFQ_KIND_STRUCT || type.kind == CTFQ_KIND_UNION))
		node = without_layout(&type, node.name);
	else
		node = node_from(reader, &type, node.name);
	*graph_node(&reader->unit.graph, id) = node;
	if (node.kind == type.kind)
		read_contents(reader, id, &type);
}

static void list_types(struct reader *reader)
{
	struct libctfq_failure *failure = NULL;
	struct libctfq_entry **types;

	ctfq__types(source, reader->dict->id, &types, &failure);
	if (!setup_succeeded(failure))
		return;
	libctfq_for_each(types, entry)
		if (entry->kind != CTFQ_KIND_SLICE)
			add_node(reader, entry->type, (struct node){ .name = name_of(entry->name) });
	ctfq__free(types);
}

static void add_symbol(struct reader *reader, const struct libctfq_entry *entry)
{
	struct ctfq_description type = { .kind = entry->kind };
	struct unit_symbol symbol = {
		.name = name_of(entry->name),
		.type = node_of(reader, entry->type),
		.linkage = STRONG,
	};

	/* A function can be declared with a typedef. */
	if (entry->kind >= CTFQ_KIND_TYPEDEF && describe_type(entry->type, &type))
		describe_type(type.resolved, &type);
	symbol.is_function = type.kind == CTFQ_KIND_FUNCTION;
	vector_add(&reader->unit.symbols, symbol);
}

static void list_symbols(struct reader *reader)
{
	struct libctfq_failure *failure = NULL;
	struct libctfq_entry **symbols;

	ctfq__symbols(source, reader->dict->id, &symbols, &failure);
	if (!setup_succeeded(failure))
		return;
	libctfq_for_each(symbols, entry)
		add_symbol(reader, entry);
	ctfq__free(symbols);
}

bool reader_read(struct reader *reader)
{
	unit_init(&reader->unit);
	/* For node 0, which is no type. */
	vector_add(&reader->handles, 0);
	list_types(reader);
	list_symbols(reader);
	for (u32 id = 1; id < reader->handles.count && !failed(); id++)
		read_node(reader, id);
	return !failed();
}

void reader_free(struct reader *reader)
{
	unit_free(&reader->unit);
	free(reader->handles.at);
	map_free(&reader->nodes);
}
