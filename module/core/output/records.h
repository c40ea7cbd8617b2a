/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A list of records, written whole or a page at a time. */
#ifndef CTFQ_RECORDS_H
#define CTFQ_RECORDS_H

#include "sink.h"

/*
 * Each record has a position, and a cursor is the position at which a page
 * starts.  The functions that list something skip what lies before the cursor.
 */
struct ctfq_records {
	struct ctfq_sink sink;
	u32 count;
	/* Doubts that hold for every record. */
	u32 doubts;
	bool paged;
	u64 cursor;
	/* The position of the record to be written next. */
	u64 position;
	/* The sink was stopped, since the record at @position is for the next page. */
	bool page_full;
};

size_t ctfq_record_begin(struct ctfq_records *records, size_t header_size);
void ctfq_record_end(struct ctfq_records *records, size_t start, void *header, size_t header_size);
void ctfq_record_end_item(struct ctfq_records *records, size_t start, const struct ctfq_dict *dict,
			  const struct ctfq_item *item, u32 traits);
void ctfq_record_item(struct ctfq_records *records, const struct ctfq_dict *dict,
		      const struct ctfq_item *item, u32 traits);

/* For a list whose positions only count its records: passes over those before the cursor. */
static inline bool ctfq_record_skip(struct ctfq_records *records)
{
	if (records->position >= records->cursor)
		return false;
	records->position++;
	return true;
}

#endif /* CTFQ_RECORDS_H */
