// SPDX-License-Identifier: GPL-2.0-or-later
/* Replacing a file all at once, or not at all. */
#include <err.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "output.h"

/* The file that is there now; its mode is 0 if there is none. */
static struct stat old_output;

void output_announce(const char *path)
{
	if (stat(path, &old_output))
		old_output.st_mode = 0;
}

bool output_spares(const char *input)
{
	struct stat status;

	if (!S_ISREG(old_output.st_mode) || stat(input, &status) ||
	    status.st_dev != old_output.st_dev || status.st_ino != old_output.st_ino)
		return true;
	warnx("%s: it is the output too, which would destroy it", input);
	return false;
}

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
	if (close(fd) && !error)
		error = -errno;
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
	/* Through a link, it is the target that is replaced. */
	char *target = realpath(path, NULL);
	sigset_t all, before;
	int error;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &before);
	error = write_and_rename(target ?: path, contents);
	sigprocmask(SIG_SETMASK, &before, NULL);
	free(target);
	return error;
}

/* The descriptor that @path names, or -1.  What is behind it is the caller's: a log, perhaps. */
static int descriptor_of(const char *path)
{
	static const char *const formats[] = { "/dev/fd/%d%n", "/proc/self/fd/%d%n" };
	int fd, length;

	if (!strcmp(path, "/dev/stdout"))
		return STDOUT_FILENO;
	if (!strcmp(path, "/dev/stderr"))
		return STDERR_FILENO;
	for (size_t i = 0; i < ARRAY_SIZE(formats); i++)
		if (sscanf(path, formats[i], &fd, &length) == 1 && !path[length])
			return fd;
	return -1;
}

int output_write(const char *path, const struct buffer *contents)
{
	int fd = descriptor_of(path);
	struct stat status;

	signal(SIGXFSZ, SIG_IGN);
	if (fd >= 0)
		return write_all(fd, contents);
	if (!stat(path, &status) && !S_ISREG(status.st_mode))
		return write_through(path, contents);
	return replace(path, contents);
}

bool output_replace(const char *path, const struct buffer *contents)
{
	int error = output_write(path, contents);

	if (error)
		warnx("%s: %s", path, strerror(-error));
	return !error;
}
