// SPDX-License-Identifier: GPL-2.0-or-later
/* Mapping a file or, where that cannot be done, reading it. */
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "contents.h"

static bool map(struct contents *contents, int fd)
{
	struct stat status;
	void *data;

	if (fstat(fd, &status) || !S_ISREG(status.st_mode) || status.st_size > SIZE_MAX)
		return false;
	data = mmap(NULL, status.st_size, PROT_READ | PROT_WRITE, MAP_PRIVATE, fd, 0);
	if (data == MAP_FAILED)
		return false;
	*contents = (struct contents){ { data, status.st_size }, true };
	return true;
}

/* For pipes, and for files in sysfs. */
static int read_stream(struct ctfq_bytes *bytes, int fd)
{
	u8 *data = NULL;
	size_t room = 0;

	while (bytes->size <= CTFQ_MAX_DICT_SIZE) {
		ssize_t got;

		if (bytes->size == room) {
			room = min_t(size_t, 2 * room + SZ_64K, CTFQ_MAX_DICT_SIZE + 1);
			data = realloc(data, room);
			if (!data)
				return -ENOMEM;
			bytes->data = data;
		}
		got = read(fd, data + bytes->size, room - bytes->size);
		if (!got)
			return 0;
		if (got > 0)
			bytes->size += got;
		else if (errno != EINTR)
			return -errno;
	}
	return -EOVERFLOW;
}

int contents_read(struct contents *contents, const char *path)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC), err;

	*contents = (struct contents){};
	if (fd < 0)
		return -errno;
	err = map(contents, fd) ? 0 : read_stream(&contents->bytes, fd);
	close(fd);
	if (err)
		contents_free(contents);
	return err;
}

void contents_free(struct contents *contents)
{
	if (contents->mapped)
		munmap((void *)contents->bytes.data, contents->bytes.size);
	else
		free((void *)contents->bytes.data);
	*contents = (struct contents){};
}
