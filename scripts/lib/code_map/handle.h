/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A struct ctfq_map is an open code map: a file of compressed blocks that says where a kernel's
 * functions, lines and variables are.  It also holds the state of the one library call that runs on
 * it at a time, from map_begin() to map_end().
 *
 * The first failure of a call is kept, and all reading after it gives zeros and empty strings.
 * So only loops, and the use of a pointer, need to check for one.
 */
#ifndef CTFQ_LIB_CODE_MAP_HANDLE_H
#define CTFQ_LIB_CODE_MAP_HANDLE_H

#include <ctfq/code_map.h>
#include <pthread.h>

#include "core/decode/opener.h"
#include "format.h"
#include "lib/base/failure.h"

struct block {
	u32 table;
	u32 object;
	/* The number of its first record, or for code its first address. */
	u64 key;
	u64 offset;
	u32 stored_size;
	u32 size;
	u32 checksum;
	/* NULL until the block is read. */
	u8 *data;
	struct ctfq_bytes *records;
	u32 nr_records;
};

struct block_range {
	struct block *first;
	u32 count;
};

struct ctfq_map {
	/* These do not change once the map is open.  The map owns the strings in @info. */
	struct libctfq_map_info info;
	int fd;
	u64 file_size;
	struct block_range blocks;
	struct block_range tables[NR_MAP_TABLES];
	u32 kernel_object;
	u32 kernel_flags;
	u32 nr_objects;
	u32 nr_functions;
	u32 nr_buckets;

	/* Guards the blocks' contents and all that follows. */
	pthread_mutex_t lock;
	size_t cached_size;
	/* The call's failure, as a negative errno, and where its caller wants that described. */
	int error;
	struct libctfq_failure **failure;
	struct scratch *scratch;
	size_t scratch_size;
};

void map_begin(struct ctfq_map *map, struct libctfq_failure **failure);
/* Frees what the call used.  Returns its failure, or else @result. */
int map_end(struct ctfq_map *map, int result);

/* These record the call's failure, unless it has one already, and return false. */
__printf(3, 4) bool map_fail(struct ctfq_map *map, int err, const char *format, ...);
bool map_damaged(struct ctfq_map *map, const char *what);

/* These give memory that lasts until the call ends, or NULL after a failure. */
void *map_alloc(struct ctfq_map *map, size_t count, size_t size);
/* Gives "" instead of NULL. */
__printf(2, 3) const char *map_printf(struct ctfq_map *map, const char *format, ...);

/*
 * An array of pointers that lasts until map_end().  Once one has been added, a NULL follows the
 * last.
 */
struct list {
	void **at;
	size_t count;
	size_t room;
};

/* Adds a zeroed item of @size bytes, and returns it; or NULL after a failure. */
void *list_add(struct ctfq_map *map, struct list *list, size_t size);
void list_append(struct ctfq_map *map, struct list *list, void *item);
/* The array, which ends with NULL even if the list is empty. */
void *list_array(const struct list *list);

void block_forget(struct block *block);

#endif /* CTFQ_LIB_CODE_MAP_HANDLE_H */
