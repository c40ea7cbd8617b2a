/* SPDX-License-Identifier: GPL-2.0-or-later */
/* CTF's label, object, function and variable sections. */
#ifndef CTFQ_CTF_SYMBOLS_H
#define CTFQ_CTF_SYMBOLS_H

#include "ctf_decoder.h"

int ctfq_ctf_count_symbols(struct ctf_decoder *decoder, struct ctfq_census *census);
int ctfq_ctf_read_symbols(struct ctf_decoder *decoder);

#endif /* CTFQ_CTF_SYMBOLS_H */
