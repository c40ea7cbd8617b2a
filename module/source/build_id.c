// SPDX-License-Identifier: GPL-2.0-or-later
/* Neither vmlinux_build_id nor its parser is exported, but the ELF notes are in sysfs. */
#include <linux/elf.h>

#include "build_id.h"
#include "sysfs.h"

#define NT_GNU_BUILD_ID 3

static int find_build_id(struct ctfq_bytes notes, char *hex)
{
	for (u64 at = 0; at + sizeof(struct elf_note) <= notes.size;) {
		const struct elf_note *note = (const void *)(notes.data + at);
		u64 description = at + sizeof(*note) + ALIGN((u64)note->n_namesz, 4);

		at = description + ALIGN((u64)note->n_descsz, 4);
		if (at <= notes.size && note->n_type == NT_GNU_BUILD_ID &&
		    note->n_namesz == sizeof("GNU") && !memcmp(note + 1, "GNU", sizeof("GNU")) &&
		    note->n_descsz && note->n_descsz <= BUILD_ID_SIZE_MAX) {
			*bin2hex(hex, notes.data + description, note->n_descsz) = 0;
			return 0;
		}
	}
	return -ENOENT;
}

/* Returns -ENOENT if the kernel has none. */
int ctfq_build_id(struct ctfq_opener *opener, char hex[CTFQ_BUILD_ID_SIZE])
{
	struct ctfq_blob notes;
	int err = ctfq_sysfs_read(opener, "kernel", "notes", &notes);

	if (err)
		return err;
	err = find_build_id(notes.bytes, hex);
	ctfq_blob_release(&notes);
	return err;
}
