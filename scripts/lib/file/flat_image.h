/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The types in a kernel Image that has no ELF headers. */
#ifndef CTFQ_FLAT_IMAGE_H
#define CTFQ_FLAT_IMAGE_H

#include "peek.h"

#define TWO_KERNELS "an image with two kernels in it: take one out, or use its vmlinux"

/* Returns 0 or a negative errno.  If the image has none in @format, @types's size is 0. */
int flat_image_find(struct ctfq_opener *opener, struct ctfq_bytes image,
		    enum payload_format format, struct ctfq_bytes *types);
/* After flat_image_find() has found no BTF: fails if some is cut short, damaged or too new. */
int flat_image_check_btf(struct ctfq_opener *opener, struct ctfq_bytes image);

/*
 * If @bytes start with the dict of a kernel, cuts them to that dict, and otherwise to nothing.
 * That may take as long as opening a kernel's dict, so *@nr_tries counts the calls and limits them.
 */
int flat_image_try_dict(struct ctfq_opener *opener, struct ctfq_bytes *bytes, u32 *nr_tries);

#endif /* CTFQ_FLAT_IMAGE_H */
