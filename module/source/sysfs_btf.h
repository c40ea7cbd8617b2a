/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The BTF of the kernel and of its modules, under /sys/kernel/btf. */
#ifndef CTFQ_SYSFS_BTF_H
#define CTFQ_SYSFS_BTF_H

#include "blob.h"

int ctfq_btf_find(struct ctfq_opener *opener, struct ctfq_blob *blob);
int ctfq_btf_find_module(struct ctfq_opener *opener, const struct module *module,
			 struct ctfq_blob *blob);

#endif /* CTFQ_SYSFS_BTF_H */
