/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Storing the names of a dict's symbols in less memory. */
#ifndef CTFQ_FRONT_CODING_H
#define CTFQ_FRONT_CODING_H

#include "opener.h"

int ctfq_front_code_symbols(struct ctfq_opener *opener);

#endif /* CTFQ_FRONT_CODING_H */
