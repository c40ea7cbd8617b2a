/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Showing an event's fields as their types mean them. */
#ifndef CTFQ_TRACE_EVENT_H
#define CTFQ_TRACE_EVENT_H

#include "ctfq/probe/probe.h"
#include "ring.h"

/* How to show the events of one probe, whose last field is the task's name.  Not in the pool. */
struct event_format;

/* @text is the event's format file.  Fails the reply if it returns NULL. */
struct event_format *event_format_new(const struct probe *probe, const char *text);
void event_format_free(struct event_format *format);
void event_show(const struct event_format *format, const struct raw_event *event);

#endif /* CTFQ_TRACE_EVENT_H */
