// SPDX-License-Identifier: GPL-2.0-or-later
/* Who answers: the device, or the same code in this process over a file. */
#include <elf.h>

#include "core/ioctl/dispatch.h"
#include "lib/file/contents.h"
#include "reply.h"
#include "source.h"

#define KERNEL_AS_PARENT "@kernel"

struct ctfq_client client = { .fd = -1 };

static struct input file, parent_file;
static struct ctfq_session session;

static bool exists(const char *path)
{
	return !access(path, F_OK);
}

/* What a newcomer should type when the device does not open. */
static const char *advice(int error)
{
	if (error == EACCES || error == EPERM)
		return "no permission: use sudo, or join the group ctfq after enabling 60-ctfq.rules (see ctfq(1))";
	if (error != ENOENT && error != ENODEV && error != ENXIO)
		return strerror(error);
	if (exists("/sys/module/ctfq"))
		return "the module is loaded but its device is missing: run 'sudo mknod -m 600 /dev/ctfq c $(tr : \" \" </sys/class/misc/ctfq/dev)'";
	if (exists("/sys/kernel/btf/vmlinux"))
		return "the module is not loaded: run 'sudo modprobe ctfq'";
	return "the module is not loaded: run 'sudo modprobe ctfq'. This kernel has no BTF, so if that fails there is no type data: build the kernel with ctfq-kbuild or CONFIG_DEBUG_INFO_BTF";
}

static bool open_device(void)
{
	int err = ctfq_client_open(&client);

	return !err || fail_setup(-err, "%s: %s", CTFQ_DEVICE, advice(-err));
}

static const char *dict_name_of(const char *path)
{
	const char *base = basename(path);

	return pool_string(base, strcspn(base, ".") ?: strlen(base));
}

static int ask_file(void *context, unsigned int command, void *argument)
{
	return ctfq_ioctl(file.catalog, &session, command, argument);
}

static bool open_input(struct input *input, const char *path, struct input_options options)
{
	int err;

	options.name = dict_name_of(path);
	err = input_open(input, path, &options);
	if (!err)
		return true;
	input->catalog = NULL;
	return fail_setup(-err, "%s: %s%s", path, input->message,
			  err == -ENOLINK && !options.parent ? " (name it with --parent)" : "");
}

static bool open_file(const struct source_options *options)
{
	struct input_options how = {
		.array_order = options->array_order,
		.pointer_size = options->pointer_size,
	};

	if (options->parent) {
		if (!open_input(&parent_file, options->parent, how))
			return false;
		session.loaded = parent_file.catalog;
		how.parent = parent_file.catalog->main->parent ?: parent_file.catalog->main;
	}
	how.strtab_path = options->strtab;
	client.call = ask_file;
	return open_input(&file, options->path, how);
}

static bool read_file(struct contents *contents, const char *path)
{
	int err = path ? contents_read(contents, path) : 0;

	return !err || fail_setup(-err, "%s: %s", path, strerror(-err));
}

/* What is loaded is a child of the client's scope, if it has one, and becomes its scope. */
static bool load_bytes(const struct source_options *options, const char *path,
		       struct ctfq_bytes data, struct ctfq_bytes strtab)
{
	struct ctfq_load load;
	int err;

	if (data.size >= SELFMAG && !memcmp(data.data, ELFMAG, SELFMAG))
		return fail_setup(ENOEXEC, "%s: --load takes raw type data: use --file for ELF",
				  path);
	ctfq_load_init(&load, dict_name_of(path), data.data, data.size);
	load.strtab = (uintptr_t)strtab.data;
	load.strtab_len = ctfq_client_length(strtab.size);
	load.parent = client.scope;
	load.array_order = options->array_order;
	load.pointer_size = options->pointer_size;
	err = ctfq_client_load(&client, &load);
	if (err == -EPERM)
		return fail_setup(EPERM, "%s: --load needs CAP_SYS_ADMIN; --file does not", path);
	if (err)
		return fail_setup(-err, "%s: %s", path,
				  load.message[0] ? load.message : strerror(-err));
	client.scope = load.scope;
	return true;
}

static bool load_file(const struct source_options *options, const char *path,
		      const char *strtab_path)
{
	struct contents data = {}, strtab = {};
	bool loaded = read_file(&data, path) && read_file(&strtab, strtab_path) &&
		      load_bytes(options, path, data.bytes, strtab.bytes);

	contents_free(&data);
	contents_free(&strtab);
	return loaded;
}

static bool load_files(const struct source_options *options)
{
	if (options->parent && !strcmp(options->parent, KERNEL_AS_PARENT)) {
		struct ctfq_info info;
		int err = ctfq_client_info(&client, &info);

		if (err)
			return fail_setup(-err, "%s: %s", CTFQ_DEVICE, strerror(-err));
		client.scope = info.kernel;
	} else if (options->parent && !load_file(options, options->parent, NULL)) {
		return false;
	}
	return load_file(options, options->path, options->strtab);
}

bool source_open(const struct source_options *options)
{
	if (options->path && !options->load)
		return open_file(options);
	return open_device() && (!options->load || load_files(options));
}

void source_close(void)
{
	ctfq_client_close(&client);
	if (file.catalog)
		input_close(&file);
	if (parent_file.catalog)
		input_close(&parent_file);
}

bool source_is_kernel(void)
{
	return !client.call && !client.scope;
}

/* With --file, the file that @dict came from; otherwise NULL. */
const struct input *source_input(u32 dict)
{
	const struct ctfq_dict *each;

	if (!file.catalog)
		return NULL;
	ctfq_catalog_for_each(file.catalog, each)
		if (each->id == dict)
			return &file;
	return parent_file.catalog ? &parent_file : &file;
}

/* Whether a query that names no dict searches @dict for its own sake. */
bool source_covers(const struct ctfq_dict_record *dict)
{
	return file.catalog ? source_input(dict->id) == &file : dict->scope == client.scope;
}
