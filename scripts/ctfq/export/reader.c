// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Reads a dict through libctfq into a struct unit, the input of ctfq-link's merger.  struct
 * dict_reader identifies a type by its libctfq handle.
 *
 * A dict stores what CTF cannot express, such as an alignment, in extra records called facts.
 * libctfq reports those as bits in a type's traits, which this file turns back into facts.
 */
#include "ctfq/query/source.h"
#include "losses.h"
#include "reader.h"

/*
 * A doubt is a trait that marks data which may be wrong.  These doubts are about one member or
 * enumerator.  The others are about a whole type.
 */
#define ITEM_DOUBTS \
	(CTFQ_DOUBT_LEADING_PAD | CTFQ_DOUBT_LEADING_GAP | CTFQ_DOUBT_SIGN | CTFQ_DOUBT_WIDTH)

static struct reader *to_reader(struct dict_reader *base)
{
	return container_of(base, struct reader, base);
}

static bool describe_type(u64 type, struct ctfq_description *description)
{
	struct libctfq_failure *failure = NULL;

	ctfq__describe(source, type, description, sizeof(*description), &failure);
	return setup_succeeded(failure);
}

static u64 skip_slices(struct dict_reader *base, u64 type)
{
	struct ctfq_description description;

	while (describe_type(type, &description) && description.kind == CTFQ_KIND_SLICE)
		type = description.referenced;
	return type;
}

/*
 * Makes the node for a type that belongs to the dict's parent.  It refers to the merged type if the
 * export has kept one.  Otherwise the type is read again, into this unit.
 */
static struct node unlisted_node(struct dict_reader *base, u64 type)
{
	const struct reader *reader = to_reader(base);
	u32 merged = graph_find(reader->merged, map_get(reader->parent_nodes, type));
	struct libctfq_failure *failure = NULL;
	struct node node = {};
	char *name;

	if (graph_node(reader->merged, merged)->kind != CTFQ_KIND_NONE)
		return (struct node){ .kind = CTFQ_KIND_NONE, .imported = merged };

	ctfq__name(source, type, &name, &failure);
	if (setup_succeeded(failure))
		node.name = name_of(name);
	ctfq__free(name);
	return node;
}

/* The producer's size overflowed, so only the struct's name can be trusted. */
static struct dict_type without_layout(const struct ctfq_description *type, u32 name)
{
	loss_add(LOSS_WRAPPED, name, 0);
	if (!name)
		return (struct dict_type){ .kind = CTFQ_KIND_UNKNOWN };
	return (struct dict_type){ .kind = CTFQ_KIND_FORWARD, .name = name, .tag_kind = type->kind };
}

/* The order of the array's dimensions is unknown, so only its size can be trusted. */
static struct dict_type without_dimensions(const struct ctfq_description *type)
{
	struct libctfq_failure *failure = NULL;
	char *text;

	ctfq__declare(source, type->type, NULL, &text, &failure);
	if (setup_succeeded(failure))
		loss_add(LOSS_ARRAY_ORDER, name_of(text), 0);
	ctfq__free(text);
	return (struct dict_type){ .kind = CTFQ_KIND_UNKNOWN, .size = type->type_size };
}

/* Fetches the current type's members, enumerators or parameters, and returns their number. */
static u32 fetch_items(struct reader *reader)
{
	const struct ctfq_description *type = &reader->current;
	struct libctfq_failure *failure = NULL;
	int count;

	if (!type->count || type->traits & CTFQ_OPAQUE)
		return 0;
	count = ctfq__members(source, type->type, &reader->items, &failure);
	return setup_succeeded(failure) ? count : 0;
}

static bool describe(struct dict_reader *base, u64 handle, struct dict_type *description)
{
	struct reader *reader = to_reader(base);
	struct ctfq_description *type = &reader->current;

	ctfq__free(reader->items);
	reader->items = NULL;
	if (failed() || !describe_type(handle, type))
		return false;

	if (type->traits & CTFQ_UNORDERED) {
		*description = without_dimensions(type);
	} else if (type->traits & CTFQ_WRAPPED &&
		   (type->kind == CTFQ_KIND_STRUCT || type->kind == CTFQ_KIND_UNION)) {
		*description = without_layout(type, description->name);
	} else {
		description->kind = type->kind;
		description->referenced = type->referenced;
		description->size = type->type_size;
		description->count = dict_kind_has_items(type->kind) ? fetch_items(reader) :
								       type->count;
		description->traits = type->traits;
		description->bits = type->bits;
		description->tag_kind = type->tag_kind;
		description->encoding = type->encoding;
	}
	return !failed();
}

static struct dict_item get_item(struct dict_reader *base, u64 type, u32 index)
{
	const struct libctfq_entry *entry = to_reader(base)->items[index];

	return (struct dict_item){ entry->name, entry->type, entry->value, entry->bit_size };
}

static void add_fact(struct reader *reader, u32 id, u32 item, enum ctfq_fact_kind kind, u32 value)
{
	graph_add_fact(&reader->unit.graph, id, (struct fact){ item, kind, value });
}

static void add_item_facts(struct reader *reader, u32 id)
{
	const struct node *node = graph_node(&reader->unit.graph, id);

	for (u32 i = 0; i < node->nr_items; i++) {
		const struct libctfq_entry *entry = reader->items[i];

		if (entry->traits & CTFQ_ALIGNED)
			loss_add(LOSS_MEMBER_ALIGNMENT, node->name, name_of(entry->name));
		if (entry->traits & ITEM_DOUBTS)
			add_fact(reader, id, i, CTFQ_FACT_DOUBT, entry->traits & ITEM_DOUBTS);
		if (entry->traits & CTFQ_MISPLACED)
			add_fact(reader, id, i, CTFQ_FACT_PLACE, true);
	}
}

static u32 declared_alignment(const struct reader *reader, const struct ctfq_description *type)
{
	struct libctfq_failure *failure = NULL;
	struct ctfq_details details;

	/* Only ctfq-link records alignments.  A forward would report that of its definition. */
	if (reader->dict->dialect != CTFQ_DIALECT_GNU_V3 || type->kind == CTFQ_KIND_FORWARD ||
	    type->kind == CTFQ_KIND_FUNCTION)
		return 0;
	ctfq__details(source, type->type, 0, &details, sizeof(details), &failure);
	return setup_succeeded(failure) ? details.alignment : 0;
}

/* Leaves out the doubts that a type only inherits from its items or from the type it names. */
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

/* Adds facts in the order that a dict stores them: the items' first, then the type's by kind. */
static void add_facts(struct dict_reader *base, u64 handle, u32 id)
{
	struct reader *reader = to_reader(base);
	const struct ctfq_description *type = &reader->current;
	u32 alignment;

	/* If describe() has replaced the type, all that still applies is a doubt of the size it kept. */
	if (graph_node(base->graph, id)->kind != type->kind) {
		if (graph_node(base->graph, id)->size && type->traits & CTFQ_DOUBT_ENUM_SIZE)
			add_fact(reader, id, CTFQ_WHOLE_TYPE, CTFQ_FACT_DOUBT, CTFQ_DOUBT_ENUM_SIZE);
		return;
	}

	alignment = declared_alignment(reader, type);
	add_item_facts(reader, id);
	if (dict_kind_has_items(type->kind) && type->traits & CTFQ_OPAQUE)
		add_fact(reader, id, CTFQ_WHOLE_TYPE, CTFQ_FACT_NO_MEMBERS, 0);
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

static const struct dict_reader_ops ops = {
	.skip_slices = skip_slices,
	.unlisted_node = unlisted_node,
	.describe = describe,
	.item = get_item,
	.add_facts = add_facts,
};

static void list_types(struct reader *reader)
{
	struct libctfq_failure *failure = NULL;
	struct libctfq_entry **types;

	ctfq__types(source, reader->dict->id, &types, &failure);
	if (!setup_succeeded(failure))
		return;
	libctfq_for_each(types, entry)
		if (entry->kind != CTFQ_KIND_SLICE)
			dict_reader_list(&reader->base, entry->type, name_of(entry->name), false);
	ctfq__free(types);
}

static void add_symbol(struct reader *reader, const struct libctfq_entry *entry)
{
	struct ctfq_description type = { .kind = entry->kind };
	struct unit_symbol symbol = {
		.name = name_of(entry->name),
		.type = dict_reader_node(&reader->base, entry->type),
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
	reader->base = (struct dict_reader){ .ops = &ops, .graph = &reader->unit.graph };
	list_types(reader);
	list_symbols(reader);
	return dict_reader_fill(&reader->base) && !failed();
}

void reader_free(struct reader *reader)
{
	unit_free(&reader->unit);
	dict_reader_free(&reader->base);
	ctfq__free(reader->items);
}
