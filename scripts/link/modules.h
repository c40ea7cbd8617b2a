/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finding the files of a kernel's modules. */
#ifndef CTFQ_LINK_MODULES_H
#define CTFQ_LINK_MODULES_H

#include "graph/buffer.h"

/* Both are names in the pool. */
struct module_file {
	u32 name;
	u32 path;
};

struct module_files {
	DECLARE_VECTOR(struct module_file, list);
};

/*
 * Lists the modules below the folders in @paths, which ends with NULL, by name.
 * Returns false after saying why it cannot.  Either way the list is for free().
 */
bool modules_find(struct module_files *modules, char *const *paths);

#endif /* CTFQ_LINK_MODULES_H */
