/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turning a child of a module's .BTF.base into a child of a kernel. */
#ifndef CTFQ_RELOCATE_H
#define CTFQ_RELOCATE_H

#include "payload.h"

/*
 * Replaces @payload's types with split BTF on @kernel, as the kernel's loader would, and
 * drops its base.  See stubs_match() for @same_sizes.  A failure leaves @payload as it was.
 */
int relocate(struct ctfq_opener *opener, struct payload *payload, const struct ctfq_dict *kernel,
	     bool same_sizes);

#endif /* CTFQ_RELOCATE_H */
