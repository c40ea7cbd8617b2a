// SPDX-License-Identifier: GPL-2.0-or-later
/* Whole files, as init sees them: the caller's own mounts could hold anything. */
#include <linux/kernel_read_file.h>
#include <linux/vmalloc.h>

#include "file.h"

int ctfq_file_read(const char *path, struct ctfq_bytes *contents)
{
	void *data = NULL;
	ssize_t size = kernel_read_file_from_path_initns(path, 0, &data, CTFQ_MAX_INPUT, NULL,
							 READING_UNKNOWN);

	if (size < 0)
		return size;
	*contents = (struct ctfq_bytes){ data, size };
	return 0;
}

void ctfq_file_free(struct ctfq_bytes contents)
{
	vfree(contents.data);
}
