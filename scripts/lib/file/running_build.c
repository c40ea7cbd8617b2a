// SPDX-License-Identifier: GPL-2.0-or-later
/* Reading a build ID from the ELF notes that sysfs shows. */
#include <limits.h>

#include "core/decode/opener.h"
#include "running_build.h"

#define MAX_NOTES_SIZE 4096

bool running_build_id(const char *module, char text[BUILD_ID_TEXT_SIZE])
{
	char path[PATH_MAX] = "/sys/kernel/notes";
	u8 notes[MAX_NOTES_SIZE];
	size_t size;
	FILE *file;

	if (module)
		snprintf(path, sizeof(path), "/sys/module/%s/notes/.note.gnu.build-id", module);
	file = fopen(path, "re");
	if (!file)
		return false;
	size = fread(notes, 1, sizeof(notes), file);
	fclose(file);
	build_id_text(ctfq_notes_build_id((struct ctfq_bytes){ notes, size }), text);
	return *text;
}
