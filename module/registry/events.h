/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Telling readers of /dev/ctfq that a dict has come or gone. */
#ifndef CTFQ_EVENTS_H
#define CTFQ_EVENTS_H

#include <linux/poll.h>

#include "core/dict/dict.h"

/* One open file's place in the events. */
struct ctfq_cursor {
	/* Keeps two threads from reading the same event. */
	struct mutex lock;
	/* The next event; guarded by the lock on the events themselves. */
	u64 sequence;
};

/* Two steps, since a removed dict can be freed before its event is posted. */
struct ctfq_event ctfq_event_of(enum ctfq_change change, const struct ctfq_dict *dict);
void ctfq_events_post(struct ctfq_event event);
void ctfq_events_open(struct ctfq_cursor *cursor);
ssize_t ctfq_events_read(struct ctfq_cursor *cursor, struct file *file, char __user *buffer,
			 size_t size);
__poll_t ctfq_events_poll(struct ctfq_cursor *cursor, struct file *file, poll_table *table);

#endif /* CTFQ_EVENTS_H */
