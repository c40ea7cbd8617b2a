/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What an export could not keep, collected while it is made and reported once it is written. */
#ifndef CTFQ_EXPORT_LOSSES_H
#define CTFQ_EXPORT_LOSSES_H

#include "platform.h"

enum loss {
	LOSS_WRAPPED,
	LOSS_ARRAY_ORDER,
	LOSS_MODULE,
	LOSS_MEMBER_ALIGNMENT,
	/* The rest are BTF's. */
	LOSS_TYPE,
	LOSS_OPAQUE,
	LOSS_LARGE_STRUCT,
	LOSS_MEMBER,
	LOSS_ENUMERATOR,
	LOSS_ARGUMENTS,
	LOSS_ALIGNMENT,
	LOSS_VECTOR,
	LOSS_SCOPE,
	LOSS_PERCPU,
	NR_LOSSES,
};

/* @name and @item are in the pool of names.  @item is a member's or enumerator's, or 0. */
void loss_add(enum loss loss, u32 name, u32 item);
/* Drops those so far, which are of a base that is not written. */
void losses_forget(void);
/* In the reply as JSON, or else on standard error. */
void losses_report(void);

#endif /* CTFQ_EXPORT_LOSSES_H */
