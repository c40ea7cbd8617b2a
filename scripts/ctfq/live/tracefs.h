/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The files of tracefs. */
#ifndef CTFQ_LIVE_TRACEFS_H
#define CTFQ_LIVE_TRACEFS_H

#include "ctfq/output/reply.h"

/* Where it is mounted; NULL, with errno set, if nowhere that this user can see. */
const char *tracefs_root(void);
/* These take a path below that.  The text is in the pool; NULL or false leaves errno set. */
char *tracefs_read(const char *path);
/* Never truncates, which for kprobe_events would remove everybody's probes. */
bool tracefs_append(const char *path, const char *text);

#endif /* CTFQ_LIVE_TRACEFS_H */
