// SPDX-License-Identifier: GPL-2.0-or-later
/* A file's dict may name its build.  The running kernel and its modules show theirs in sysfs. */
#include <elf.h>

#include "build_id.h"
#include "ctfq/query/source.h"

#define MAX_NOTES_SIZE 4096

static const char *in_hex(const u8 *bytes, u32 size)
{
	char *text = pool_alloc(2 * size + 1);

	for (u32 i = 0; i < size; i++)
		sprintf(text + 2 * i, "%02x", bytes[i]);
	return text;
}

/* A note's header is the same in both classes of ELF. */
static const char *find_in_notes(const u8 *notes, size_t size)
{
	for (u64 at = 0; at + sizeof(Elf32_Nhdr) <= size;) {
		Elf32_Nhdr note = load_unaligned(Elf32_Nhdr, notes + at);
		u64 name = at + sizeof(note), body = name + ALIGN((u64)note.n_namesz, 4);

		at = body + ALIGN((u64)note.n_descsz, 4);
		if (body + note.n_descsz <= size && note.n_type == NT_GNU_BUILD_ID &&
		    note.n_namesz == sizeof(ELF_NOTE_GNU) &&
		    !memcmp(notes + name, ELF_NOTE_GNU, sizeof(ELF_NOTE_GNU)))
			return in_hex(notes + body, note.n_descsz);
	}
	return NULL;
}

static const char *from_sysfs(const char *path)
{
	FILE *file = fopen(path, "re");
	u8 notes[MAX_NOTES_SIZE];
	size_t size;

	if (!file)
		return NULL;
	size = fread(notes, 1, sizeof(notes), file);
	fclose(file);
	return find_in_notes(notes, size);
}

static const char *from_dict(const struct libctfq_dict *dict)
{
	char *hex;

	return ctfq__build_id(source, dict->id, &hex, NULL) ? NULL : pool_keep(hex);
}

const char *build_id_of_base(const struct libctfq_dict *dict)
{
	return source_is_kernel() ? from_sysfs("/sys/kernel/notes") : from_dict(dict);
}

const char *build_id_of_module(const struct libctfq_dict *dict)
{
	if (!source_is_kernel())
		return from_dict(dict);
	return from_sysfs(pool_printf("/sys/module/%s/notes/.note.gnu.build-id", dict->name));
}
