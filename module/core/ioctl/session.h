/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The dicts that one open file has loaded for itself. */
#ifndef CTFQ_SESSION_H
#define CTFQ_SESSION_H

#include "core/dict/scope.h"

/* What one open file has loaded.  The caller lets one CTFQ_IOC_LOAD in at a time. */
struct ctfq_session {
	/* Read without a lock: see &struct ctfq_view. */
	const struct ctfq_catalog *loaded;
	size_t memory;
	u32 nr_dicts;
};

int ctfq_session_load(struct ctfq_session *session, const struct ctfq_view *view,
		      struct ctfq_load *load);
void ctfq_session_close(struct ctfq_session *session);

#endif /* CTFQ_SESSION_H */
