// SPDX-License-Identifier: GPL-2.0-or-later
/* Who answers: the device, or the same code in this process over a file. */
#include "core/ioctl/dispatch.h"
#include "lib/file/upload.h"
#include "reply.h"
#include "source.h"

struct ctfq_client client = { .fd = -1 };

static struct input file;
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

static int ask_file(void *context, unsigned int command, void *argument)
{
	return ctfq_ioctl(file.catalog, &session, command, argument);
}

static bool fail_file(int err, const char *path, const char *message,
		      const struct input_options *how)
{
	return fail_setup(-err, "%s: %s%s", path, *message ? message : strerror(-err),
			  err == -ENOLINK && !how->parent_path ? " (name it with --parent)" : "");
}

static bool load_steps(struct upload *upload, const struct input_options *how)
{
	for (unsigned int i = 0; i < upload->nr_steps; i++) {
		struct upload_step *step = &upload->steps[i];
		int err;

		step->load.parent = client.scope;
		err = ctfq_client_load(&client, &step->load);
		if (err == -EPERM)
			return fail_setup(EPERM, "%s: --load needs CAP_SYS_ADMIN; --file does not",
					  step->path);
		if (err)
			return fail_file(err, step->path, step->load.message, how);
		client.scope = step->load.scope;
	}
	return true;
}

static bool load_file(const char *path, const struct input_options *how)
{
	struct ctfq_info info;
	struct upload upload;
	bool loaded;
	int err = ctfq_client_info(&client, &info);

	if (err)
		return fail_setup(-err, "%s: %s", CTFQ_DEVICE, strerror(-err));
	err = upload_prepare(&upload, path, how, info.source);
	if (err)
		return fail_file(err, upload.culprit, upload.message, how);
	client.scope = upload.on_kernel ? info.kernel : 0;
	loaded = load_steps(&upload, how);
	upload_free(&upload);
	return loaded;
}

static bool open_file(const char *path, const struct input_options *how)
{
	int err = input_open(&file, path, how);

	if (err && file.try_upload && !ctfq_client_open(&client))
		return load_file(path, how);
	if (err)
		return fail_file(err, file.culprit, file.message, how);
	session.loaded = file.parent ? file.parent->catalog : NULL;
	client.call = ask_file;
	return true;
}

bool source_open(const struct source_options *options)
{
	char name[NAME_MAX + 1];
	struct input_options how = {
		.strtab_path = options->strtab,
		.parent_path = options->parent,
		.infer_parent = true,
		.array_order = options->array_order,
		.pointer_size = options->pointer_size,
	};

	if (!options->path)
		return open_device();
	how.name = input_dict_name(options->path, name);
	if (options->load)
		return open_device() && load_file(options->path, &how);
	return open_file(options->path, &how);
}

void source_close(void)
{
	ctfq_client_close(&client);
	if (file.catalog)
		input_close(&file);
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
	return file.parent ?: &file;
}

/* Whether a query that names no dict searches @dict for its own sake. */
bool source_covers(const struct ctfq_dict_record *dict)
{
	return file.catalog ? source_input(dict->id) == &file : dict->scope == client.scope;
}
