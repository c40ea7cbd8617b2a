// SPDX-License-Identifier: GPL-2.0-or-later
/* Listing dicts, types, names and a type's items. */
#include "core/dict/index.h"
#include "core/query/glob.h"
#include "list.h"

/* gcc lists a variable in two sections.  A long chain is not searched to its end for the first. */
static bool is_repeat(const struct ctfq_dict *dict, enum ctfq_space space, u32 entry,
		      const struct ctfq_item *item)
{
	const struct ctfq_index *index = &dict->index[space];
	u32 link = space == CTFQ_SYMBOLS ? ctfq_first_link(index, ctfq_name_hash(item->name)) : 0;
	struct ctfq_name_buffer buffer __uninitialized;

	for (u32 steps = 0; link && ctfq_link_entry(link) < entry && steps <= 32; steps++) {
		u32 earlier = ctfq_link_entry(link);

		if (ctfq_get(&dict->symbols, earlier, CTFQ_COL_TYPE) == item->type &&
		    !strcmp(ctfq_symbol_name(dict, earlier, &buffer), item->name))
			return true;
		link = index->next[earlier];
	}
	return false;
}

/* Writes the entry if its name matches @glob, and it is not a repeat or before the cursor. */
static void write_entry(struct ctfq_records *records, const struct ctfq_dict *dict,
			enum ctfq_space space, u32 entry, const char *glob)
{
	struct ctfq_name_buffer buffer __uninitialized;
	struct ctfq_item item = ctfq_entry(dict, space, entry, &buffer);

	if (!ctfq_glob_match(glob, item.name) || is_repeat(dict, space, entry, &item) ||
	    ctfq_record_skip(records))
		return;
	if (space == CTFQ_ENUMERATORS)
		item.doubts = ctfq_enumerator_doubts(dict, entry);
	ctfq_record_item(records, dict, &item, 0);
}

int ctfq_list_candidate(void *context, enum ctfq_space space, const struct ctfq_match *match)
{
	struct ctfq_records *records = context;

	write_entry(records, match->dict, space, match->entry, "*");
	return records->sink.error;
}

/* The members, parameters or enumerators of @type; with @value, only those that have it. */
void ctfq_list_items(struct ctfq_records *records, const struct ctfq_dict *dict, u32 type,
		     const u64 *value)
{
	u32 count = ctfq_type(dict, type)->count;

	if (records->cursor >= count)
		return;
	for (u32 i = array_index_nospec((u32)records->cursor, count);
	     i < count && !records->sink.error; i++) {
		struct ctfq_item item = ctfq_item(dict, type, i);
		u32 traits = 0;

		if (ctfq_fact(dict, type, i, CTFQ_FACT_ALIGNMENT))
			traits |= CTFQ_ALIGNED;
		if (ctfq_fact(dict, type, i, CTFQ_FACT_PLACE))
			traits |= CTFQ_MISPLACED;
		item.doubts = ctfq_item_doubts(dict, type, i);
		records->position = i;
		if (!value || item.value == *value)
			ctfq_record_item(records, ctfq_owner(dict, type), &item, traits);
		ctfq_sink_fail(&records->sink, ctfq_yield_at(i));
	}
}

/*
 * A position in such a list is a dict's ID above the number of an entry, so that
 * other dicts can come and go between pages.  Returns false for the dicts before
 * the cursor's.  The cursor is cleared once its dict is reached.
 */
bool ctfq_list_enter(struct ctfq_records *records, const struct ctfq_dict *dict)
{
	if (records->sink.error || (records->cursor && records->cursor >> 32 != dict->id))
		return false;
	records->position = records->cursor ?: (u64)dict->id << 32;
	records->cursor = 0;
	return true;
}

/* Returns whether the list goes on with @entry, one of @count, and gives that its position. */
static bool go_to_entry(struct ctfq_records *records, const struct ctfq_dict *dict, u32 entry,
			u32 count)
{
	ctfq_sink_fail(&records->sink, ctfq_yield_at(entry));
	if (entry >= count || records->sink.error)
		return false;
	records->position = (u64)dict->id << 32 | entry;
	return true;
}

/* Of @count entries.  The position may have come from user space. */
static u32 first_entry(const struct ctfq_records *records, u32 count)
{
	u32 entry = records->position;

	return entry < count ? array_index_nospec(entry, count) : count;
}

/* Leaves out the type 0, which no format stores. */
void ctfq_list_types(struct ctfq_records *records, const struct ctfq_dict *dict)
{
	u32 count = dict->nr_types;

	for (u32 i = first_entry(records, count); go_to_entry(records, dict, i, count); i++)
		if (dict->first_type + i)
			write_entry(records, dict, CTFQ_TYPES, i, "*");
}

void ctfq_list_labels(struct ctfq_records *records, const struct ctfq_dict *dict)
{
	u32 count = dict->nr_labels;

	for (u32 i = first_entry(records, count); go_to_entry(records, dict, i, count); i++) {
		struct ctfq_item item = {
			.name = ctfq_row_name(dict, &dict->labels, i),
			.type = ctfq_get(&dict->labels, i, CTFQ_COL_TYPE),
		};

		ctfq_record_item(records, dict, &item, 0);
	}
}

void ctfq_list_names(struct ctfq_records *records, const struct ctfq_dict *dict,
		     enum ctfq_space space, const char *glob)
{
	u32 count = ctfq_nr_entries(dict, space);

	for (u32 i = first_entry(records, count); go_to_entry(records, dict, i, count); i++) {
		u64 hash;

		if (ctfq_entry_hash(dict, space, i, &hash))
			write_entry(records, dict, space, i, glob);
		/* After each name, since a match can cost its length times the glob's. */
		ctfq_sink_fail(&records->sink, ctfq_yield());
	}
}

void ctfq_list_dict(struct ctfq_records *records, const struct ctfq_catalog *catalog,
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
		.unit = catalog->peers && dict != catalog->main,
	};
	size_t start = ctfq_record_begin(records, sizeof(record));

	ctfq_sink_write(&records->sink, dict->name, strlen(dict->name) + 1);
	ctfq_sink_puts(&records->sink, dict->refusal ?: "");
	ctfq_record_end(records, start, &record, sizeof(record));
}
