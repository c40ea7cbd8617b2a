/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One archive for the firmware path, from the DWARF of a kernel and its modules. */
#ifndef CTFQ_LINK_KERNEL_H
#define CTFQ_LINK_KERNEL_H

#include <stdbool.h>

struct kernel_options {
	const char *kernel_path;
	/* Ends with NULL. */
	char *const *module_paths;
	const char *output_path;
	bool compress;
};

/* Says where to install the archive; or returns false after saying why it cannot be made. */
bool kernel_link(const struct kernel_options *options);

#endif /* CTFQ_LINK_KERNEL_H */
