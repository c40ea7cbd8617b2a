/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The BTF decoder. */
#ifndef CTFQ_BTF_H
#define CTFQ_BTF_H

#include "btf_sections.h"

/* Fills opener->dict, and moves @input past what it used. */
int ctfq_decode_btf(struct ctfq_opener *opener, struct ctfq_bytes *input);

#endif /* CTFQ_BTF_H */
