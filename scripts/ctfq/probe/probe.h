/* SPDX-License-Identifier: GPL-2.0-or-later */
/* ctfq probe: a line for kprobe_events. */
#ifndef CTFQ_PROBE_PROBE_H
#define CTFQ_PROBE_PROBE_H

#include "ctfq/base/words.h"

void do_probe(const struct arguments *arguments);

#endif /* CTFQ_PROBE_PROBE_H */
