/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Searching a boot image of any format for the kernel inside it. */
#ifndef CTFQ_BOOT_IMAGE_H
#define CTFQ_BOOT_IMAGE_H

#include "contents.h"

/* The search of one file.  The caller zeroes this, sets @opener, and in the end frees @kernel. */
struct kernel_search {
	struct ctfq_opener *opener;
	/* The innermost layer that holds the kernel: ELF, or its memory among other bytes. */
	struct contents kernel;

	/* How many layers of compression are around the bytes in hand. */
	int depth;
	/* What has been used up of the search's limits. */
	u64 nr_inflated;
	u32 nr_signatures;
	u32 nr_dicts;

	/* The longest stream that failed too early to be sure that it was one. */
	size_t damaged_size;
	const char *damaged_codec;
	const char *damage;
	/* Where the first LZO stream starts in its layer, from 1 as tail(1) counts; or 0. */
	size_t lzo_position;
	bool lzo_is_nested;
};

/* These return 0 or a negative errno, which is ENOTUNIQ if the file has two kernels. */

/* Searches @layer from @start on.  If @layer is the kernel's, the search takes it and empties it. */
int kernel_search_layer(struct kernel_search *search, struct contents *layer, size_t start);
/* Counts one more layer of compression.  A file that inflates to itself would have no end. */
int kernel_search_descend(struct kernel_search *search);
/* For a search that found nothing: fails if the cause may be a stream that could not be read. */
int kernel_search_explain(struct kernel_search *search);

#endif /* CTFQ_BOOT_IMAGE_H */
