/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A run's own tracefs instance and event, which nobody else's tracing sees. */
#ifndef CTFQ_TRACE_INSTANCE_H
#define CTFQ_TRACE_INSTANCE_H

#include "ctfq/live/tracefs.h"

/* Removes what killed runs left, and makes the instance.  Returns its name, or fails the reply. */
const char *instance_create(void);
/* @line defines an event in the group of the instance's name.  Fails the reply if refused. */
bool instance_add_event(const char *line);
/* Removes the instance and its events, once its files are closed.  It also runs at exit. */
void instance_remove(void);
/* A path for tracefs_read() and tracefs_append(). */
const char *instance_path(const char *file);

#endif /* CTFQ_TRACE_INSTANCE_H */
