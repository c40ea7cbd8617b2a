/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The child dict that ctfq-kbuild puts in a module's .ctf section. */
#ifndef CTFQ_SECTION_H
#define CTFQ_SECTION_H

#include "blob.h"

int ctfq_section_find(struct ctfq_opener *opener, const struct module *module,
		      struct ctfq_blob *blob);

#endif /* CTFQ_SECTION_H */
