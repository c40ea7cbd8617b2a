// SPDX-License-Identifier: GPL-2.0-or-later
/* Replacing a file all at once, or not at all. */
#include <err.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "output.h"

static int write_all(int fd, const struct buffer *contents)
{
	for (size_t done = 0; done < contents->size;) {
		ssize_t written = write(fd, contents->data + done, contents->size - done);

		if (written >= 0)
			done += written;
		else if (errno != EINTR)
			return -errno;
	}
	return 0;
}

/* A device or a pipe is written to, never replaced. */
static int write_through(const char *path, const struct buffer *contents)
{
	int fd = open(path, O_WRONLY | O_CLOEXEC), error;

	if (fd < 0)
		return -errno;
	error = write_all(fd, contents);
	close(fd);
	return error;
}

static int write_and_rename(const char *path, const struct buffer *contents)
{
	char temporary[PATH_MAX];
	mode_t mask = umask(0);
	int fd, error;

	umask(mask);
	if (snprintf(temporary, sizeof(temporary), "%s.XXXXXX", path) >= sizeof(temporary))
		return -ENAMETOOLONG;
	fd = mkstemp(temporary);
	if (fd < 0)
		return -errno;
	error = write_all(fd, contents);
	if (!error && (fchmod(fd, 0666 & ~mask) || fsync(fd)))
		error = -errno;
	if (close(fd) && !error)
		error = -errno;
	if (!error && rename(temporary, path))
		error = -errno;
	if (error)
		unlink(temporary);
	return error;
}

/* Signals wait, so that none leaves the temporary file behind. */
static int replace(const char *path, const struct buffer *contents)
{
	/* Through a link, such as /dev/stdout, it is the target that is replaced. */
	char *target = realpath(path, NULL);
	sigset_t all, before;
	int error;

	signal(SIGXFSZ, SIG_IGN);
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &before);
	error = write_and_rename(target ?: path, contents);
	sigprocmask(SIG_SETMASK, &before, NULL);
	free(target);
	return error;
}

bool output_replace(const char *path, const struct buffer *contents)
{
	struct stat status;
	bool special = !stat(path, &status) && !S_ISREG(status.st_mode);
	int error = special ? write_through(path, contents) : replace(path, contents);

	if (error)
		warnx("%s: %s", path, strerror(-error));
	return !error;
}
