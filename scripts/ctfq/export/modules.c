// SPDX-License-Identifier: GPL-2.0-or-later
/* The running kernel's modules, whether they are loaded or only installed. */
#include <sys/utsname.h>

#include "ctfq/live/text_file.h"
#include "ctfq/query/source.h"
#include "lib/file/origin_labels.h"
#include "lib/platform/words.h"
#include "modules.h"

/* Takes a line such as "kernel/fs/nls/nls_iso8859-1.ko.xz: ..." or "tun 69632 0 ...". */
static char *name_in_line(char *line)
{
	char *name;

	line[strcspn(line, ": \t\r")] = 0;
	name = basename(line);
	name[strcspn(name, ".")] = 0;
	dashes_to_underscores(name);
	return name;
}

static bool list_modules(const char *path, struct arguments *names)
{
	char *text = read_text_file(path), *line;
	size_t nr_lines = 1;

	*names = (struct arguments){};
	/* A kernel without modules has no such file. */
	if (!text)
		return errno == ENOENT || fail_setup(errno, "%s: %s", path, strerror(errno));
	for (const char *at = text; *at; at++)
		nr_lines += *at == '\n';
	names->words = pool_alloc(nr_lines * sizeof(*names->words));
	while ((line = strsep(&text, "\n"))) {
		char *name = name_in_line(line);

		if (*name)
			names->words[names->count++] = name;
	}
	return true;
}

bool list_loaded_modules(struct arguments *names)
{
	return list_modules("/proc/modules", names);
}

static const char *release_folder(void)
{
	struct utsname system;

	uname(&system);
	return pool_printf("/lib/modules/%s", system.release);
}

bool list_installed_modules(const char *list, struct arguments *names)
{
	return list_modules(pool_printf("%s/%s", release_folder(), list), names);
}

/* ctfq-link names a parent's first label after a hash of the whole dict.  NULL for other dicts. */
static const char *hash_of_dict(struct ctfq *ctfq, u32 dict)
{
	struct libctfq_entry **labels;

	if (ctfq__labels(ctfq, dict, &labels, NULL) < 0)
		return NULL;
	pool_keep(labels);
	return labels[0] ? label_after(labels[0]->name, CTFQ_LINK_LABEL) : NULL;
}

static bool starts_with_dict(struct ctfq *ctfq, const char *hash)
{
	struct libctfq_dict **dicts;

	if (ctfq__dicts(ctfq, &dicts, NULL) <= 0)
		return false;
	pool_keep(dicts);
	return !strcmp(hash_of_dict(ctfq, dicts[0]->id) ?: "", hash);
}

struct ctfq *open_installed_release(const struct libctfq_dict *kernel)
{
	const char *hash = hash_of_dict(source, kernel->id);
	struct ctfq *release = hash ? ctfq__open(release_folder(), NULL, NULL) : NULL;

	if (release && starts_with_dict(release, hash))
		return release;
	ctfq__close(release);
	return NULL;
}
