/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An export is written only if ctfq can open it. */
#ifndef CTFQ_EXPORT_CHECK_H
#define CTFQ_EXPORT_CHECK_H

#include "core/dict/dict.h"

/*
 * Returns false after failing the reply.  If *@base is NULL it becomes this dict, for
 * ctfq_dict_free().  Otherwise this dict is a child of that one.
 */
bool check_opens(const void *data, size_t size, struct ctfq_dict **base);

#endif /* CTFQ_EXPORT_CHECK_H */
