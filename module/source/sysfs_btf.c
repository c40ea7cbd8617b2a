// SPDX-License-Identifier: GPL-2.0-or-later
/* The kernel exports no pointer to its BTF, so sysfs is the only way to it. */
#include "sysfs.h"
#include "sysfs_btf.h"

#define DIRECTORY "kernel/btf"

/* Returns -ENOENT only for a kernel that was built without BTF. */
int ctfq_btf_find(struct ctfq_opener *opener, struct ctfq_blob *blob)
{
	int err = ctfq_sysfs_read(opener, DIRECTORY, "vmlinux", blob);

	if (err == -ENOENT && IS_ENABLED(CONFIG_DEBUG_INFO_BTF))
		return -ENODATA;
	return err;
}

int ctfq_btf_find_module(struct ctfq_opener *opener, const struct module *module,
			 struct ctfq_blob *blob)
{
	int err = ctfq_sysfs_read(opener, DIRECTORY, module->name, blob);

	if (err != -ENOENT)
		return err;
	if (IS_ENABLED(CONFIG_DEBUG_INFO_BTF_MODULES))
		return ctfq_open_error(opener, -ENODATA, "no BTF: the module was built without it");
	return ctfq_open_error(opener, -ENODATA,
			       "no BTF: this kernel has none for any module (CONFIG_DEBUG_INFO_BTF_MODULES)");
}
