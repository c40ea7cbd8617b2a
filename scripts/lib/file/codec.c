// SPDX-License-Identifier: GPL-2.0-or-later
/* The compression formats, each read by its own library, which also verifies its checksums. */
#include <bzlib.h>
#include <libdeflate.h>
#include <lz4.h>
#include <lz4frame.h>
#include <lzma.h>
/* Makes <zstd.h> define ZSTD_d_stableOutBuffer, for inflate_zstd_into_room(). */
#define ZSTD_STATIC_LINKING_ONLY
#include <zstd.h>
#include <zstd_errors.h>

#include "codec.h"

/* To inflateInit2(): any window, and a gzip header. */
#define GZIP_WINDOW_BITS	(MAX_WBITS + 16)
/* The most that a block of lz4's legacy format, which kbuild uses, inflates to. */
#define LZ4_LEGACY_BLOCK	(8 << 20)
/* Kernels and type data seldom inflate to more than this many times their size. */
#define ZSTD_USUAL_RATIO	8
/* Room for a kernel, whose frame does not say its size. */
#define ZSTD_FIRST_ROOM		(128 << 20)

/* The header of the older lzma, and the window of `lzma -9`. */
#define LZMA_WINDOW		1
#define LZMA_INFLATED_SIZE	5
#define LZMA_HEADER_SIZE	13
#define LZMA_LARGEST_WINDOW	(64 << 20)

/* A library gets this much room at a time, so that memory can be released between its calls. */
#define OUTPUT_STEP		(1 << 20)

/* A result beside 0 and the errnos: the frame has more to inflate. */
#define MORE 1

static int damaged(struct codec_stream *stream, const char *damage)
{
	stream->damage = damage;
	return -EBADMSG;
}

static size_t next_room(const struct codec_stream *stream)
{
	return min_t(size_t, contents_room(stream->output), OUTPUT_STEP);
}

/* Notes what one call of a library has read and written. */
static void account(struct codec_stream *stream, size_t read, size_t written)
{
	if (stream->input_is_mapped)
		contents_release_mapped((struct ctfq_bytes){ stream->input.data, read });
	stream->input.data += read;
	stream->input.size -= read;
	stream->output->bytes.size += written;
	contents_release_zeros(stream->output, written);
}

/*
 * Ends one call of a library, which may have found @damage, and makes room for the next.  A
 * library that had room and did nothing is out of input.
 */
static int advance(struct codec_stream *stream, size_t read, size_t written, bool frame_ended,
		   const char *damage)
{
	int err;

	account(stream, read, written);
	if (damage)
		return damaged(stream, damage);
	err = contents_reserve(stream->output, 1);
	if (err || frame_ended)
		return err;
	return read || written ? MORE : damaged(stream, "truncated");
}

static int inflate_gzip(struct codec_stream *stream)
{
	z_stream z = { .next_in = stream->input.data, .avail_in = stream->input.size };
	int result = inflateInit2(&z, GZIP_WINDOW_BITS) == Z_OK ? MORE : -ENOMEM;

	while (result == MORE) {
		size_t room = next_room(stream);
		int status;

		z.next_out = contents_end(stream->output);
		z.avail_out = room;
		status = inflate(&z, Z_NO_FLUSH);
		if (status == Z_MEM_ERROR)
			result = -ENOMEM;
		else
			result = advance(stream, stream->input.size - z.avail_in, room - z.avail_out,
					 status == Z_STREAM_END, status == Z_DATA_ERROR ? z.msg : NULL);
	}
	inflateEnd(&z);
	return result;
}

static int inflate_bzip2(struct codec_stream *stream)
{
	bz_stream bz = { .next_in = (char *)stream->input.data, .avail_in = stream->input.size };
	int result = BZ2_bzDecompressInit(&bz, 0, 0) == BZ_OK ? MORE : -ENOMEM;

	while (result == MORE) {
		size_t room = next_room(stream);
		int status;

		bz.next_out = contents_end(stream->output);
		bz.avail_out = room;
		status = BZ2_bzDecompress(&bz);
		if (status == BZ_MEM_ERROR)
			result = -ENOMEM;
		else
			result = advance(stream, stream->input.size - bz.avail_in, room - bz.avail_out,
					 status == BZ_STREAM_END, status < 0 ? "corrupt data" : NULL);
	}
	BZ2_bzDecompressEnd(&bz);
	return result;
}

static const char *xz_damage(lzma_ret status)
{
	if (status == LZMA_OK || status == LZMA_STREAM_END)
		return NULL;
	return status == LZMA_OPTIONS_ERROR ? "options that this liblzma does not know" : "corrupt data";
}

/* For xz, and for the older lzma. */
static int inflate_xz(struct codec_stream *stream)
{
	lzma_stream xz = LZMA_STREAM_INIT;
	int result = lzma_auto_decoder(&xz, UINT64_MAX, 0) == LZMA_OK ? MORE : -ENOMEM;

	xz.next_in = stream->input.data;
	xz.avail_in = stream->input.size;
	while (result == MORE) {
		size_t room = next_room(stream);
		lzma_ret status;

		xz.next_out = contents_end(stream->output);
		xz.avail_out = room;
		status = lzma_code(&xz, LZMA_RUN);
		if (status == LZMA_MEM_ERROR)
			result = -ENOMEM;
		else
			result = advance(stream, stream->input.size - xz.avail_in, room - xz.avail_out,
					 status == LZMA_STREAM_END, xz_damage(status));
	}
	lzma_end(&xz);
	return result;
}

/*
 * Inflates the frame at the start of the input, without moving the output.  Returns
 * -ENOSPC if they need more room, and then may have written some of them.
 *
 * libzstd would keep a second copy of the output as its window, and a kernel's window is the
 * whole kernel.  ZSTD_d_stableOutBuffer has it use the output instead.  That parameter is
 * experimental, but only saves memory: the result is the same if a libzstd refuses it.
 */
static int inflate_zstd_into_room(struct codec_stream *stream)
{
	ZSTD_outBuffer out = { contents_end(stream->output), contents_room(stream->output) };
	ZSTD_DCtx *context = ZSTD_createDCtx();
	/* An error, 0 at the end, or how much input libzstd wants next: one block at a time. */
	size_t status = 1;
	int result = MORE;

	if (!context)
		return -ENOMEM;
	ZSTD_DCtx_setParameter(context, ZSTD_d_stableOutBuffer, 1);
	ZSTD_DCtx_setParameter(context, ZSTD_d_windowLogMax,
			       ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
	while (result == MORE) {
		ZSTD_inBuffer in = { stream->input.data, min_t(size_t, stream->input.size, status) };
		size_t before = out.pos;

		status = ZSTD_decompressStream(context, &out, &in);
		/* libzstd does not count the block that it fails in as read. */
		account(stream, ZSTD_isError(status) ? in.size : in.pos, out.pos - before);
		if (!status)
			result = 0;
		else if (ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation)
			result = -ENOMEM;
		else if (ZSTD_getErrorCode(status) == ZSTD_error_dstSize_tooSmall)
			result = -ENOSPC;
		else if (ZSTD_isError(status))
			result = damaged(stream, ZSTD_getErrorName(status));
		else if (!in.pos && out.pos == before)
			result = out.pos == out.size ? -ENOSPC : damaged(stream, "truncated");
	}
	ZSTD_freeDCtx(context);
	return result;
}

/*
 * A frame need not say its size, so the room is doubled until the frame fits.  Room that is
 * never written takes no memory.
 */
static int inflate_zstd(struct codec_stream *stream)
{
	struct contents *output = stream->output;
	struct ctfq_bytes input = stream->input;
	/* The shortest block has four bytes. */
	u64 most = min_t(u64, (u64)input.size / 4 * ZSTD_BLOCKSIZE_MAX, CONTENTS_MAX_ELF);
	u64 room = min_t(u64, (u64)input.size * ZSTD_USUAL_RATIO, ZSTD_FIRST_ROOM);
	u64 stated = ZSTD_getFrameContentSize(input.data, input.size);
	size_t start = output->bytes.size;

	if (stated < ZSTD_CONTENTSIZE_ERROR)
		room = stated;
	for (;; room = 2ULL * contents_room(output)) {
		int err = contents_reserve(output, min_t(u64, room, most)) ?:
			  inflate_zstd_into_room(stream);

		if (err != -ENOSPC)
			return err ?: contents_reserve(output, 1);
		/* libzstd reports a block that is longer than any may be as a lack of room too. */
		if (contents_room(output) >= most)
			return damaged(stream, "corrupt data, or more than 1 GiB once inflated");
		stream->input = input;
		output->bytes.size = start;
	}
}

static int inflate_lz4(struct codec_stream *stream)
{
	LZ4F_dctx *context = NULL;
	size_t status = LZ4F_createDecompressionContext(&context, LZ4F_VERSION);
	int result = LZ4F_isError(status) ? -ENOMEM : MORE;

	while (result == MORE) {
		size_t read = stream->input.size, written = next_room(stream);

		status = LZ4F_decompress(context, contents_end(stream->output), &written,
					 stream->input.data, &read, NULL);
		result = advance(stream, read, written, !status,
				 LZ4F_isError(status) ? LZ4F_getErrorName(status) : NULL);
	}
	LZ4F_freeDecompressionContext(context);
	return result;
}

/*
 * liblz4 has no reader for the legacy frame, which is blocks with their sizes in front, and has
 * no end mark.  Only the last block is short.  After a full one, a word that cannot be a block's
 * size is padding or the next frame, and kbuild may have appended the inflated size.
 */
static int inflate_lz4_legacy(struct codec_stream *stream)
{
	int result = advance(stream, sizeof(u32), 0, false, NULL);

	for (size_t total = 0; result == MORE && stream->input.size > sizeof(u32);
	     total += LZ4_LEGACY_BLOCK) {
		u32 size = get_unaligned_le32(stream->input.data);
		struct ctfq_bytes block;
		int written;

		if (!size || size == total || size > LZ4_COMPRESSBOUND(LZ4_LEGACY_BLOCK))
			break;
		if (!bytes_part(stream->input, sizeof(size), size, &block))
			return advance(stream, stream->input.size, 0, false, "truncated");
		result = contents_reserve(stream->output, LZ4_LEGACY_BLOCK);
		if (result)
			return result;
		written = LZ4_decompress_safe((const char *)block.data, contents_end(stream->output),
					      size, LZ4_LEGACY_BLOCK);
		if (written < 0)
			return advance(stream, sizeof(size) + size, 0, false, "corrupt data");
		result = advance(stream, sizeof(size) + size, written, written < LZ4_LEGACY_BLOCK, NULL);
	}
	return result == MORE ? 0 : result;
}

/* libdeflate takes under half of zlib's time, but needs to know the size of the result. */
bool codec_inflate_dict(struct ctfq_bytes *input, u8 *body, u32 size)
{
	struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
	size_t used = 0;
	bool ok = inflater &&
		  libdeflate_zlib_decompress_ex(inflater, input->data, input->size, body, size,
						&used, NULL) == LIBDEFLATE_SUCCESS;

	libdeflate_free_decompressor(inflater);
	if (ok) {
		input->data += used;
		input->size -= used;
	}
	return ok;
}

const struct codec codecs[] = {
	{ "gzip", "\x1f\x8b\x08", 3, inflate_gzip },
	{ "bzip2", "BZh", 3, inflate_bzip2 },
	{ "xz", "\3757zXZ\0", 6, inflate_xz },
	/* lzma starts with its options: the usual ones, and those of OpenWrt's kernels. */
	{ "lzma", "\x5d\0\0", 3, inflate_xz },
	{ "lzma", "\x6d\0\0", 3, inflate_xz },
	{ "zstd", "\x28\xb5\x2f\xfd", 4, inflate_zstd },
	/* The skippable frame that pzstd puts before each real one. */
	{ "zstd", "\x50\x2a\x4d\x18", 4, inflate_zstd },
	{ "lz4", "\x04\x22\x4d\x18", 4, inflate_lz4 },
	{ "lz4", "\x02\x21\x4c\x18", 4, inflate_lz4_legacy },
	{}
};

const struct codec *codec_find(struct ctfq_bytes bytes)
{
	for (const struct codec *codec = codecs; codec->name; codec++)
		if (bytes_start_with(bytes, codec->magic, codec->magic_size))
			return codec;
	return NULL;
}

/* lzma has no real magic number: many small integers look like its start. */
bool codec_is_likely(struct ctfq_bytes bytes)
{
	const struct codec *codec = codec_find(bytes);
	u32 window;
	u64 size;

	if (!codec || strcmp(codec->name, "lzma"))
		return codec;
	/* The range coder's first byte, which follows the header, is always 0. */
	if (bytes.size <= LZMA_HEADER_SIZE || bytes.data[LZMA_HEADER_SIZE])
		return false;
	window = get_unaligned_le32(bytes.data + LZMA_WINDOW);
	size = get_unaligned_le64(bytes.data + LZMA_INFLATED_SIZE);
	return window && window <= LZMA_LARGEST_WINDOW &&
	       (size == UINT64_MAX || (size && size <= CONTENTS_MAX_ELF));
}
