/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The CTF decoder. */
#ifndef CTFQ_CTF_H
#define CTFQ_CTF_H

#include "opener.h"

bool ctfq_is_ctf(const struct ctfq_bytes *input);
/* Fills opener->dict, and moves @input past what it used. */
int ctfq_decode_ctf(struct ctfq_opener *opener, struct ctfq_bytes *input);

#endif /* CTFQ_CTF_H */
