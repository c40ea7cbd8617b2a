// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Every form of boot image holds its kernel in one piece, plain or compressed.  So no image's
 * header is read.  Each compressed stream in the file is inflated to a layer, which is searched as
 * the file is.  A layer is a kernel if it is a vmlinux, or holds a kernel's banner or dict.
 */
#include "banner.h"
#include "boot_image.h"
#include "decompress.h"
#include "elf_file.h"
#include "flat_image.h"
#include "scanner.h"

#define MAX_DEPTH	4
#define MAX_BYTES	(1U << 30)
#define MAX_SIGNATURES	(1U << 16)

#define NO_LZO		"compression with LZO is not supported"

/* Bytes that start with a magic number by chance fail to inflate long before this many. */
#define SURELY_A_STREAM		4096
/* A failure before this many bytes is one in a stream's header. */
#define PERHAPS_A_STREAM	32

/* What the search of one layer has seen of a kernel that lies in it uncompressed. */
struct evidence {
	struct banner banner;
	bool has_dict;
};

static bool shows_kernel(const struct evidence *evidence)
{
	return *evidence->banner.release || evidence->has_dict;
}

static int over_limit(struct kernel_search *search, u32 limit, const char *what)
{
	return ctfq_open_error(search->opener, -EOVERFLOW,
			       "not type data, and over the limit for a kernel image: %u %s", limit,
			       what);
}

int kernel_search_descend(struct kernel_search *search)
{
	if (++search->depth > MAX_DEPTH)
		return ctfq_open_error(search->opener, -EOVERFLOW,
				       "compressed more than %d times over", MAX_DEPTH);
	return 0;
}

/* An image may hold the same kernel twice, as a fallback. */
static int take_kernel(struct kernel_search *search, struct contents *layer)
{
	if (!search->kernel.bytes.data) {
		search->kernel = *layer;
		*layer = (struct contents){};
	} else if (!bytes_equal(search->kernel.bytes, layer->bytes)) {
		return ctfq_open_error(search->opener, -ENOTUNIQ, TWO_KERNELS);
	}
	return 0;
}

/* A real stream that is damaged may be the kernel, or a second one, unless it is an initramfs. */
static int note_damage(struct kernel_search *search, const struct codec_stream *stream, size_t read)
{
	if (bytes_have(stream->output->bytes, 0, CPIO_MAGIC))
		return 0;
	if (read >= SURELY_A_STREAM && stream->output->bytes.size >= SURELY_A_STREAM)
		return decompress_explain(search->opener, stream, -EBADMSG);
	if (read >= PERHAPS_A_STREAM && read > search->damaged_size) {
		search->damaged_size = read;
		search->damaged_codec = stream->codec->name;
		search->damage = stream->damage;
	}
	return 0;
}

static int search_inner(struct kernel_search *search, struct contents *inner)
{
	int err = kernel_search_descend(search) ?: kernel_search_layer(search, inner, 0);

	search->depth--;
	return err;
}

/* Inflates the stream at @from, searches the result, and moves @rest past the stream. */
static int search_stream(struct kernel_search *search, struct ctfq_bytes *rest,
			 struct ctfq_bytes from, bool is_mapped)
{
	struct contents inner = {};
	struct codec_stream stream = { from, is_mapped, &inner };
	int err = decompress_stream(&stream);
	size_t read = from.size - stream.input.size;

	search->nr_signatures += stream.nr_frames;
	search->nr_inflated += max_t(size_t, read, inner.bytes.size);
	if (search->nr_inflated > MAX_BYTES) {
		err = over_limit(search, MAX_BYTES >> 20, "MiB once inflated");
	} else if (err == -EBADMSG) {
		err = note_damage(search, &stream, read);
	} else if (err) {
		err = decompress_explain(search->opener, &stream, err);
	} else if (inner.bytes.size) {
		*rest = stream.input;
		err = search_inner(search, &inner);
	}
	contents_free(&inner);
	return err;
}

static void note_lzo(struct kernel_search *search, size_t offset)
{
	if (search->lzo_position)
		return;
	search->lzo_position = offset + 1;
	search->lzo_is_nested = search->depth;
}

static int scan(struct kernel_search *search, const struct contents *layer, size_t start,
		struct evidence *evidence)
{
	struct ctfq_bytes bytes = bytes_from(layer->bytes, start), from;
	enum signature signature;
	int err = 0;

	if (bytes.size > MAX_BYTES)
		return over_limit(search, MAX_BYTES >> 20, "MiB");
	while (!err && (signature = scan_for_signature(&bytes, &from))) {
		if (++search->nr_signatures > MAX_SIGNATURES) {
			err = over_limit(search, MAX_SIGNATURES, "magic numbers");
		} else if (signature == SIGNATURE_COMPRESSED) {
			err = search_stream(search, &bytes, from, layer->mapped);
		} else if (signature == SIGNATURE_LZO) {
			note_lzo(search, from.data - layer->bytes.data);
		} else if (signature == SIGNATURE_BANNER) {
			if (!banner_add(&evidence->banner, from))
				err = ctfq_open_error(search->opener, -ENOTUNIQ, TWO_KERNELS);
		} else if (!shows_kernel(evidence)) {
			err = flat_image_try_dict(search->opener, &from, &search->nr_dicts);
			evidence->has_dict = from.size;
		}
	}
	return err;
}

/* How many of @bytes are a vmlinux; 0 if they are none.  x86 appends its relocations to one. */
static size_t vmlinux_size(struct ctfq_bytes bytes)
{
	struct ctfq_opener unheard = {};
	struct elf_file elf;
	size_t size = 0;

	if (!bytes_are_elf(bytes))
		return 0;
	if (!elf_file_open(&unheard, &elf, bytes) && elf_file_is_kernel(&elf))
		size = min_t(u64, elf_file_size(&elf), bytes.size);
	elf_file_close(&elf);
	return size;
}

int kernel_search_layer(struct kernel_search *search, struct contents *layer, size_t start)
{
	size_t vmlinux = start ? 0 : vmlinux_size(layer->bytes);
	struct evidence evidence = {};
	int err = scan(search, layer, start + vmlinux, &evidence);

	if (err)
		return err;
	if (vmlinux && shows_kernel(&evidence))
		return ctfq_open_error(search->opener, -ENOTUNIQ, TWO_KERNELS);
	return vmlinux || shows_kernel(&evidence) ? take_kernel(search, layer) : 0;
}

int kernel_search_explain(struct kernel_search *search)
{
	if (search->lzo_is_nested)
		return ctfq_open_error(search->opener, -EOPNOTSUPP,
				       NO_LZO ": remove the compression around it, and ask again to learn where it starts");
	if (search->lzo_position)
		return ctfq_open_error(search->opener, -EOPNOTSUPP,
				       NO_LZO ": ask what 'tail -c +%zu FILE | lzop -d' writes",
				       search->lzo_position);
	if (search->damage)
		return ctfq_damaged(search->opener,
				    "not type data, or a kernel image with damaged compressed data: %s: %s",
				    search->damaged_codec, search->damage);
	return 0;
}
