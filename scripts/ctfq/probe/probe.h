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

/* @words are the function and the expressions.  These two fail the reply if they return false. */
bool probe_compile(struct probe *probe, char *const *words, int count);
bool probe_add_field(struct probe *probe, struct field field);
/* The event's name, without its group. */
const char *probe_event(const struct probe *probe);
const char *probe_line(const struct probe *probe, const char *group);

void do_probe(const struct arguments *arguments);

#endif /* CTFQ_PROBE_PROBE_H */
