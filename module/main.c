// SPDX-License-Identifier: GPL-2.0-or-later
/* ctfq answers questions about the running kernel's types. */
#include <linux/module.h>

#include "debugfs/debugfs.h"
#include "device.h"
#include "modules.h"
#include "registry/registry.h"
#include "source/source.h"

static int __init ctfq_init(void)
{
	struct ctfq_catalog *catalog;
	int err;

	ctfq_registry_seed_ids();
	err = ctfq_source_open(&catalog);
	if (err)
		return err;
	ctfq_registry_init(catalog);

	err = ctfq_modules_init();
	if (err)
		goto out_registry;
	/* After them, so that nobody asks before the loaded modules are known. */
	err = ctfq_device_init();
	if (err)
		goto out_modules;
	/* Last: an open file does not keep a module whose init fails. */
	ctfq_modules_hold_for(ctfq_debugfs_init);
	return 0;

out_modules:
	ctfq_modules_exit();
out_registry:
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
