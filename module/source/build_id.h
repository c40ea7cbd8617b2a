/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The running kernel's build ID. */
#ifndef CTFQ_BUILD_ID_H
#define CTFQ_BUILD_ID_H

#include "core/decode/open.h"

#define CTFQ_BUILD_ID_SIZE (2 * BUILD_ID_SIZE_MAX + 1)

int ctfq_build_id(struct ctfq_opener *opener, char hex[CTFQ_BUILD_ID_SIZE]);

#endif /* CTFQ_BUILD_ID_H */
