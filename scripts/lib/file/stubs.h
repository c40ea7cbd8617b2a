/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Matching the stubs in a module's .BTF.base with a kernel's types. */
#ifndef CTFQ_STUBS_H
#define CTFQ_STUBS_H

#include "core/decode/opener.h"

/*
 * Fills @matches with the ID in @kernel of each type of @module's parent, the stubs.
 * As in the kernel's loader, a struct that the module only points to may have changed its
 * size, unless @same_sizes.  Returns ENOLINK for a stub with no match, or with several.
 */
int stubs_match(struct ctfq_opener *opener, const struct ctfq_dict *module,
		const struct ctfq_dict *kernel, bool same_sizes, u32 *matches);

#endif /* CTFQ_STUBS_H */
