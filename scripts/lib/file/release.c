// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * An installed kernel's best types are in the archive that `ctfq setup` has made for its build.
 * Without one, they are read from its image and from each module's file.  A module whose types
 * cannot be had gets a dict that only says why, so that it does not pass for one that is absent.
 */
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "core/decode/ctf_format.h"
#include "release.h"
#include "release_files.h"
#include "running_build.h"
#include "unpack.h"
#include "unshared_catalog.h"

struct release {
	char folder[PATH_MAX];
	/* The file that the kernel's types come from: its image, or its archive. */
	char path[PATH_MAX];
	bool has_archive;
	time_t archive_time;
	struct input *input;
	struct input_options options;
};

static bool is_file(const char *path)
{
	struct stat status;

	return !stat(path, &status) && S_ISREG(status.st_mode);
}

static __printf(3, 4) int refuse(struct input *input, int err, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(input->message, sizeof(input->message), format, arguments);
	va_end(arguments);
	return err;
}

static bool find_image(struct release *release)
{
	for (size_t choice = 0; release_image_path(release->folder, choice, release->path); choice++)
		if (is_file(release->path))
			return true;
	return false;
}

static void find_archive(struct release *release, const char *build_id)
{
	char path[PATH_MAX];
	struct stat status;

	release->has_archive = snprintf(path, sizeof(path), "%s/../../firmware/ctfq/vmlinux-%s.ctf",
					release->folder, build_id) < sizeof(path) &&
			       !access(path, R_OK) && !stat(path, &status);
	if (!release->has_archive)
		return;
	memcpy(release->path, path, sizeof(path));
	release->archive_time = status.st_mtime;
}

/* A machine that boots from a network or a hypervisor has no image of the kernel that it runs. */
static bool find_running_archive(struct release *release)
{
	char build_id[BUILD_ID_TEXT_SIZE];
	struct utsname system;

	if (!uname(&system) && !strcmp(system.release, basename(release->folder)) &&
	    running_build_id(NULL, build_id))
		find_archive(release, build_id);
	return release->has_archive;
}

static int open_kernel(struct release *release)
{
	char build_id[BUILD_ID_TEXT_SIZE];
	struct input *input = release->input;
	struct ctfq_opener why = {};
	struct contents image = {};
	int err = release->has_archive ? 0 : unpack_file(&why, &image, release->path);

	if (!err) {
		if (build_id_of_kernel(image.bytes, build_id))
			find_archive(release, build_id);
		err = input_open_contents(input, release->path, release->has_archive ? NULL : &image,
					  &release->options);
		snprintf(why.message, sizeof(why.message), "%.*s", (int)sizeof(why.message) - 1,
			 input->message);
		contents_free(&image);
	}
	return err ? refuse(input, err, "%s: %s", basename(release->path), why.message) : 0;
}

static struct ctfq_dict *find_dict(const struct ctfq_catalog *catalog, const char *name)
{
	struct ctfq_dict *dict;

	ctfq_catalog_for_each(catalog, dict)
		if (ctfq_dict_name_is(dict->name, name, strlen(name)))
			return dict;
	return NULL;
}

/*
 * Whether @module's file is of another build than the archive's @dict, as after DKMS has overridden
 * it.  Inflating every module takes seconds, so the kernel's own are trusted while they are older
 * than the archive.
 */
static bool is_other_build(const struct release *release, const struct release_module *module,
			   const struct ctfq_dict *dict)
{
	char build_id[BUILD_ID_TEXT_SIZE];
	struct ctfq_opener unheard = {};
	struct contents file;
	struct stat status;

	if (stat(module->path, &status) || !S_ISREG(status.st_mode))
		return true;
	if (module->is_in_tree && status.st_ctime < release->archive_time)
		return false;
	if (unpack_file(&unheard, &file, module->path))
		return true;
	build_id_of_kernel(file.bytes, build_id);
	contents_free(&file);
	return strcmp(build_id, ctfq_string(dict, dict->build_id));
}

/* Drops the dicts of modules whose files have been replaced since the archive was made. */
static void drop_other_builds(struct release *release, const struct release_modules *modules)
{
	struct ctfq_catalog *catalog = release->input->catalog;
	const struct release_module *first = NULL;

	for (size_t i = 0; i < modules->count; i++) {
		const struct release_module *module = &modules->at[i];
		struct ctfq_dict *dict = find_dict(catalog, module->name);

		if (!first || strcmp(first->name, module->name))
			first = module;
		if (!dict || ctfq_catalog_is_base(catalog, dict) || module->is_update != first->is_update)
			continue;
		if (is_other_build(release, module, dict)) {
			ctfq_catalog_remove(catalog, dict);
			ctfq_dict_free(dict);
		}
	}
}

static struct ctfq_dict *refused(const struct release_module *module, int err, const char *why)
{
	return ctfq_dict_refused(module->name, CTFQ_SOURCE_CALLER, err, why);
}

/* Returns the module's dict, or one that says why it has none, or NULL if out of memory. */
static struct ctfq_dict *open_module(const struct release *release, const struct release_module *module)
{
	const struct ctfq_dict *kernel = release->input->catalog->main;
	struct input_options options = {
		.name = module->name,
		.parent = kernel,
		.format = kernel->dialect == CTFQ_DIALECT_BTF ? PAYLOAD_BTF : PAYLOAD_CTF,
	};
	struct ctfq_dict *dict;
	struct input input;
	int err;

	if (release->has_archive)
		return refused(module, -ENODATA, "the kernel's archive lacks this build of it: run 'sudo ctfq setup' for this release");
	/* Opening a pipe could wait for ever. */
	if (!is_file(module->path))
		return refused(module, -ENODATA, "it is a link to no file");
	err = input_open(&input, module->path, &options);
	if (err)
		return err == -ENOMEM ? NULL : refused(module, err, input.message);
	dict = input.catalog->slots[0];
	if (input.catalog->nr_slots == 1 && dict->parent == kernel) {
		ctfq_catalog_remove(input.catalog, dict);
		input_move_btf_notes(release->input, &input);
	} else {
		dict = refused(module, -ENOLINK, "its types do not build on the kernel's");
	}
	input_close(&input);
	return dict;
}

static int add_dict(struct ctfq_catalog **catalog, struct ctfq_dict *dict)
{
	int err = dict ? catalog_add_unshared(catalog, dict) : -ENOMEM;

	if (err)
		ctfq_dict_free(dict);
	return err;
}

static int add_modules(struct release *release)
{
	struct ctfq_catalog **catalog = &release->input->catalog;
	struct release_modules modules;
	int err = release_modules_find(&modules, release->folder);

	if (!err && modules.count >= CTFQ_MAX_DICTS)
		err = -EOVERFLOW;
	if (!err && release->has_archive)
		drop_other_builds(release, &modules);
	for (size_t i = 0; i < modules.count && !err; i++) {
		const struct release_module *module = &modules.at[i], *next = module + 1;

		if (find_dict(*catalog, module->name))
			continue;
		if (i + 1 < modules.count && !strcmp(module->name, next->name) &&
		    module->is_update == next->is_update)
			err = add_dict(catalog, refused(module, -ENOTUNIQ, "two files have its name"));
		else
			err = add_dict(catalog, open_module(release, module));
	}
	release_modules_free(&modules);
	if (!err)
		return 0;
	input_close(release->input);
	return refuse(release->input, err, "its modules cannot be read: %s", strerror(-err));
}

int release_open(struct input *input, const char *folder, const struct input_options *options)
{
	struct release release = { .input = input, .options = *options };
	int err;

	*input = (struct input){};
	release.options.name = CTF_ORACLE_KERNEL;
	release.options.defer_modules = false;
	/* No module's types build on what ctfq-link would make of the kernel's DWARF. */
	release.options.linker = NULL;
	if (realpath(folder, release.folder) && (find_image(&release) || find_running_archive(&release)))
		err = open_kernel(&release) ?: add_modules(&release);
	else
		err = refuse(input, -EISDIR,
			     "a directory, and not the /lib/modules/RELEASE of a kernel whose image is installed");
	input->culprit = folder;
	return err;
}
