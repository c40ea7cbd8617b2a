/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An event as a line of text or JSON. */
#ifndef CTFQ_TRACE_EVENT_H
#define CTFQ_TRACE_EVENT_H

#include "column.h"

void event_show(const struct columns *columns, const char *function, const struct raw_event *event);

#endif /* CTFQ_TRACE_EVENT_H */
