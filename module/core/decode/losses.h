/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Marking what a lossy producer may have got wrong. */
#ifndef CTFQ_LOSSES_H
#define CTFQ_LOSSES_H

#include "opener.h"

/* For a dict that is validated, and whose facts are not sorted yet. */
int ctfq_mark_losses(struct ctfq_opener *opener);

#endif /* CTFQ_LOSSES_H */
