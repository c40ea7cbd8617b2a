/* SPDX-License-Identifier: GPL-2.0-or-later */
/* CTF's type section. */
#ifndef CTFQ_CTF_TYPES_H
#define CTFQ_CTF_TYPES_H

#include "ctf_decoder.h"

int ctfq_ctf_count_types(struct ctf_decoder *decoder, struct ctfq_census *census);
int ctfq_ctf_read_types(struct ctf_decoder *decoder);
void ctfq_ctf_read_parameters(struct ctf_decoder *decoder, struct ctfq_type *type, const u8 *at,
			      u32 count);

#endif /* CTFQ_CTF_TYPES_H */
