/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What an export could not keep, collected while it is made and reported once it is written. */
#ifndef CTFQ_EXPORT_LOSSES_H
#define CTFQ_EXPORT_LOSSES_H

#include "platform.h"

enum loss {
	LOSS_WRAPPED,
	LOSS_ARRAY_ORDER,
	LOSS_MODULE,
	LOSS_UNLOADED,
	LOSS_MEMBER_ALIGNMENT,
	/* The rest happen only in BTF. */
	LOSS_TYPE,
	LOSS_OPAQUE,
	LOSS_LARGE_STRUCT,
	LOSS_MEMBER,
	LOSS_ENUMERATOR,
	LOSS_ARGUMENTS,
	LOSS_TAG,
	LOSS_ALIGNMENT,
	LOSS_VECTOR,
	LOSS_SCOPE,
	LOSS_PERCPU,
	NR_LOSSES,
};

/*
 * Records a loss in the type or symbol @name, and in its member or enumerator @item unless that is
 * 0.  Both are interned strings: see link/graph/names.h.
 */
void loss_add(enum loss loss, u32 name, u32 item);
/*
 * Forgets the losses so far.  An export of one module calls this after converting the kernel's
 * types, which are not part of its output.
 */
void losses_forget(void);
/* Reports the losses: under the key "losses" with --json, and otherwise on standard error. */
void losses_report(void);

#endif /* CTFQ_EXPORT_LOSSES_H */
