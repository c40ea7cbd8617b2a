/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A faster way to the answer of the most common query. */
#ifndef CTFQ_SHORTCUT_H
#define CTFQ_SHORTCUT_H

#include "query.h"

bool ctfq_shortcut(const struct ctfq_dict *dict, const struct ctfq_query_input *query,
		   struct ctfq_answer *answer);

#endif /* CTFQ_SHORTCUT_H */
