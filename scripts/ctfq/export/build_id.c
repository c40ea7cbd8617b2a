// SPDX-License-Identifier: GPL-2.0-or-later
/* A file's dict may name its build.  The running kernel and its modules show theirs in sysfs. */
#include "build_id.h"
#include "core/decode/notes.h"
#include "ctfq/query/source.h"

#define MAX_NOTES_SIZE 4096

static const char *in_hex(const u8 *bytes, u32 size)
{
	char *text = pool_alloc(2 * size + 1);

	for (u32 i = 0; i < size; i++)
		sprintf(text + 2 * i, "%02x", bytes[i]);
	return text;
}

static const char *from_sysfs(const char *path)
{
	FILE *file = fopen(path, "re");
	u8 notes[MAX_NOTES_SIZE];
	struct ctfq_bytes id;
	size_t size;

	if (!file)
		return NULL;
	size = fread(notes, 1, sizeof(notes), file);
	fclose(file);
	id = ctfq_notes_build_id((struct ctfq_bytes){ notes, size });
	return id.size ? in_hex(id.data, id.size) : NULL;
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
