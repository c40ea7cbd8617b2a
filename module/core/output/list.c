// SPDX-License-Identifier: GPL-2.0-or-later
/* Listing dicts, types, names and a type's items. */
#include "core/dict/index.h"
#include "list.h"

/* Ends a record whose name has been written.  @dict is the one that holds the entry. */
void ctfq_list_end_record(struct ctfq_sink *sink, size_t start, const struct ctfq_dict *dict,
			  const struct ctfq_item *item, u32 traits)
{
	struct ctfq_record record = {
		.name_offset = sizeof(record),
		.bit_size = item->bit_size,
		.type = ctfq_handle(dict, item->type),
		.value = item->value,
		.dict = dict->id,
		.kind = ctfq_type(dict, item->type)->kind,
		.traits = ctfq_traits(dict, item->type) | traits,
	};

	ctfq_sink_end_record(sink, start, &record, sizeof(record));
}

void ctfq_list_item(struct ctfq_sink *sink, const struct ctfq_dict *dict,
		    const struct ctfq_item *item)
{
	size_t start = ctfq_sink_begin_record(sink, sizeof(struct ctfq_record));

	ctfq_sink_puts(sink, item->name);
	ctfq_list_end_record(sink, start, dict, item, 0);
}

/* gcc lists a variable twice, in two sections.  Only a chain's start is searched for the twin. */
static bool repeats_symbol(const struct ctfq_dict *dict, u32 entry)
{
	const struct ctfq_symbol *symbol = &dict->symbols[entry];
	struct ctfq_chain chain;
	u32 other;
	u64 hash;

	if (!ctfq_entry_hash(dict, CTFQ_SYMBOLS, entry, &hash))
		return false;
	chain = ctfq_chain(&dict->index[CTFQ_SYMBOLS], hash, 32);
	while (ctfq_chain_next(&chain, &other) && other < entry) {
		const struct ctfq_symbol *earlier = &dict->symbols[other];

		if (earlier->type == symbol->type &&
		    !strcmp(ctfq_string(dict, earlier->name), ctfq_string(dict, symbol->name)))
			return true;
	}
	return false;
}

void ctfq_list_match(void *sink, enum ctfq_space space, const struct ctfq_match *match)
{
	const struct ctfq_dict *dict = match->dict;
	struct ctfq_symbol entry = ctfq_entry(dict, space, match->entry);
	struct ctfq_item item = { .name = ctfq_string(dict, entry.name), .type = entry.type };

	if (space == CTFQ_ENUMERATORS)
		item.value = dict->enumerators[match->entry].value;
	if (space != CTFQ_SYMBOLS || !repeats_symbol(dict, match->entry))
		ctfq_list_item(sink, dict, &item);
}

/* The members, parameters or enumerators of @type; with @value, only those that have it. */
void ctfq_list_items(struct ctfq_sink *sink, const struct ctfq_dict *dict, u32 type,
		     const u64 *value)
{
	for (u32 i = 0; i < ctfq_type(dict, type)->count && !sink->error; i++) {
		struct ctfq_item item = ctfq_item(dict, type, i);

		if (!value || item.value == *value)
			ctfq_list_item(sink, ctfq_owner(dict, type), &item);
		ctfq_sink_fail(sink, ctfq_yield_at(i));
	}
}

void ctfq_list_types(struct ctfq_sink *sink, const struct ctfq_dict *dict)
{
	for (u32 entry = 0; entry < dict->nr_types && !sink->error; entry++) {
		if (ctfq_is_listed(dict, dict->first_type + entry))
			ctfq_list_match(sink, CTFQ_TYPES, &(struct ctfq_match){ dict, entry });
		ctfq_sink_fail(sink, ctfq_yield_at(entry));
	}
}

void ctfq_list_labels(struct ctfq_sink *sink, const struct ctfq_dict *dict)
{
	for (u32 i = 0; i < dict->nr_labels && !sink->error; i++) {
		struct ctfq_item item = {
			.name = ctfq_string(dict, dict->labels[i].name),
			.type = dict->labels[i].type,
		};

		ctfq_list_item(sink, dict, &item);
	}
}

void ctfq_list_names(struct ctfq_sink *sink, const struct ctfq_dict *dict, enum ctfq_space space,
		     const char *glob)
{
	for (u32 entry = 0; entry < ctfq_nr_entries(dict, space) && !sink->error; entry++) {
		u64 hash;

		if (ctfq_entry_hash(dict, space, entry, &hash) &&
		    ctfq_glob_match(glob, ctfq_string(dict, ctfq_entry(dict, space, entry).name)))
			ctfq_list_match(sink, space, &(struct ctfq_match){ dict, entry });
		/* Every time: one match can take the product of two lengths. */
		ctfq_sink_fail(sink, ctfq_yield());
	}
}

static void list_dict(struct ctfq_sink *sink, const struct ctfq_catalog *catalog,
		      const struct ctfq_dict *dict)
{
	struct ctfq_dict_record record = {
		.name_offset = sizeof(record),
		.message_offset = sizeof(record) + strlen(dict->name) + 1,
		.id = dict->id,
		.parent = dict->parent ? dict->parent->id : 0,
		.scope = catalog->id,
		.nr_types = ctfq_visible_types(dict),
		.nr_symbols = dict->nr_symbols,
		.error = dict->error,
		.source = dict->source,
		.dialect = dict->dialect,
		.memory = dict->memory,
		.pointer_size = dict->pointer_size,
		.big_endian = dict->big_endian,
	};
	size_t start = ctfq_sink_begin_record(sink, sizeof(record));

	ctfq_sink_write(sink, dict->name, strlen(dict->name) + 1);
	ctfq_sink_puts(sink, dict->refusal ?: "");
	ctfq_sink_end_record(sink, start, &record, sizeof(record));
}

void ctfq_list_dicts(struct ctfq_sink *sink, const struct ctfq_view *view)
{
	const struct ctfq_catalog *catalog;
	const struct ctfq_dict *dict;

	ctfq_view_for_each(view, catalog)
		ctfq_catalog_for_each(catalog, dict)
			list_dict(sink, catalog, dict);
}
