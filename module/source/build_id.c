// SPDX-License-Identifier: GPL-2.0-or-later
/* Neither vmlinux_build_id nor its parser is exported, but the ELF notes are in sysfs. */
#include <linux/elf.h>

#include "build_id.h"
#include "core/decode/notes.h"
#include "sysfs.h"

#define NT_GNU_BUILD_ID 3

static int find_build_id(struct ctfq_bytes notes, char *hex)
{
	struct ctfq_bytes id = ctfq_notes_build_id(notes);

	if (!id.size || id.size > BUILD_ID_SIZE_MAX)
		return -ENOENT;
	*bin2hex(hex, id.data, id.size) = 0;
	return 0;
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

/* Refuses a kernel's dict that names another build than the one that is running. */
int ctfq_build_id_check(struct ctfq_opener *opener, const struct ctfq_dict *dict)
{
	const char *named = ctfq_string(dict, dict->build_id);
	char running[CTFQ_BUILD_ID_SIZE];
	int err;

	if (!*named)
		return 0;
	err = ctfq_build_id(opener, running);
	if (err == -ENOMEM || err == -EINTR)
		return err;
	/* Where the running kernel's ID is unknown, only the parameter force can have found a dict. */
	if (err || !strcmp(named, running))
		return 0;
	return ctfq_open_error(opener, -EINVAL,
			       "not this kernel's: it describes build %.*s; remove it, or make it again from this kernel",
			       CTFQ_BUILD_ID_SIZE - 1, named);
}

/* The search crosses the red zones that KASAN puts between a module's variables. */
static noinline __no_sanitize_address bool is_build_id_note(const struct elf_note *note, u32 size)
{
	return note->n_type == NT_GNU_BUILD_ID && note->n_namesz == sizeof("GNU") &&
	       note->n_descsz == size;
}

/*
 * struct module has the ID only in some configurations, and sysfs only once the
 * module has been announced.  But its note is loaded with the read-only data.
 */
bool ctfq_module_has_build_id(const struct module *module, const char *hex)
{
	struct {
		char name[sizeof("GNU")];
		u8 id[BUILD_ID_SIZE_MAX];
	} wanted = { "GNU" };
	size_t size = strlen(hex) / 2, body_size = sizeof(wanted.name) + size;
	unsigned long start, length;

	if (size > sizeof(wanted.id) || hex2bin(wanted.id, hex, size))
		return false;
	ctfq_module_rodata(module, &start, &length);
	for (size_t at = 0; at + sizeof(struct elf_note) + body_size <= length; at += sizeof(u32)) {
		const struct elf_note *note = (const void *)(start + at);

		if (is_build_id_note(note, size) && !memcmp(note + 1, &wanted, body_size))
			return true;
	}
	return false;
}
