/* SPDX-License-Identifier: GPL-2.0-or-later */
/* ctfq uses: what holds, points to, takes or returns a type. */
#ifndef CTFQ_SEARCH_USES_H
#define CTFQ_SEARCH_USES_H

#include "ctfq/base/words.h"

void do_uses(const struct arguments *arguments);

#endif /* CTFQ_SEARCH_USES_H */
