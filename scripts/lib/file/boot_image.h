/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The forms in which Linux is booted. */
#ifndef CTFQ_BOOT_IMAGE_H
#define CTFQ_BOOT_IMAGE_H

#include "contents.h"

/*
 * Finds the compressed kernel in an x86 bzImage or an EFI zboot image.  Returns 0 or a
 * negative errno.  If @file is no boot image, @kernel's data stays NULL.
 */
int boot_image_find_kernel(struct ctfq_opener *opener, struct ctfq_bytes file,
			   struct ctfq_bytes *kernel);

/* Whether this is an Image of arm64 or RISC-V: a kernel's memory, with no ELF headers. */
bool boot_image_is_flat(struct ctfq_bytes file);

#endif /* CTFQ_BOOT_IMAGE_H */
