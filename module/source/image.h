/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The CTF that ctfq-kbuild puts in the kernel's image, as built-in firmware. */
#ifndef CTFQ_IMAGE_H
#define CTFQ_IMAGE_H

#include "blob.h"

int ctfq_image_find(struct ctfq_opener *opener, bool chosen, struct ctfq_blob *blob);

#endif /* CTFQ_IMAGE_H */
