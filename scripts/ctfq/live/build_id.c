// SPDX-License-Identifier: GPL-2.0-or-later
/* The build IDs of the running kernel and its modules, as strings in the pool. */
#include "build_id.h"
#include "lib/file/running_build.h"

const char *loaded_module_build_id(const char *name)
{
	char *text = pool_alloc(BUILD_ID_TEXT_SIZE);

	return running_build_id(name, text) ? text : NULL;
}

const char *running_kernel_build_id(void)
{
	return loaded_module_build_id(NULL);
}
