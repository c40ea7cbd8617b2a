// SPDX-License-Identifier: GPL-2.0-or-later
/* ctfq answers queries about the running kernel's types. */
#include <linux/module.h>

#include "debugfs/debugfs.h"
#include "debugfs/directories.h"
#include "device.h"
#include "modules.h"
#include "registry/registry.h"
#include "source/source.h"

static int __init ctfq_init(void)
{
	struct ctfq_catalog *catalog;
	const struct ctfq_dict *dict;
	int err;

	ctfq_registry_seed_ids();
	err = ctfq_source_open(&catalog);
	if (err)
		return err;
	ctfq_registry_init(catalog);
	ctfq_catalog_for_each(catalog, dict)
		ctfq_debugfs_add(dict);

	err = ctfq_modules_init();
	if (err)
		goto out_registry;
	/* After the modules, so that nobody asks before the loaded modules are known. */
	err = ctfq_device_init();
	if (err)
		goto out_modules;
	/* Last: an open file does not keep a module whose init fails. */
	ctfq_debugfs_init();
	return 0;

out_modules:
	ctfq_modules_exit();
out_registry:
	ctfq_debugfs_exit();
	ctfq_registry_exit();
	ctfq_source_close();
	return err;
}
module_init(ctfq_init);

static void __exit ctfq_exit(void)
{
	ctfq_device_exit();
	ctfq_modules_exit();
	ctfq_debugfs_exit();
	ctfq_registry_exit();
	ctfq_source_close();
}
module_exit(ctfq_exit);

MODULE_DESCRIPTION("Type and member-offset queries from the kernel's CTF or BTF");
MODULE_LICENSE("GPL");
