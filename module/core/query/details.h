/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a description has no room for. */
#ifndef CTFQ_DETAILS_H
#define CTFQ_DETAILS_H

#include "core/dict/scope.h"

u32 ctfq_type_doubts(const struct ctfq_dict *dict, u32 id, bool deep);
int ctfq_details(const struct ctfq_view *view, struct ctfq_details *details);

#endif /* CTFQ_DETAILS_H */
