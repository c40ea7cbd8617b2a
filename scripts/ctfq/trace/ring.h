/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reading an instance's ring buffers raw: as text, a string could pass for another event. */
#ifndef CTFQ_TRACE_RING_H
#define CTFQ_TRACE_RING_H

#include "instance.h"

struct raw_event {
	u64 time;
	u32 size;
	u8 data[];
};

struct ring {
	struct ring_cpu *cpus;
	u32 nr_cpus;
	/* What ring_drain() found, in order of time. */
	struct raw_event **events;
	size_t count;
	size_t room;
};

/* Fails the reply if it returns false.  Either way the caller closes it. */
bool ring_open(struct ring *ring);
/* Replaces the events with those that are there now, and warns of lost ones. */
void ring_drain(struct ring *ring);
void ring_close(struct ring *ring);

#endif /* CTFQ_TRACE_RING_H */
