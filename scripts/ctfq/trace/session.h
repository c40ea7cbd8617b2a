/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One run of a probe: each call that the kernel sees is shown, filtered out or counted as lost. */
#ifndef CTFQ_TRACE_SESSION_H
#define CTFQ_TRACE_SESSION_H

#include "kprobe.h"
#include "lines.h"
#include "unload.h"

struct session {
	/* The caller sets these. */
	struct probe probe;
	const struct loaded_module *modules;
	/* NULL for none. */
	const char *filter_text;
	u64 events_left;

	struct kprobes kprobes;
	struct instance instance;
	struct ring ring;
	struct unload unload;
	struct lines lines;
	/* This process's, as the kernel records it: in the first PID namespace. */
	u64 own_pid;
	u32 doubts;
	bool enabled;
	/* A module's types have changed under the probe. */
	bool stale;

	/* The calls whose records were read, and those of them that a module's going has spoilt. */
	u64 nr_read;
	u64 nr_spoilt;
	struct probe_counts counts;
	/* The ring's overrun when the calls were last counted, and how many were then missing. */
	u64 overrun;
	u64 nr_missing;
};

/* Fails the reply if it returns false.  Either way the caller ends the session. */
bool session_start(struct session *session, const sig_atomic_t *stopping);
/* Shows the events that have happened.  Returns whether other tasks caused any. */
bool session_poll(struct session *session);
/* Whether no more events will be shown. */
bool session_is_over(const struct session *session);
/* Shows the last events, removes the probe, and reports what was lost. */
enum exit_status session_end(struct session *session);

#endif /* CTFQ_TRACE_SESSION_H */
