// SPDX-License-Identifier: GPL-2.0-or-later
/* From the ioctls' records to the library's entries. */
#include "entries.h"
#include "explain.h"
#include "pack.h"

/* The first release's module puts no size in a record, and must be asked for each. */
static int size_of(const struct ctfq *ctfq, const struct ctfq_record *record, u64 *size)
{
	struct ctfq_description description;
	int err;

	if (record->name_offset >= offsetofend(struct ctfq_record, type_size)) {
		*size = record->type_size;
		return 0;
	}
	if (!(record->traits & CTFQ_SIZED))
		return 0;
	err = ctfq_client_describe(&ctfq->client, record->type, &description);
	*size = description.type_size;
	return err;
}

static int fill(const struct ctfq *ctfq, const struct ctfq_result *records, struct pack *pack,
		struct libctfq_failure **failure)
{
	ctfq_for_each_record(records, record) {
		struct libctfq_entry *entry = pack_item(pack);
		int err = size_of(ctfq, record, &entry->size);

		if (err)
			return explain_type(ctfq, record->type, (struct ctfq_error){ .code = -err },
					    failure);
		entry->name = pack_text(&pack->text, ctfq_record_name(record));
		entry->type = record->type;
		entry->value = record->value;
		entry->dict = record->dict;
		entry->traits = record->traits;
		entry->kind = record->kind;
		entry->bit_size = record->bit_size;
	}
	return records->count;
}

int entries_from_records(struct ctfq *ctfq, struct ctfq_result *records,
			 struct libctfq_entry ***entries, struct libctfq_failure **failure)
{
	size_t text_size = 0;
	struct pack pack;
	int result;

	ctfq_for_each_record(records, record)
		text_size += record->length - record->name_offset;
	*entries = pack_start(&pack, records->count, sizeof(***entries), text_size);
	result = *entries ? fill(ctfq, records, &pack, failure) : failure_no_memory(failure);
	if (result < 0) {
		free(*entries);
		*entries = NULL;
	}
	ctfq_result_free(records);
	return result;
}
