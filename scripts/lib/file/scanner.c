// SPDX-License-Identifier: GPL-2.0-or-later
/* Finding the magic numbers in a boot image, in one pass over its bytes. */
#include <ctype.h>

#include "banner.h"
#include "codec.h"
#include "scanner.h"

/* An initramfs is cpio in the newc format, whose fields have eight hexadecimal digits. */
#define CPIO_DIGITS		8
#define CPIO_FILE_SIZE		54
#define CPIO_NAME_SIZE		94
#define CPIO_HEADER_SIZE	110
#define CPIO_ALIGNMENT		4

static const struct {
	const char *magic;
	size_t size;
	enum signature signature;
} magics[] = {
	{ BANNER_START, sizeof(BANNER_START) - 1, SIGNATURE_BANNER },
	/* The magic number in each byte order, the version, and for BTF its flags. */
	{ "\x9f\xeb\1\0", 4, SIGNATURE_BTF },
	{ "\xeb\x9f\1\0", 4, SIGNATURE_BTF },
	{ "\xf2\xdf\4", 3, SIGNATURE_CTF },
	{ "\xdf\xf2\4", 3, SIGNATURE_CTF },
	/* With the start of lzop's version, which the copy in a kernel's decompressor lacks. */
	{ "\x89LZO\0\r\n\x1a\n\x10", 10, SIGNATURE_LZO },
};

/* For each byte, a bit for each magic number that has it first, or second. */
struct filter {
	u32 first[256];
	u32 second[256];
	u32 nr_magics;
};

static void add_magic(struct filter *filter, const char *magic)
{
	u32 bit = BIT(filter->nr_magics++ % 32);

	filter->first[(u8)magic[0]] |= bit;
	filter->second[(u8)magic[1]] |= bit;
}

static void make_filter(struct filter *filter)
{
	*filter = (struct filter){};
	for (size_t i = 0; i < ARRAY_SIZE(magics); i++)
		add_magic(filter, magics[i].magic);
	for (const struct codec *codec = codecs; codec->name; codec++)
		add_magic(filter, codec->magic);
	add_magic(filter, CPIO_MAGIC);
}

/* Moves @rest to the next two bytes that may start a magic number.  Returns false at the end. */
static bool find_pair(const struct filter *filter, struct ctfq_bytes *rest)
{
	for (size_t at = 1; at < rest->size; at++) {
		if (filter->first[rest->data[at - 1]] & filter->second[rest->data[at]]) {
			*rest = bytes_from(*rest, at - 1);
			return true;
		}
	}
	return false;
}

static u64 cpio_field(struct ctfq_bytes header, size_t field)
{
	char digits[CPIO_DIGITS + 1] = {};

	return strtoul(memcpy(digits, header.data + field, CPIO_DIGITS), NULL, 16);
}

/* The size of the cpio entry at the start of @bytes, with its file; or 0. */
static u64 cpio_entry_size(struct ctfq_bytes bytes)
{
	u64 size;

	if (bytes.size < CPIO_HEADER_SIZE || !bytes_have(bytes, 0, CPIO_MAGIC))
		return 0;
	for (size_t at = 0; at < CPIO_HEADER_SIZE; at++)
		if (!isxdigit(bytes.data[at]))
			return 0;
	size = ALIGN(CPIO_HEADER_SIZE + cpio_field(bytes, CPIO_NAME_SIZE), CPIO_ALIGNMENT) +
	       cpio_field(bytes, CPIO_FILE_SIZE);
	return size <= bytes.size ? size : 0;
}

static enum signature signature_at(struct ctfq_bytes bytes)
{
	for (size_t i = 0; i < ARRAY_SIZE(magics); i++)
		if (bytes_start_with(bytes, magics[i].magic, magics[i].size))
			return magics[i].signature;
	return codec_is_likely(bytes) ? SIGNATURE_COMPRESSED : SIGNATURE_NONE;
}

enum signature scan_for_signature(struct ctfq_bytes *rest, struct ctfq_bytes *from)
{
	struct filter filter;

	make_filter(&filter);
	while (find_pair(&filter, rest)) {
		enum signature signature = signature_at(*rest);

		*from = *rest;
		*rest = bytes_from(*from, cpio_entry_size(*from) ?: 1);
		if (signature)
			return signature;
	}
	return SIGNATURE_NONE;
}
