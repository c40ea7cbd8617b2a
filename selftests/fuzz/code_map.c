// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Reads any bytes as a code map (the file of docs/code-map.md), and as the text of an oops.  The
 * map's checksums would reject almost every mutation, so the input is also taken as a map's blocks
 * before compression, in the form that map-seeds writes: each is a byte for its table, a byte for
 * its object, a little-endian key of 8 bytes and size of 2, and its contents.  What follows the
 * blocks is the oops for ctfq__decode().
 */
#include <sys/mman.h>
#include <unistd.h>

#include <ctfq/code_map.h>

#include "input.h"
#include "link/code_map/container.h"

#define BLOCK_HEADER_SIZE 12

/* Checks that a call gave either a result or a failure with a message, and not both. */
static void check(int status, void *result, struct libctfq_failure **failure)
{
	if (status < 0 ? result || !*failure || !*(*failure)->message : !result || *failure)
		abort();
	ctfq__free(*failure);
	*failure = NULL;
}

static void ask_where(struct ctfq_map *map, const char *text, u32 flags)
{
	struct libctfq_failure *failure = NULL;
	struct libctfq_where *where;
	int status = ctfq__where(map, text, flags, &where, &failure);

	check(status, where, &failure);
	if (where && (!where->nr_frames || where->frames[where->nr_frames]))
		abort();
	ctfq__free(where);
}

static void check_pieces(const struct libctfq_parameter *parameter)
{
	u64 size = 0;

	libctfq_for_each(parameter->pieces, piece) {
		if (piece->offset != size || piece->kind > LIBCTFQ_PIECE_ADDRESS ||
		    (piece->nr_loads && !piece->loads))
			abort();
		size += piece->size;
	}
	if (parameter->location && size != parameter->size)
		abort();
}

static void ask_sites(struct ctfq_map *map, const char *name)
{
	struct libctfq_failure *failure = NULL;
	struct libctfq_site **sites;
	int count = ctfq__sites(map, name, &sites, &failure);
	char text[128];

	check(count, sites, &failure);
	for (int i = 0; i < min_t(int, count, 32); i++) {
		libctfq_for_each(sites[i]->parameters, parameter)
			check_pieces(parameter);
		snprintf(text, sizeof(text), "%s+%llu", sites[i]->symbol, sites[i]->offset + i % 4);
		ask_where(map, text, i % 2 ? LIBCTFQ_RETURN_ADDRESS : 0);
	}
	ctfq__free(sites);
}

static void ask(struct ctfq_map *map, const u8 *text, size_t size)
{
	LIBCTFQ_OPTS(libctfq_decode_opts, opts, .map = map);
	char *name = strndup((const char *)text, size);
	struct libctfq_failure *failure = NULL;
	struct libctfq_variable **variables;
	struct libctfq_decoded **lines;
	int status;

	ask_sites(map, "*");
	ask_sites(map, "main.c:helper");
	ask_sites(map, name);
	ask_where(map, name, LIBCTFQ_AS_LINKED);
	ask_where(map, "ffffffff81000034", LIBCTFQ_AS_LINKED);
	status = ctfq__variables(map, "calls", &variables, &failure);
	check(status, variables, &failure);
	status = ctfq__decode((const char *)text, size, &opts, &lines, &failure);
	check(status, lines, &failure);
	ctfq__free(variables);
	ctfq__free(lines);
	free(name);
}

static void open_and_ask(const void *file, size_t file_size, const u8 *text, size_t size)
{
	int fd = memfd_create("map", 0);
	struct ctfq_map *map;
	char path[32];

	if (write(fd, file, file_size) != file_size)
		abort();
	snprintf(path, sizeof(path), "/proc/self/fd/%d", fd);
	map = ctfq__map_open(path, NULL, NULL);
	if (map)
		ask(map, text, size);
	ctfq__map_close(map);
	close(fd);
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	struct container container;

	open_and_ask(data, size, data, 0);
	container_init(&container);
	while (size >= BLOCK_HEADER_SIZE && *data < NR_MAP_TABLES) {
		struct buffer contents = { (u8 *)data + BLOCK_HEADER_SIZE };

		contents.size =
			min_t(size_t, get_unaligned_le16(data + 10), size - BLOCK_HEADER_SIZE);
		container_add_block(&container, data[0], data[1], get_unaligned_le64(data + 2),
				    &contents, 1);
		data += BLOCK_HEADER_SIZE + contents.size;
		size -= BLOCK_HEADER_SIZE + contents.size;
	}
	container_finish(&container);
	open_and_ask(container.file.data, container.file.size, data, size);
	container_free(&container);
	return 0;
}
