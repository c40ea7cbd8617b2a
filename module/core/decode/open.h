/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turning bytes into a dict. */
#ifndef CTFQ_OPEN_H
#define CTFQ_OPEN_H

#include "opener.h"

int ctfq_dict_open(struct ctfq_opener *opener, struct ctfq_bytes *input, struct ctfq_dict **dict);

#endif /* CTFQ_OPEN_H */
