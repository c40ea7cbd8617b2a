/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether a module was built for the kernel that it is to share an archive with. */
#ifndef CTFQ_LINK_SAME_BUILD_H
#define CTFQ_LINK_SAME_BUILD_H

#include "debug_file.h"

#define VERMAGIC_SIZE 256

/* What the kernel's loader requires of a module; empty if the file has no such data. */
void kernel_vermagic(const struct dwarf_file *kernel, char vermagic[VERMAGIC_SIZE]);

/* These return false after saying why the module is another kernel's. */
bool check_vermagic(const struct debug_file *module, const char *kernels);
bool check_layouts(const struct ctfq_dict *child, const char *path);

#endif /* CTFQ_LINK_SAME_BUILD_H */
