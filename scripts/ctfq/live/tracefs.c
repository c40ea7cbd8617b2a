// SPDX-License-Identifier: GPL-2.0-or-later
/* The files of tracefs. */
#include <fcntl.h>
#include <unistd.h>

#include "text_file.h"
#include "tracefs.h"

const char *tracefs_root(void)
{
	if (!access("/sys/kernel/tracing/trace", F_OK))
		return "/sys/kernel/tracing";
	if (errno == EACCES)
		return NULL;
	return access("/sys/kernel/debug/tracing/trace", F_OK) ? NULL : "/sys/kernel/debug/tracing";
}

static const char *full_path(const char *path)
{
	return pool_printf("%s/%s", tracefs_root() ?: "/sys/kernel/tracing", path);
}

char *tracefs_read(const char *path)
{
	return read_text_file(full_path(path));
}

bool tracefs_append(const char *path, const char *text)
{
	int fd = open(full_path(path), O_WRONLY | O_APPEND | O_CLOEXEC), error;
	bool written;

	if (fd < 0)
		return false;
	written = write(fd, text, strlen(text)) == strlen(text);
	error = errno;
	close(fd);
	errno = error;
	return written;
}
