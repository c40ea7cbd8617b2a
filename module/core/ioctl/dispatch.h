/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The ioctls.  User space links this too, to ask a file as it would the device. */
#ifndef CTFQ_DISPATCH_H
#define CTFQ_DISPATCH_H

#include "session.h"

#define CTFQ_FEATURES (CTFQ_FEATURE_PAGED | CTFQ_FEATURE_RECORD_SIZE | CTFQ_FEATURE_SCOPED_NAMES | \
		       CTFQ_FEATURE_LOAD_ALIAS | CTFQ_FEATURE_DOUBTS | CTFQ_FEATURE_FORMAT_BITS | \
		       CTFQ_FEATURE_SWAPPED)

/* Returns 0 or a negative errno.  @kernel is what scope 0 means. */
long ctfq_ioctl(const struct ctfq_catalog *kernel, struct ctfq_session *session,
		unsigned int command, void __user *argument);

#endif /* CTFQ_DISPATCH_H */
