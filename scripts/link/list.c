// SPDX-License-Identifier: GPL-2.0-or-later
/* A file that names an object on each line. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lib/platform/utf8.h"
#include "list.h"

#define BLANKS		" \t"
#define UTF16LE_MARK	"\xff\xfe"
#define UTF16BE_MARK	"\xfe\xff"

static bool starts_with(const char *text, const char *prefix)
{
	return !strncmp(text, prefix, strlen(prefix));
}

/* Returns the text for free(), or NULL after saying why it is not a list. */
static char *read_text(FILE *file, const char *path)
{
	char *text = NULL;
	size_t room = 0;
	/* Stops at the first NUL, and so reads all of a file that has none. */
	ssize_t length = getdelim(&text, &room, 0, file);

	if (length < 0 && feof(file)) {
		free(text);
		return strdup("");
	}
	if (length < 0 || ferror(file))
		warn("%s", path);
	else if (starts_with(text, UTF16LE_MARK) || starts_with(text, UTF16BE_MARK))
		warnx("%s: the list is in UTF-16: save it as UTF-8", path);
	else if (!text[length - 1])
		warnx("%s: the list has a NUL at byte %zd, so it is NUL-separated or in UTF-16: %s",
		      path, length - 1, "name one object on each line, in UTF-8");
	else
		return text;
	free(text);
	return NULL;
}

/* Blanks around a name are part of it only if there is such a file. */
static char *trim(char *name)
{
	size_t length;

	if (!access(name, F_OK))
		return name;
	name += strspn(name, BLANKS);
	length = strlen(name);
	while (length && strchr(BLANKS, name[length - 1]))
		name[--length] = 0;
	return name;
}

bool list_for_each(const char *path, bool (*visit)(void *context, const char *name), void *context)
{
	FILE *file = fopen(path, "re");
	char *text, *rest;
	bool ok = true;

	if (!file) {
		warn("%s", path);
		return false;
	}
	text = read_text(file, path);
	fclose(file);
	if (!text)
		return false;

	for (rest = text; ok && rest;) {
		char *name = strsep(&rest, "\r\n");

		name = trim(name + utf8_byte_order_mark(name));
		if (*name)
			ok = visit(context, name);
	}
	free(text);
	return ok;
}
