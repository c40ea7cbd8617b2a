/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reading an instance's ring buffers raw: as text, a string could pass for another event. */
#ifndef CTFQ_TRACE_RING_H
#define CTFQ_TRACE_RING_H

#include "instance.h"

struct raw_event {
	u64 time;
	/* Keeps the order of events that have the same time. */
	u64 sequence;
	u32 cpu;
	u32 size;
	/* Events of this CPU were lost just before it. */
	bool after_gap;
	u8 data[];
};

struct ring {
	const struct instance *instance;
	struct ring_cpu *cpus;
	u32 nr_cpus;
	struct kbuffer *parser;
	void *page;
	/* What has been read, in order of time.  The first @nr_due are the caller's to look at. */
	struct raw_event **events;
	size_t nr_due;
	size_t count;
	size_t room;
	u64 sequence;
	/* How many events the kernel has overwritten or had no room for. */
	u64 overrun;
};

/* Fails the reply if it returns false.  Either way the caller closes it. */
bool ring_open(struct ring *ring, const struct instance *instance);
/* Forgets the events that were due, and makes due all that happened up to @time. */
void ring_drain(struct ring *ring, u64 time);
/* Reads on up to @time, and leaves those that are due as they are. */
void ring_read(struct ring *ring, u64 time);
/* Brings ring->overrun up to date.  Reading does so only where it finds a gap. */
void ring_count_overrun(struct ring *ring);
void ring_close(struct ring *ring);

/* A field of the record, of up to 8 bytes; or element @index of an array of @size bytes each. */
u64 raw_element(const struct raw_event *event, const struct tep_format_field *field, u32 size,
		u32 index);

static inline u64 raw_number(const struct raw_event *event, const struct tep_format_field *field)
{
	return raw_element(event, field, field->size, 0);
}

#endif /* CTFQ_TRACE_RING_H */
