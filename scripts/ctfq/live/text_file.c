// SPDX-License-Identifier: GPL-2.0-or-later
/* Reading a file of /proc or /sys whole. */
#include "text_file.h"

char *read_text_file(const char *path)
{
	FILE *file = fopen(path, "re");
	char *text = NULL, *copy = NULL;
	size_t size = 0;
	ssize_t length;

	if (!file)
		return NULL;
	length = getdelim(&text, &size, 0, file);
	if (feof(file))
		copy = length > 0 ? pool_string(text, length) : pool_alloc(1);
	free(text);
	fclose(file);
	return copy;
}
