// SPDX-License-Identifier: GPL-2.0-or-later
/* A module is named after its file, as kbuild names it. */
#include <err.h>
#include <fts.h>
#include <limits.h>
#include <sys/stat.h>

#include "core/decode/ctf_format.h"
#include "core/dict/limits.h"
#include "graph/names.h"
#include "modules.h"

/* 0 unless @file is NAME.ko, compressed or not, or the debug file of one. */
static u32 module_name(const char *file)
{
	static const char *const endings[] = { ".ko", ".ko.gz", ".ko.xz", ".ko.zst", ".ko.debug" };
	size_t length = strcspn(file, ".");
	char name[NAME_MAX + 1];

	for (size_t i = 0; i < ARRAY_SIZE(endings) && length < sizeof(name); i++) {
		if (strcmp(file + length, endings[i]))
			continue;
		for (size_t at = 0; at < length; at++)
			name[at] = file[at] == '-' ? '_' : file[at];
		return name_of_bytes(name, length);
	}
	return 0;
}

/* A link to a file counts.  One to a folder does not: build/ leads to the whole kernel tree. */
static bool is_file(const FTSENT *entry)
{
	struct stat status;

	return !stat(entry->fts_path, &status) && S_ISREG(status.st_mode);
}

static bool walk(struct module_files *modules, char *path)
{
	char *const paths[] = { path, NULL };
	FTS *tree = fts_open(paths, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
	bool ok = true;
	FTSENT *entry;

	if (!tree) {
		warn("%s", path);
		return false;
	}
	while (ok && (entry = fts_read(tree))) {
		u32 name = module_name(basename(entry->fts_path));

		if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR ||
		    entry->fts_info == FTS_NS) {
			warnx("%s: %s", entry->fts_path, strerror(entry->fts_errno));
			ok = false;
		} else if (name && is_file(entry)) {
			vector_add(&modules->list,
				   ((struct module_file){ name, name_of(entry->fts_path) }));
		}
	}
	/* At the end of the tree, fts_read() clears errno. */
	if (ok && errno) {
		warn("%s", path);
		ok = false;
	}
	fts_close(tree);
	return ok;
}

static int by_name(const void *left, const void *right)
{
	const struct module_file *a = left, *b = right;

	if (a->name != b->name)
		return strcmp(name_text(a->name), name_text(b->name));
	return strcmp(name_text(a->path), name_text(b->path));
}

static bool check_names(const struct module_files *modules)
{
	for (size_t i = 0; i < modules->list.count; i++) {
		const struct module_file *module = &modules->list.at[i];
		const char *name = name_text(module->name);

		if (!strcmp(name, CTF_ORACLE_PARENT) || !strcmp(name, CTF_ORACLE_KERNEL)) {
			warnx("%s: in an archive, that name is the kernel's",
			      name_text(module->path));
			return false;
		}
		if (i && module->name == module[-1].name) {
			warnx("%s and %s are the same module: keep one", name_text(module[-1].path),
			      name_text(module->path));
			return false;
		}
	}
	return true;
}

bool modules_find(struct module_files *modules, char *const *paths)
{
	*modules = (struct module_files){};
	for (; *paths; paths++) {
		size_t before = modules->list.count;

		if (!walk(modules, *paths))
			return false;
		if (modules->list.count == before) {
			warnx("%s: there is no module in it", *paths);
			return false;
		}
	}
	if (modules->list.count >= CTFQ_MAX_DICTS) {
		warnx("%zu modules, and the limit is %d", modules->list.count, CTFQ_MAX_DICTS - 1);
		return false;
	}
	if (modules->list.count)
		qsort(modules->list.at, modules->list.count, sizeof(*modules->list.at), by_name);
	return check_names(modules);
}
