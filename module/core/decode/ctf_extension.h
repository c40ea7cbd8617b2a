/* SPDX-License-Identifier: GPL-2.0-or-later */
/* ctfq-link's extension to GNU v3.  Without one, these do nothing. */
#ifndef CTFQ_CTF_EXTENSION_H
#define CTFQ_CTF_EXTENSION_H

#include "ctf_decoder.h"

/* Takes it off the end of the string section. */
void ctfq_ctf_find_extension(struct ctf_decoder *decoder);
/* Finds the tables, and adds what they hold to @census. */
int ctfq_ctf_count_extension(struct ctf_decoder *decoder, struct ctfq_census *census);
/* For the enum being read.  Returns false if its record's enumerators are the whole truth. */
bool ctfq_ctf_extend_enum(struct ctf_decoder *decoder, struct ctfq_type *type);
/* After the types and the symbols. */
int ctfq_ctf_read_extension(struct ctf_decoder *decoder);

#endif /* CTFQ_CTF_EXTENSION_H */
