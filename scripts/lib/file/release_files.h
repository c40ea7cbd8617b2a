/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where the files of an installed kernel are, given its folder: ROOT/lib/modules/RELEASE. */
#ifndef CTFQ_RELEASE_FILES_H
#define CTFQ_RELEASE_FILES_H

#include <limits.h>

#include "platform.h"

/*
 * Sets @path to the place numbered @choice, of those where the kernel's image may be.  Returns
 * false if there are no more.  @folder must not end with a slash.
 */
bool release_image_path(const char *folder, size_t choice, char path[PATH_MAX]);

/* The length of NAME in a file NAME.ko, compressed or not, or the debug file of one; or 0. */
size_t module_stem_length(const char *file);

struct release_module {
	/* As the kernel spells it, with underscores for dashes. */
	char *name;
	char *path;
	/* The file is under updates/, where it overrides the kernel's own module. */
	bool is_update;
	/* The file is under kernel/, with the modules that were built with the kernel. */
	bool is_in_tree;
};

struct release_modules {
	struct release_module *at;
	size_t count;
};

/*
 * Lists the modules below @folder by name, an update before its namesakes.  Returns 0 or a negative
 * errno.  Either way, release_modules_free() follows.
 */
int release_modules_find(struct release_modules *modules, const char *folder);
void release_modules_free(struct release_modules *modules);

#endif /* CTFQ_RELEASE_FILES_H */
