// SPDX-License-Identifier: GPL-2.0-or-later
/* Choosing among CTF in the image, CTF in the firmware path and BTF; and a module's child. */
#define pr_fmt(format) KBUILD_MODNAME ": " format

#include <linux/firmware.h>

#include "build_id.h"
#include "core/decode/container.h"
#include "file.h"
#include "layout_check.h"
#include "source.h"

#define EMBEDDED_NAME	"ctfq/vmlinux.ctf"
#define ARCHIVE_NAME	"ctfq/vmlinux.ctfa"
#define BTF_DIRECTORY	"/sys/kernel/btf/"

static char *source = "auto";
module_param(source, charp, 0444);
MODULE_PARM_DESC(source, "Type data to use: auto, image, firmware or btf");

static bool force;
module_param(force, bool, 0444);
MODULE_PARM_DESC(force,
		 "Accept " EMBEDDED_NAME " or .ctfa from the firmware path without a build ID");

static char *array_order = "unknown";
module_param(array_order, charp, 0444);
MODULE_PARM_DESC(array_order, "In CTF not from ctfq-link: unknown, c, or reversed (gcc before 14)");

/* These are set once, before any module is imported. */
static const struct ctfq_dict *kernel_dict;
static enum ctfq_array_order chosen_order;
/* Kept while it is an archive with the modules' dicts in it. */
static const struct firmware *archive;

static void prepare(struct ctfq_opener *opener, const char *name, enum ctfq_source from)
{
	*opener = (struct ctfq_opener){
		.options = {
			.name = name,
			.source = from,
			.array_order = chosen_order,
			.pointer_size = sizeof(void *),
			.byte_order = IS_ENABLED(CONFIG_CPU_BIG_ENDIAN) ? CTFQ_ENDIAN_BIG :
									  CTFQ_ENDIAN_LITTLE,
			.kernel_only = true,
		},
		.quota = CTFQ_MAX_FILE_MEMORY,
	};
}

static struct ctfq_bytes bytes_of(const struct firmware *firmware)
{
	return (struct ctfq_bytes){ firmware->data, firmware->size };
}

/* Data that is there but bad is an error, not a reason to try the next source. */
static int open_kernel(struct ctfq_bytes data, enum ctfq_source from, const char *path,
		       struct ctfq_catalog **catalog)
{
	struct ctfq_opener opener;
	int err;

	prepare(&opener, "vmlinux", from);
	err = ctfq_container_open(&opener, data, catalog) ?: ctfq_layout_check(&opener, *catalog);
	if (err) {
		pr_err("cannot use %s (%s): %s\n", path, ctfq_source_name(from), opener.message);
		ctfq_catalog_free(*catalog);
	}
	return err;
}

static int unreadable(const char *path, int err)
{
	if (err != -ENOENT)
		pr_err("cannot read %s: %pe\n", path, ERR_PTR(err));
	return err;
}

/* Returns -ENOENT unless @name is there, and in the place that @from says. */
static int open_firmware(const char *name, enum ctfq_source from, struct ctfq_catalog **catalog)
{
	const struct firmware *firmware;
	int err = request_firmware_direct(&firmware, name, NULL);

	/* A file that cannot be read was not in the image. */
	if (!IS_REACHABLE(CONFIG_FW_LOADER) || (err && err != -ENOMEM && from == CTFQ_SOURCE_IMAGE))
		return -ENOENT;
	if (err)
		return unreadable(name, err);
	/* The loader keeps private data only for a file that it has read. */
	if (!firmware->priv != (from == CTFQ_SOURCE_IMAGE))
		err = -ENOENT;
	else
		err = open_kernel(bytes_of(firmware), from, name, catalog);

	if (!err && ctfq_container_has_modules(bytes_of(firmware), *catalog))
		archive = firmware;
	else
		release_firmware(firmware);
	return err;
}

static int open_image(struct ctfq_catalog **catalog)
{
	return open_firmware(EMBEDDED_NAME, CTFQ_SOURCE_IMAGE, catalog);
}

/* The build ID is in the name, so that it cannot be parted from the dict. */
static int open_firmware_path(struct ctfq_catalog **catalog)
{
	char id[CTFQ_BUILD_ID_SIZE], name[sizeof(EMBEDDED_NAME) + sizeof(id)];
	int err = ctfq_build_id(id);

	if (!err) {
		snprintf(name, sizeof(name), "ctfq/vmlinux-%s.ctf", id);
		err = open_firmware(name, CTFQ_SOURCE_FIRMWARE, catalog);
	} else if (err != -ENOMEM) {
		err = -ENOENT;
	}
	if (err == -ENOENT && force)
		err = open_firmware(EMBEDDED_NAME, CTFQ_SOURCE_FIRMWARE, catalog);
	if (err == -ENOENT && force)
		err = open_firmware(ARCHIVE_NAME, CTFQ_SOURCE_FIRMWARE, catalog);
	return err;
}

static int open_btf(struct ctfq_catalog **catalog)
{
	struct ctfq_bytes btf;
	int err = ctfq_file_read(BTF_DIRECTORY "vmlinux", &btf);

	if (err)
		return unreadable(BTF_DIRECTORY "vmlinux", err);
	err = open_kernel(btf, CTFQ_SOURCE_BTF, BTF_DIRECTORY "vmlinux", catalog);
	ctfq_memory_free(btf.data);
	return err;
}

static void explain_no_data(void)
{
	char id[CTFQ_BUILD_ID_SIZE] = "BUILD_ID";

	ctfq_build_id(id);
	pr_err("no type data (source=%s): build the kernel with ctfq-kbuild or CONFIG_DEBUG_INFO_BTF, or put its CTF in the firmware path as ctfq/vmlinux-%s.ctf\n",
	       source, id);
}

static int (*const openers[])(struct ctfq_catalog **catalog) = {
	[CTFQ_SOURCE_IMAGE] = open_image,
	[CTFQ_SOURCE_FIRMWARE] = open_firmware_path,
	[CTFQ_SOURCE_BTF] = open_btf,
};

int ctfq_source_open(struct ctfq_catalog **catalog)
{
	static const char *const sources[] = { "auto", "image", "firmware", "btf" };
	static const char *const orders[] = { "unknown", "c", "reversed" };
	int wanted = match_string(sources, ARRAY_SIZE(sources), source);
	int order = match_string(orders, ARRAY_SIZE(orders), array_order);
	int err = -ENOENT;

	if (wanted < 0 || order < 0) {
		pr_err("%s\n", wanted < 0 ? "source is one of auto, image, firmware and btf" :
					    "array_order is one of unknown, c and reversed");
		return -EINVAL;
	}
	chosen_order = order;
	for (int from = CTFQ_SOURCE_IMAGE; from <= CTFQ_SOURCE_BTF && err == -ENOENT; from++)
		if (!wanted || wanted == from)
			err = openers[from](catalog);

	/* insmod would report ENOENT as an unknown symbol. */
	if (err == -ENOENT) {
		explain_no_data();
		return -ENODATA;
	}
	if (!err)
		kernel_dict = (*catalog)->main;
	return err;
}

void ctfq_source_close(void)
{
	release_firmware(archive);
}

/* ctfq-kbuild marks the child with two symbols. */
static int find_embedded(struct ctfq_opener *opener, struct module *module, struct ctfq_bytes *data)
{
	unsigned long start = 0, end = 0;
#ifdef CONFIG_KALLSYMS
	const struct mod_kallsyms *table;

	/* The table is swapped for a smaller one when the module's init ends. */
	rcu_read_lock();
	table = rcu_dereference(module->kallsyms);
	for (unsigned int i = 0; i < table->num_symtab; i++) {
		const char *name = table->strtab + table->symtab[i].st_name;

		if (!strcmp(name, "__ctfq_start"))
			start = table->symtab[i].st_value;
		else if (!strcmp(name, "__ctfq_end"))
			end = table->symtab[i].st_value;
	}
	rcu_read_unlock();
#endif
	if (!start && !end)
		return ctfq_open_error(opener, -ENODATA,
				       "no CTF: build the module with ctfq-kbuild");
	if (!ctfq_module_holds(module, start, end))
		return ctfq_open_error(opener, -EBADMSG, "its CTF lies outside its read-only data");
	*data = (struct ctfq_bytes){ (const u8 *)start, end - start };
	return 0;
}

static int open_embedded(struct ctfq_opener *opener, struct module *module, struct ctfq_dict **dict)
{
	struct ctfq_bytes data;

	opener->options.source = CTFQ_SOURCE_MODULE;
	opener->options.require_label = true;
	return find_embedded(opener, module, &data) ?: ctfq_dict_open(opener, &data, dict);
}

static int open_split_btf(struct ctfq_opener *opener, struct module *module,
			  struct ctfq_dict **dict)
{
	char path[sizeof(BTF_DIRECTORY) + MODULE_NAME_LEN];
	struct ctfq_bytes btf, rest;
	int err;

	snprintf(path, sizeof(path), BTF_DIRECTORY "%s", module->name);
	err = ctfq_file_read(path, &btf);
	if (err == -ENOENT)
		return ctfq_open_error(opener, -ENODATA, "no BTF: the module was built without it");
	if (err)
		return ctfq_open_error(opener, err, "cannot read %s: %pe", path, ERR_PTR(err));
	rest = btf;
	err = ctfq_dict_open(opener, &rest, dict);
	ctfq_memory_free(btf.data);
	return err;
}

/* Returns the module's dict, or one that says why it has none, or NULL without memory. */
struct ctfq_dict *ctfq_source_open_module(struct module *module)
{
	struct ctfq_opener opener;
	struct ctfq_dict *dict;
	int err;

	prepare(&opener, module->name, kernel_dict->source);
	opener.options.parent = kernel_dict->parent ?: kernel_dict;
	if (kernel_dict->source == CTFQ_SOURCE_BTF)
		err = open_split_btf(&opener, module, &dict);
	/* An out-of-tree module is not the one of its name that the archive describes. */
	else if (archive && !test_bit(TAINT_OOT_MODULE, &module->taints))
		err = ctfq_archive_open_member(&opener, bytes_of(archive), &dict);
	else
		err = open_embedded(&opener, module, &dict);
	if (!err)
		return dict;
	return ctfq_dict_refused(module->name, opener.options.source, err,
				 opener.message[0] ? opener.message : "the import was interrupted");
}
