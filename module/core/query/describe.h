/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a type is, given its handle. */
#ifndef CTFQ_DESCRIBE_H
#define CTFQ_DESCRIBE_H

#include "core/dict/scope.h"

int ctfq_describe(const struct ctfq_view *view, struct ctfq_description *description);

#endif /* CTFQ_DESCRIBE_H */
