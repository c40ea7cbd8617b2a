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

static size_t limit_for(struct ctfq_bytes start)
{
	return bytes_are_elf(start) ? CONTENTS_MAX_ELF : CTFQ_MAX_INPUT;
}

static int fill(struct ctfq_bytes *bytes, contents_source *source, void *context)
{
	u8 *data = NULL;
	size_t room = 0;

	while (bytes->size <= limit_for(*bytes)) {
		ssize_t got;

		if (bytes->size == room) {
			room = min_t(size_t, 2 * room + SZ_64K, limit_for(*bytes) + 1);
			data = realloc(data, room);
			if (!data)
				return -ENOMEM;
			bytes->data = data;
		}
		got = source(context, data + bytes->size, room - bytes->size);
		if (got <= 0)
			return got;
		bytes->size += got;
	}
	return -EOVERFLOW;
}

int contents_fill(struct contents *contents, contents_source *source, void *context)
{
	int err;

	*contents = (struct contents){};
	err = fill(&contents->bytes, source, context);
	if (err)
		contents_free(contents);
	return err;
}

/* For pipes, and for files in sysfs. */
static ssize_t read_descriptor(void *context, void *buffer, size_t size)
{
	const int *fd = context;
	ssize_t got = TEMP_FAILURE_RETRY(read(*fd, buffer, size));

	return got < 0 ? -errno : got;
}

int contents_read_open(struct contents *contents, int fd)
{
	return map(contents, fd) ? 0 : contents_fill(contents, read_descriptor, &fd);
}

int contents_read(struct contents *contents, const char *path)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC), err;

	*contents = (struct contents){};
	if (fd < 0)
		return -errno;
	err = contents_read_open(contents, fd);
	close(fd);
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
