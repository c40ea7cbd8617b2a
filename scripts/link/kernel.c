// SPDX-License-Identifier: GPL-2.0-or-later
/* The kernel is the archive's parent, and each module a child that is compressed by itself. */
#include <err.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/decode/ctf_format.h"
#include "debug_file.h"
#include "kernel.h"
#include "lib/file/unpack.h"
#include "modules.h"
#include "same_build.h"
#include "write/access.h"
#include "write/archive.h"
#include "write/output.h"

struct kernel {
	struct linker linker;
	struct ctfa archive;
	struct ctfq_dict *parent;
	char build_id[BUILD_ID_TEXT_SIZE];
	struct kernel_build build;
	size_t nr_left_out;
};

static bool add_member(struct kernel *kernel, struct debug_file *debug, u32 name,
		       struct ctfq_dict **opened)
{
	struct buffer dict = {};
	bool ok = debug_file_add(debug, &kernel->linker, NULL);

	if (ok && !linker_write(&kernel->linker, debug->file.build_id, &dict, opened)) {
		warnx("%s: its dict cannot be made", debug->path);
		ok = false;
	}
	if (ok)
		ctfa_add(&kernel->archive, name, &dict);
	free(dict.data);
	return ok;
}

static bool add_kernel(struct kernel *kernel, struct debug_file *debug, u32 name)
{
	if (debug->state != DWARF_OPEN) {
		debug_file_explain(debug, debug->state == DWARF_ABSENT ?
				   ": give the vmlinux of the kernel's debug package" : "");
		return false;
	}
	if (!*debug->file.build_id) {
		warnx("%s: it has no build ID, by which ctfq.ko would find the archive",
		      debug->path);
		return false;
	}
	memcpy(kernel->build_id, debug->file.build_id, sizeof(kernel->build_id));
	if (!add_member(kernel, debug, name, &kernel->parent))
		return false;
	kernel_build_read(&kernel->build, &debug->file, kernel->parent);
	return true;
}

static bool add_checked_module(struct kernel *kernel, struct debug_file *debug, u32 name)
{
	struct ctfq_dict *child = NULL;
	bool ok = check_vermagic(&kernel->build, debug) && add_member(kernel, debug, name, &child) &&
		  check_layouts(&kernel->build, child, debug->path);

	ctfq_dict_free(child);
	return ok;
}

/* The other modules are of use without this one. */
static bool add_module(struct kernel *kernel, struct debug_file *debug, u32 name)
{
	if (debug->state == DWARF_OPEN && *debug->file.build_id)
		return add_checked_module(kernel, debug, name);
	if (debug->state == DWARF_OPEN)
		warnx("%s: it has no build ID to check its dict by, so it is left out",
		      debug->path);
	else
		debug_file_explain(debug, ", so it is left out");
	kernel->nr_left_out++;
	return true;
}

static bool add_file(struct kernel *kernel, const char *path, u32 name,
		     bool (*add)(struct kernel *kernel, struct debug_file *debug, u32 name))
{
	struct ctfq_opener why = {};
	struct contents contents;
	struct debug_file debug;
	bool ok;

	if (!output_spares(path))
		return false;
	if (unpack_file(&why, &contents, path)) {
		warnx("%s: %s", path, why.message);
		return false;
	}
	access_note_input(path);
	ok = debug_file_open(&debug, &contents, path) && add(kernel, &debug, name);
	debug_file_close(&debug);
	contents_free(&contents);
	return ok;
}

static bool add_modules(struct kernel *kernel, const struct kernel_options *options,
			const struct module_files *modules)
{
	bool ok;

	/* Children refer to the parent as it was written, just as with --parent. */
	linker_free(&kernel->linker);
	linker_init(&kernel->linker, options->compress);
	kernel->linker.parent_name = CTF_ORACLE_PARENT;
	ok = linker_set_parent(&kernel->linker, kernel->parent, options->kernel_path);
	for (size_t i = 0; ok && i < modules->list.count; i++) {
		/* The pool's texts move as it grows. */
		char path[PATH_MAX];

		snprintf(path, sizeof(path), "%s", name_text(modules->list.at[i].path));
		ok = add_file(kernel, path, modules->list.at[i].name, add_module);
	}
	if (ok && modules->list.count && kernel->nr_left_out == modules->list.count) {
		warnx("no module has DWARF: give the folder of the kernel's debug package");
		return false;
	}
	return ok;
}

static bool is_standard_output(const char *path)
{
	struct stat file, output;

	return !stat(path, &file) && !fstat(STDOUT_FILENO, &output) &&
	       file.st_dev == output.st_dev && file.st_ino == output.st_ino;
}

static bool write_archive(struct kernel *kernel, const char *path)
{
	FILE *report = is_standard_output(path) ? stderr : stdout;
	size_t nr_modules = kernel->archive.members.count - 1;
	struct buffer out = {};
	bool ok;

	ctfa_write(&kernel->archive, kernel->linker.pointer_size, &out);
	ok = out.size <= CTFQ_MAX_INPUT;
	if (!ok)
		warnx("the archive has %zu bytes, and the limit is %u", out.size, CTFQ_MAX_INPUT);
	ok = ok && output_replace(path, &out);
	free(out.data);
	if (!ok)
		return false;

	fprintf(report, "The archive has the kernel and %zu %s", nr_modules,
		nr_modules == 1 ? "module" : "modules");
	if (kernel->nr_left_out)
		fprintf(report, "; %zu left out", kernel->nr_left_out);
	fprintf(report, ".  Install it as\n/lib/firmware/ctfq/vmlinux-%s.ctf\n", kernel->build_id);
	return true;
}

bool kernel_link(const struct kernel_options *options)
{
	struct module_files modules;
	struct kernel kernel = {};
	bool ok;

	linker_init(&kernel.linker, options->compress);
	ok = modules_find(&modules, options->module_paths) &&
	     add_file(&kernel, options->kernel_path, name_of(CTF_ORACLE_PARENT), add_kernel) &&
	     add_modules(&kernel, options, &modules) &&
	     write_archive(&kernel, options->output_path);

	linker_free(&kernel.linker);
	ctfq_dict_free(kernel.parent);
	ctfa_free(&kernel.archive);
	free(kernel.build.core_structs.at);
	free(modules.list.at);
	return ok;
}
