// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Exports the types of the kernel or of --file as CTF.  An archive is laid out as DTrace needs: the
 * kernel's types in shared_ctf, an empty child vmlinux, and a dict for every module.
 */
#include "build_id.h"
#include "check.h"
#include "ctf.h"
#include "ctfq/base/options.h"
#include "ctfq/query/find.h"
#include "ctfq/query/source.h"
#include "ctfq/query/type.h"
#include "link/write/archive.h"
#include "link/write/numbering.h"
#include "link/write/writer.h"
#include "losses.h"
#include "merger.h"
#include "modules.h"

struct export {
	struct merger merger;
	/* The build ID of the dict that the merger holds, or NULL. */
	const char *build_id;
	char label[LABEL_SIZE];
	/*
	 * The ID in the parent dict of each merged type, or 0.  NULL until the parent is written.
	 */
	u32 *parent_ids;
	/* The parent, as a reader will open it. */
	struct ctfq_dict *parent;
	struct ctfa archive;
	/* The names that the archive's members have taken. */
	struct map members;
	/* An installed archive stays in memory, and few of the modules will ever be loaded. */
	bool compress;
};

static bool write_merged(struct export *export, struct buffer *out)
{
	const struct merger *merger = &export->merger;
	struct writer_options options = {
		.parent_label = export->parent_ids ? export->label : NULL,
		.parent_name = CTF_ORACLE_PARENT,
		.parent_ids = export->parent_ids,
		.label = export->label,
		.build_id = export->build_id,
		.origins = &merger->origins,
		.btf_notes = &merger->btf_notes,
		.long_node = merger->long_node,
		.big_endian = merger->big_endian,
		.compress = export->compress,
	};

	if (!write_dict(out, &merger->known, &merger->symbols, &options))
		return fail_setup(EOVERFLOW, "the types pass a limit of CTF");
	return check_opens(out->data, out->size, &export->parent);
}

/*
 * Prepares the merger for modules.  The parent was written without the types that no named type
 * or symbol uses, so a module that needs one of those gets its own copy.
 */
static void start_children(struct export *export)
{
	struct merger *merger = &export->merger;
	size_t count = merger->known.graph.nodes.count;
	struct numbering numbering;

	numbering_init(&numbering, &merger->known, &merger->symbols, merger->long_node);
	export->parent_ids = zeroed_array(count, sizeof(*export->parent_ids));
	for (u32 id = 1; id < count; id++)
		export->parent_ids[id] = numbering_id(&numbering, id);
	numbering_free(&numbering);
	merger_inherit(merger, export->parent_ids);
}

/*
 * The build ID is read before the types.  If the module is replaced in between, reading the
 * types fails, so the ID is never that of another build.
 */
static bool read_module(struct export *export, const struct libctfq_dict *module)
{
	export->build_id = build_id_of_module(module);
	return merger_read_module(&export->merger, module);
}

static bool write_one(struct export *export, const struct libctfq_dict *module, struct buffer *out)
{
	if (!write_merged(export, out))
		return false;
	if (!module)
		return true;
	/* Discard the parent, which was written only to compute the label that the child cites. */
	out->size = 0;
	losses_forget();
	start_children(export);
	return read_module(export, module) && write_merged(export, out);
}

static bool has_member(const struct export *export, const char *name)
{
	return map_get(&export->members, name_of(name));
}

static bool add_bytes(struct export *export, const char *name, const struct buffer *dict)
{
	if (has_member(export, name))
		return fail_setup(EEXIST, "an archive cannot have two dicts named %s", name);
	map_set(&export->members, name_of(name), true);
	ctfa_add(&export->archive, name_of(name), dict);
	return true;
}

static bool add_member(struct export *export, const char *name)
{
	struct buffer dict = {};
	bool ok = write_merged(export, &dict) && add_bytes(export, name, &dict);

	free(dict.data);
	return ok;
}

/* Adds a member in which every name is the kernel's. */
static bool add_empty_child(struct export *export, const char *name)
{
	merger_start_module(&export->merger);
	return add_member(export, name);
}

/*
 * Adds an empty member that has no parent.  In a child, libctf would answer for the module's
 * struct or variable with the kernel's of the same name.
 */
static bool add_typeless_module(struct export *export, const char *name, enum loss loss)
{
	struct merger nothing = {};
	struct writer_options options = {
		.origins = &nothing.origins,
		.btf_notes = &nothing.btf_notes,
		.big_endian = export->merger.big_endian,
	};
	struct buffer dict = {};
	bool ok;

	loss_add(loss, name_of(name), 0);
	known_init(&nothing.known);
	ok = write_dict(&dict, &nothing.known, &nothing.symbols, &options) &&
	     add_bytes(export, name, &dict);
	merger_free(&nothing);
	free(dict.data);
	return ok;
}

static bool add_module(struct export *export, const struct libctfq_dict *module)
{
	/* The source may be an export, with a member from add_typeless_module(). */
	if (module->error || (!module->parent && !module->nr_types && !module->nr_symbols))
		return add_typeless_module(export, module->name, LOSS_MODULE);
	return read_module(export, module) && add_member(export, module->name);
}

static bool add_as_typeless(struct export *export, const struct arguments *names, enum loss loss)
{
	for (int i = 0; i < names->count; i++)
		if (!has_member(export, names->words[i]) &&
		    !add_typeless_module(export, names->words[i], loss))
			return false;
	return true;
}

static bool add_built_in_modules(struct export *export)
{
	struct arguments names;
	bool ok = list_installed_modules("modules.builtin", &names);

	export->build_id = NULL;
	for (int i = 0; ok && i < names.count; i++)
		ok = has_member(export, names.words[i]) || add_empty_child(export, names.words[i]);
	return ok;
}

/* The source must be an installed release, whose first dict has the types @kernel_types. */
static bool add_modules_of_release(struct export *export, struct libctfq_entry **kernel_types)
{
	struct libctfq_dict **dicts = all_dicts();

	if (failed())
		return false;
	merger_change_handles(&export->merger, kernel_types, types_of(dicts[0]->id));
	libctfq_for_each(dicts, module)
		if (!module->error && !has_member(export, module->name) && !add_module(export, module))
			return false;
	return true;
}

/* The running kernel has no types for these, so the installed release is the source meanwhile. */
static bool add_unloaded_modules(struct export *export, const struct libctfq_dict *kernel)
{
	struct ctfq *running = source, *release = open_installed_release(kernel);
	struct libctfq_entry **kernel_types;
	bool ok;

	if (!release)
		return true;
	kernel_types = types_of(kernel->id);
	source = release;
	export->compress = true;
	ok = add_modules_of_release(export, kernel_types);
	source = running;
	ctfq__close(release);
	return ok;
}

/* DTrace crashes on a module that the archive lacks, and an installed one outlasts a modprobe. */
static bool add_other_modules(struct export *export, const struct libctfq_dict *kernel)
{
	struct arguments names;

	/* Without ctfq.ko, a loaded module that has no BTF is not among the dicts. */
	if (!list_loaded_modules(&names) || !add_as_typeless(export, &names, LOSS_MODULE))
		return false;
	if (!option_given(OPTION_INSTALL))
		return true;
	return add_built_in_modules(export) && add_unloaded_modules(export, kernel) &&
	       list_installed_modules("modules.dep", &names) &&
	       add_as_typeless(export, &names, LOSS_UNLOADED);
}

static bool write_archive(struct export *export, const struct family *family, struct buffer *out)
{
	if (!add_member(export, CTF_ORACLE_PARENT))
		return false;
	start_children(export);
	if (!add_empty_child(export, CTF_ORACLE_KERNEL))
		return false;
	libctfq_for_each(family->modules, module)
		if (!add_module(export, module))
			return false;
	if (source_is_kernel() && !add_other_modules(export, family->base[0]))
		return false;

	ctfa_write(&export->archive, export->merger.pointer_size, out);
	return out->size <= CTFQ_MAX_INPUT ||
	       fail_setup(EOVERFLOW, "the archive has %zu bytes, and the limit is %u", out->size,
			  CTFQ_MAX_INPUT);
}

bool export_ctf(const char *name, struct buffer *out)
{
	struct export export = {};
	struct family family;
	bool ok = name ? family_of_name(&family, name) : family_of_all(&family);

	if (!ok)
		return false;
	export.build_id = build_id_of_base(family.base[0]);
	ok = merger_read_base(&export.merger, &family);
	if (ok && name)
		ok = write_one(&export, family.modules[0], out);
	else if (ok)
		ok = write_archive(&export, &family, out);

	merger_free(&export.merger);
	free(export.parent_ids);
	ctfq_dict_free(export.parent);
	ctfa_free(&export.archive);
	map_free(&export.members);
	return ok;
}
