// SPDX-License-Identifier: GPL-2.0-or-later
/* Telling a loaded module from a later one of the same name. */
#include <sys/stat.h>

#include "modules.h"
#include "text_file.h"

/* 0 if the module is not loaded. */
static u64 inode_of(const char *name)
{
	struct stat status;

	return stat(pool_printf("/sys/module/%s", name), &status) ? 0 : status.st_ino;
}

struct loaded_module *modules_list(void)
{
	char *text = read_text_file("/proc/modules"), *line;
	struct loaded_module *list = NULL;

	while (text && (line = strtok_r(text, "\n", &text))) {
		struct loaded_module *module = pool_alloc(sizeof(*module));

		module->name = strsep(&line, " ");
		module->inode = inode_of(module->name);
		module->next = list;
		list = module;
	}
	return list;
}

enum module_state module_state(const struct loaded_module *list, const char *name)
{
	u64 inode = inode_of(name);

	if (!inode)
		return MODULE_UNLOADED;
	for (; list; list = list->next)
		if (list->inode == inode && !strcmp(list->name, name))
			return MODULE_SAME;
	return MODULE_RELOADED;
}
