/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A kernel's GNU build ID, after which its files in the firmware path are named. */
#ifndef CTFQ_FILE_BUILD_ID_H
#define CTFQ_FILE_BUILD_ID_H

#include "contents.h"

#define BUILD_ID_TEXT_SIZE 129

/* Puts @id in @text, in hexadecimal.  @text is empty if @id is too long. */
static inline void build_id_text(struct ctfq_bytes id, char text[BUILD_ID_TEXT_SIZE])
{
	*text = 0;
	for (size_t i = 0; i < id.size && 2 * id.size < BUILD_ID_TEXT_SIZE; i++)
		sprintf(text + 2 * i, "%02x", id.data[i]);
}

/*
 * Likewise for the ID of the kernel that unpack() has left in @image.  Returns false if it has
 * none, or is not in this machine's byte order.
 */
bool build_id_of_kernel(struct ctfq_bytes image, char text[BUILD_ID_TEXT_SIZE]);

#endif /* CTFQ_FILE_BUILD_ID_H */
