// SPDX-License-Identifier: GPL-2.0-or-later
/* Memory that grows. */
#include <err.h>

#include "buffer.h"

int out_of_memory_status = EXIT_FAILURE;

static void *checked(void *memory)
{
	if (!memory)
		errx(out_of_memory_status, "out of memory");
	return memory;
}

void *zeroed_array(size_t count, size_t size)
{
	return checked(calloc(count ?: 1, size));
}

void *grow_array(void *array, size_t *room, size_t size)
{
	/* Indexes are kept in 32 bits. */
	if (*room > INT32_MAX / 2)
		errx(out_of_memory_status, "more than %d types, members or symbols", INT32_MAX / 2);
	*room = 2 * *room + 64;
	return checked(reallocarray(array, *room, size));
}

void buffer_add(struct buffer *buffer, const void *data, size_t size)
{
	if (!size)
		return;
	if (size > buffer->room - buffer->size) {
		buffer->room = 2 * (buffer->size + size);
		buffer->data = checked(realloc(buffer->data, buffer->room));
	}
	memcpy(buffer->data + buffer->size, data, size);
	buffer->size += size;
}
