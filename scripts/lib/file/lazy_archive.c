// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Linked in place of libarchive, this loads it at the first use.  With the dozen libraries
 * that it needs, loading it costs several times all the rest of a query to /dev/ctfq.
 *
 * If it cannot be loaded, archive_read_new() fails with ELIBACC.  The other functions take
 * what that one returned, so they always find it.
 */
#include <archive.h>
#include <dlfcn.h>
#include <errno.h>

#include "lazy_archive.h"

/* Only the first dlopen() loads anything, and the library then stays. */
static void *find(const char *name)
{
	void *library = dlopen(LIBARCHIVE_SONAME, RTLD_LAZY);

	return library ? dlsym(library, name) : NULL;
}

#define REAL(function) ((typeof(function) *)find(#function))

struct archive *archive_read_new(void)
{
	/* A library that has this, the newest of these functions, has them all. */
	if (!REAL(archive_read_support_filter_zstd)) {
		errno = ELIBACC;
		return NULL;
	}
	return REAL(archive_read_new)();
}

int archive_read_free(struct archive *archive)
{
	return REAL(archive_read_free)(archive);
}

int archive_read_support_filter_bzip2(struct archive *archive)
{
	return REAL(archive_read_support_filter_bzip2)(archive);
}

int archive_read_support_filter_lz4(struct archive *archive)
{
	return REAL(archive_read_support_filter_lz4)(archive);
}

int archive_read_support_filter_lzma(struct archive *archive)
{
	return REAL(archive_read_support_filter_lzma)(archive);
}

int archive_read_support_filter_xz(struct archive *archive)
{
	return REAL(archive_read_support_filter_xz)(archive);
}

int archive_read_support_filter_zstd(struct archive *archive)
{
	return REAL(archive_read_support_filter_zstd)(archive);
}

int archive_read_support_format_empty(struct archive *archive)
{
	return REAL(archive_read_support_format_empty)(archive);
}

int archive_read_support_format_raw(struct archive *archive)
{
	return REAL(archive_read_support_format_raw)(archive);
}

int archive_read_open_memory(struct archive *archive, const void *data, size_t size)
{
	return REAL(archive_read_open_memory)(archive, data, size);
}

int archive_filter_code(struct archive *archive, int filter)
{
	return REAL(archive_filter_code)(archive, filter);
}

int archive_read_next_header(struct archive *archive, struct archive_entry **entry)
{
	return REAL(archive_read_next_header)(archive, entry);
}

la_ssize_t archive_read_data(struct archive *archive, void *buffer, size_t size)
{
	return REAL(archive_read_data)(archive, buffer, size);
}

const char *archive_error_string(struct archive *archive)
{
	return REAL(archive_error_string)(archive);
}
