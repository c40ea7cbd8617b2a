// SPDX-License-Identifier: GPL-2.0-or-later
/* The running kernel's symbols. */
#include "kallsyms.h"

#define KALLSYMS "/proc/kallsyms"

bool kallsyms_each(void (*visit)(void *context, const struct kernel_symbol *symbol), void *context)
{
	FILE *file = fopen(KALLSYMS, "re");
	size_t size = 0;
	char *line = NULL;

	if (!file)
		return false;
	while (getline(&line, &size, file) > 0) {
		char *rest, *address = strtok_r(line, " ", &rest);
		char *type = strtok_r(NULL, " ", &rest);
		struct kernel_symbol symbol = { .name = strtok_r(NULL, "\t\n", &rest) };

		if (!symbol.name)
			continue;
		symbol.module = strtok_r(NULL, "[]\n", &rest);
		symbol.address = strtoull(address, NULL, 16);
		symbol.type = *type;
		visit(context, &symbol);
	}
	if (!feof(file))
		fail_setup(errno, "%s: %m", KALLSYMS);
	free(line);
	fclose(file);
	return true;
}

const char *kallsyms_module_of(const struct libctfq_dict *dict)
{
	char *name = pool_printf("%s", dict->name);

	if (!dict->parent || dict->unit)
		return NULL;
	for (char *dash = name; (dash = strchr(dash, '-'));)
		*dash = '_';
	return strcmp(name, "vmlinux") ? name : NULL;
}
