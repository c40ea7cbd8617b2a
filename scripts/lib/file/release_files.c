// SPDX-License-Identifier: GPL-2.0-or-later
/* Finding an installed kernel's image and modules, as distributions lay them out. */
#include <fts.h>

#include "lib/platform/words.h"
#include "release_files.h"

/* Returns the length of the first @length bytes of @text without @ending, if they have it. */
static size_t without_ending(const char *text, size_t length, const char *ending)
{
	size_t size = strlen(ending);

	return length >= size && !memcmp(text + length - size, ending, size) ? length - size : length;
}

bool release_image_path(const char *folder, size_t choice, char path[PATH_MAX])
{
	static const char *const names[] = { "vmlinuz", "Image", "vmlinux" };
	const char *release = basename(folder);
	size_t root = without_ending(folder, release - folder, "/lib/modules/");

	if (choice / 2 >= ARRAY_SIZE(names))
		return false;
	if (choice % 2 || root == release - folder)
		snprintf(path, PATH_MAX, "%s/%s", folder, names[choice / 2]);
	else
		snprintf(path, PATH_MAX, "%.*s/boot/%s-%s", (int)without_ending(folder, root, "/usr"),
			 folder, names[choice / 2], release);
	return true;
}

size_t module_stem_length(const char *file)
{
	static const char *const endings[] = {
		".ko", ".ko.gz", ".ko.xz", ".ko.zst", ".ko.debug", ".ko.debug.gz", ".ko.debug.xz",
		".ko.debug.zst",
	};
	size_t length = strcspn(file, ".");

	for (size_t i = 0; i < ARRAY_SIZE(endings); i++)
		if (!strcmp(file + length, endings[i]))
			return length;
	return 0;
}

static bool is_under(const FTSENT *entry, const char *top_folder)
{
	while (entry->fts_level > 1)
		entry = entry->fts_parent;
	return entry->fts_level == 1 && !strcmp(entry->fts_name, top_folder);
}

static int add_module(struct release_modules *modules, const FTSENT *entry)
{
	struct release_module *module = reallocarray(modules->at, modules->count + 1, sizeof(*module));

	if (!module)
		return -ENOMEM;
	modules->at = module;
	module += modules->count++;
	module->name = strndup(entry->fts_name, module_stem_length(entry->fts_name));
	module->path = strdup(entry->fts_path);
	module->is_update = is_under(entry, "updates");
	module->is_in_tree = is_under(entry, "kernel");
	if (!module->name || !module->path)
		return -ENOMEM;
	dashes_to_underscores(module->name);
	return 0;
}

static int by_name(const void *left, const void *right)
{
	const struct release_module *a = left, *b = right;

	return strcmp(a->name, b->name) ?: b->is_update - a->is_update;
}

int release_modules_find(struct release_modules *modules, const char *folder)
{
	char *const paths[] = { (char *)folder, NULL };
	/* As depmod does, follow links to folders. */
	FTS *tree = fts_open(paths, FTS_LOGICAL | FTS_NOCHDIR, NULL);
	FTSENT *entry;
	int err = 0;

	*modules = (struct release_modules){};
	if (!tree)
		return -errno;
	while (!err && (entry = fts_read(tree))) {
		/* As depmod does, skip the kernel's build tree. */
		if (is_under(entry, "build") || is_under(entry, "source"))
			fts_set(tree, entry, FTS_SKIP);
		else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR || entry->fts_info == FTS_NS)
			err = -entry->fts_errno;
		else if ((entry->fts_info == FTS_F || entry->fts_info == FTS_SLNONE) &&
			 module_stem_length(entry->fts_name))
			err = add_module(modules, entry);
	}
	/* At the end of the tree, fts_read() clears errno. */
	err = err ?: -errno;
	fts_close(tree);
	if (modules->count && !err)
		qsort(modules->at, modules->count, sizeof(*modules->at), by_name);
	return err;
}

void release_modules_free(struct release_modules *modules)
{
	for (size_t i = 0; i < modules->count; i++) {
		free(modules->at[i].name);
		free(modules->at[i].path);
	}
	free(modules->at);
}
