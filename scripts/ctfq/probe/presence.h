/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef CTFQ_PRESENCE_H
#define CTFQ_PRESENCE_H

#include "ctfq/query/type.h"

bool check_presence(const char *function, const char *module, u32 dict);

#endif /* CTFQ_PRESENCE_H */
