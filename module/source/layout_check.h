/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A check that a dict describes this kernel. */
#ifndef CTFQ_LAYOUT_CHECK_H
#define CTFQ_LAYOUT_CHECK_H

#include "core/decode/container.h"

int ctfq_layout_check(struct ctfq_opener *opener, const struct ctfq_catalog *catalog);

#endif /* CTFQ_LAYOUT_CHECK_H */
