/* SPDX-License-Identifier: GPL-2.0-or-later */
/* BTF does not say what made it, but its shape does. */
#ifndef CTFQ_BTF_PRODUCER_H
#define CTFQ_BTF_PRODUCER_H

#include "btf_sections.h"

/* These take records that have not been checked. */
bool ctfq_btf_is_distilled(const struct ctfq_btf_sections *sections);
bool ctfq_btf_is_from_gcc(const struct ctfq_btf_sections *sections);

#endif /* CTFQ_BTF_PRODUCER_H */
