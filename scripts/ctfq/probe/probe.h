/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A kprobe, from a function and expressions; and ctfq probe, which prints it. */
#ifndef CTFQ_PROBE_PROBE_H
#define CTFQ_PROBE_PROBE_H

#include "ctfq/base/words.h"
#include "expression.h"

/* The kernel's MAX_TRACE_ARGS. */
#define MAX_FIELDS 128

struct probe {
	struct target target;
	struct field fields[MAX_FIELDS];
	u32 count;
	bool on_return;
};

/* @words are the function and the expressions.  Fails the reply if it returns false. */
bool probe_compile(struct probe *probe, char *const *words, int count);
/* The event's name, without its group. */
const char *probe_event(const struct probe *probe);
/* Where the probe goes, as kprobe_events names it. */
const char *probe_site(const struct probe *probe);

void do_probe(const struct arguments *arguments);

#endif /* CTFQ_PROBE_PROBE_H */
