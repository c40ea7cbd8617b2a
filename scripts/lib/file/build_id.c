// SPDX-License-Identifier: GPL-2.0-or-later
/* Finding the note with a kernel's build ID, in a vmlinux or in an Image without ELF headers. */
#include "build_id.h"
#include "elf_file.h"

#define SMALLEST_PAGE	4096
#define SHA1_SIZE	20

static struct ctfq_bytes find_in_elf(struct ctfq_bytes image)
{
	struct ctfq_opener unheard = {};
	struct ctfq_bytes id = {}, notes;
	Elf_Scn *section = NULL;
	struct elf_file file;
	GElf_Shdr header;
	int err = elf_file_open(&unheard, &file, image);

	while (!err && !id.size && (section = elf_nextscn(file.elf, section)))
		if (gelf_getshdr(section, &header) && header.sh_type == SHT_NOTE &&
		    bytes_part(image, header.sh_offset, header.sh_size, &notes))
			id = ctfq_notes_build_id(notes);
	elf_file_close(&file);
	return id;
}

/* Whether an ELF file, of either class and byte order, starts less than a page before @at. */
static bool follows_elf_header(struct ctfq_bytes image, const u8 *at)
{
	static const char *const starts[] = {
		ELFMAG "\1\1\1", ELFMAG "\1\2\1", ELFMAG "\2\1\1", ELFMAG "\2\2\1",
	};
	size_t size = min_t(size_t, at - image.data, SMALLEST_PAGE - 1);

	for (size_t i = 0; i < ARRAY_SIZE(starts); i++)
		if (memmem(at - size, size, starts[i], strlen(starts[i])))
			return true;
	return false;
}

/* Each vDSO in an Image has a build ID too, in its first page, and is skipped. */
static struct ctfq_bytes find_in_flat_image(struct ctfq_bytes image)
{
	static const struct {
		Elf32_Nhdr header;
		char name[4];
	} note = { { sizeof(note.name), SHA1_SIZE, NT_GNU_BUILD_ID }, "GNU" };
	const u8 *end = image.data + image.size;

	for (const u8 *at = image.data; (at = memmem(at, end - at, &note, sizeof(note))); at++)
		if (!follows_elf_header(image, at))
			return ctfq_notes_build_id((struct ctfq_bytes){ at, end - at });
	return (struct ctfq_bytes){};
}

bool build_id_of_kernel(struct ctfq_bytes image, char text[BUILD_ID_TEXT_SIZE])
{
	*text = 0;
	if (image.size)
		build_id_text(bytes_are_elf(image) ? find_in_elf(image) : find_in_flat_image(image), text);
	return *text;
}
