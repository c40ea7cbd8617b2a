/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The kprobes of a run.  The kernel cannot cut a string, and drops a record that is
 * larger than a page.  So a probe with strings gets a second kprobe, whose record has
 * only their starts and always fits.  It is shown where the whole one is missing.
 */
#ifndef CTFQ_TRACE_KPROBE_H
#define CTFQ_TRACE_KPROBE_H

#include "filter.h"

struct kprobe {
	/* NULL for one that is not used. */
	const char *event;
	struct record record;
	struct columns columns;
	const struct filter *filter;
};

struct kprobes {
	const struct instance *instance;
	struct kprobe whole;
	struct kprobe brief;
	/* The kernel drops some of the calls that the filter would. */
	bool kernel_filters;
	/* By CPU: how many whole records have been read whose brief ones are yet to come. */
	u32 *awaited;
	u32 nr_cpus;
};

/* These fail the reply if they return false. */
bool kprobes_add(struct kprobes *kprobes, const struct instance *instance, const struct probe *probe,
		 const struct loaded_module *modules);
/* @text may be NULL. */
bool kprobes_filter(struct kprobes *kprobes, const char *text);
bool kprobes_check_armed(void);
bool kprobes_enable(const struct kprobes *kprobes);
bool kprobes_count(const struct kprobes *kprobes, struct probe_counts *counts);

/* Takes each event in turn.  Returns its kprobe if it is the first record of a call, or NULL. */
const struct kprobe *kprobes_claim(struct kprobes *kprobes, const struct raw_event *event);
void kprobes_free(struct kprobes *kprobes);

#endif /* CTFQ_TRACE_KPROBE_H */
