// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * libarchive detects and inflates everything but gzip.  Its gzip reader does not
 * check the CRC, so a damaged file would give wrong answers: zlib reads those.
 */
#include <archive.h>

#include "decompress.h"
#include "lazy_archive.h"

/* To inflateInit2(): any window, and a gzip header. */
#define GZIP_WINDOW_BITS (MAX_WBITS + 16)

static ssize_t read_gzip(void *context, void *buffer, size_t size)
{
	z_stream *stream = context;

	stream->next_out = buffer;
	stream->avail_out = size;
	while (stream->avail_out) {
		int status = inflate(stream, Z_NO_FLUSH);

		if (status == Z_OK)
			continue;
		if (status != Z_STREAM_END)
			return status == Z_MEM_ERROR ? -ENOMEM : -EBADMSG;
		/* Like gzip, take members in a row and pass over padding. */
		if (!bytes_are_gzip((struct ctfq_bytes){ stream->next_in, stream->avail_in }))
			break;
		inflateReset(stream);
	}
	return size - stream->avail_out;
}

static int gunzip(struct ctfq_opener *opener, struct ctfq_bytes input, struct contents *result)
{
	z_stream stream = { .next_in = input.data, .avail_in = input.size };
	int err;

	if (input.size > CONTENTS_MAX_ELF)
		return contents_explain(opener, -EOVERFLOW);
	if (inflateInit2(&stream, GZIP_WINDOW_BITS) != Z_OK)
		return contents_explain(opener, -ENOMEM);
	err = contents_fill(result, read_gzip, &stream);
	if (err == -EBADMSG)
		ctfq_damaged(opener, "damaged compressed data: gzip: %s",
			     stream.msg ?: "truncated");
	else if (err)
		contents_explain(opener, err);
	inflateEnd(&stream);
	return err;
}

static ssize_t read_archive(void *context, void *buffer, size_t size)
{
	ssize_t got = archive_read_data(context, buffer, size);

	return got < 0 ? -EBADMSG : got;
}

static int archive_failed(struct ctfq_opener *opener, struct archive *archive)
{
	return ctfq_damaged(opener, "damaged compressed data: %s",
			    archive_error_string(archive) ?: "truncated");
}

static int read_filtered(struct ctfq_opener *opener, struct archive *archive,
			 struct ctfq_bytes input, struct contents *result)
{
	struct archive_entry *entry;
	int err;

	/* Not every filter: for some of them libarchive runs another program. */
	archive_read_support_filter_bzip2(archive);
	archive_read_support_filter_lz4(archive);
	archive_read_support_filter_lzma(archive);
	archive_read_support_filter_xz(archive);
	archive_read_support_filter_zstd(archive);
	archive_read_support_format_empty(archive);
	archive_read_support_format_raw(archive);

	if (archive_read_open_memory(archive, input.data, input.size) != ARCHIVE_OK)
		return archive_failed(opener, archive);
	if (archive_filter_code(archive, 0) == ARCHIVE_FILTER_NONE)
		return 0;
	err = archive_read_next_header(archive, &entry);
	if (err == ARCHIVE_EOF)
		return ctfq_open_error(opener, -ENOEXEC, "compressed, and empty once inflated");
	if (err != ARCHIVE_OK)
		return archive_failed(opener, archive);

	err = contents_fill(result, read_archive, archive);
	if (err == -EBADMSG)
		return archive_failed(opener, archive);
	return err ? contents_explain(opener, err) : 0;
}

int decompress(struct ctfq_opener *opener, struct ctfq_bytes input, struct contents *result)
{
	struct archive *archive;
	int err;

	*result = (struct contents){};
	if (bytes_are_gzip(input))
		return gunzip(opener, input, result);
	archive = archive_read_new();
	if (!archive && errno == ELIBACC)
		return ctfq_open_error(opener, -ELIBACC,
				       "it may be compressed, and %s cannot be loaded: install libarchive 3.3.3 or later",
				       LIBARCHIVE_SONAME);
	if (!archive)
		return contents_explain(opener, -ENOMEM);
	err = read_filtered(opener, archive, input, result);
	archive_read_free(archive);
	return err;
}
