/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef CTFQ_FETCH_H
#define CTFQ_FETCH_H

#include "abi.h"

const char *fetch_path(const struct place *place, const struct ctfq_query *path, bool in_hex,
		       const char *expression);

#endif /* CTFQ_FETCH_H */
