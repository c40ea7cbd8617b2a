// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * An open file remembers only a dict's ID and a position, and finds the dict
 * again for each read.  So a paused reader holds nothing.
 */
#include <linux/debugfs.h>
#include <linux/seq_file.h>

#include "core/dict/index.h"
#include "core/output/list.h"
#include "core/output/print.h"
#include "debugfs.h"
#include "registry/registry.h"

/* One of a dict's files: a line or paragraph for some entries of a space. */
struct listing {
	const char *name;
	enum ctfq_space space;
	void (*print)(struct ctfq_sink *sink, const struct ctfq_dict *dict, u32 entry);
};

struct reader {
	const struct listing *listing;
	u32 id;
	/* Valid from start to stop. */
	const struct ctfq_dict *dict;
	int cookie;
};

static struct dentry *top, *dicts;

static struct ctfq_sink sink_into(struct seq_file *file)
{
	struct ctfq_sink sink = { .may_sleep = true };

	sink.capacity = seq_get_buf(file, &sink.kernel);
	return sink;
}

/* What did not fit makes seq_file call again, with an empty or a larger buffer. */
static int commit(struct seq_file *file, const struct ctfq_sink *sink)
{
	if (sink->error == -EOVERFLOW) {
		seq_puts(file, "/* too large to print */\n");
		return 0;
	}
	if (!sink->error)
		seq_commit(file, sink->length < sink->capacity ? (int)sink->length : -1);
	return sink->error ?: ctfq_yield();
}

static void print_type(struct ctfq_sink *sink, const struct ctfq_dict *dict, u32 entry)
{
	const struct ctfq_type *type = &dict->types[entry];
	u32 id = dict->first_type + entry;

	if (!ctfq_is_listed(dict, id))
		return;
	ctfq_sink_printf(sink, "%u\t%s\t", id, ctfq_kind_name(type->kind));
	if (ctfq_traits(dict, id) & CTFQ_SIZED)
		ctfq_sink_printf(sink, "%llu\t", (u64)type->size);
	else
		ctfq_sink_puts(sink, "-\t");
	ctfq_print_declaration(sink, dict, id, "", 0);
	ctfq_sink_puts(sink, "\n");
}

/* A struct without a tag appears under its typedef, or inside its holder. */
static void print_layout(struct ctfq_sink *sink, const struct ctfq_dict *dict, u32 entry)
{
	const struct ctfq_type *type = &dict->types[entry];
	u32 id = dict->first_type + entry;
	u32 shown = type->kind == CTFQ_KIND_TYPEDEF ? type->ref : id;
	bool has_tag = *ctfq_type_name(dict, shown);

	type = ctfq_type(dict, shown);
	if (!ctfq_has_members(type) && type->kind != CTFQ_KIND_ENUM)
		return;
	if (shown == id ? has_tag || type->kind == CTFQ_KIND_ENUM : !has_tag) {
		ctfq_print_layout(sink, dict, id);
		ctfq_sink_puts(sink, "\n");
	}
}

static void print_symbol(struct ctfq_sink *sink, const struct ctfq_dict *dict, u32 entry)
{
	const struct ctfq_symbol *symbol = &dict->symbols[entry];

	ctfq_print_declaration(sink, dict, symbol->type, ctfq_string(dict, symbol->name), 0);
	ctfq_sink_puts(sink, ";\n");
}

static void *entry_at(struct reader *reader, loff_t *position)
{
	return *position < ctfq_nr_entries(reader->dict, reader->listing->space) ? position : NULL;
}

static void *listing_start(struct seq_file *file, loff_t *position)
{
	struct reader *reader = file->private;
	struct ctfq_view view = { .kernel = ctfq_registry_lock(&reader->cookie) };
	struct ctfq_scope scope;
	int err = ctfq_scope_by_id(&view, reader->id, &scope);

	reader->dict = scope.dict;
	return err ? ERR_PTR(err) : entry_at(reader, position);
}

static void *listing_next(struct seq_file *file, void *entry, loff_t *position)
{
	++*position;
	return entry_at(file->private, position);
}

static void listing_stop(struct seq_file *file, void *entry)
{
	struct reader *reader = file->private;

	ctfq_registry_unlock(reader->cookie);
}

static int listing_show(struct seq_file *file, void *entry)
{
	struct reader *reader = file->private;
	struct ctfq_sink sink = sink_into(file);

	reader->listing->print(&sink, reader->dict, *(loff_t *)entry);
	return commit(file, &sink);
}

static const struct seq_operations listing_operations = {
	.start = listing_start,
	.next = listing_next,
	.stop = listing_stop,
	.show = listing_show,
};

static const struct listing listings[] = {
	{ "types", CTFQ_TYPES, print_type },
	{ "layouts", CTFQ_TYPES, print_layout },
	{ "symbols", CTFQ_SYMBOLS, print_symbol },
};

static int listing_open(struct inode *inode, struct file *file)
{
	struct reader *reader = __seq_open_private(file, &listing_operations, sizeof(*reader));

	if (!reader)
		return -ENOMEM;
	reader->id = (unsigned long)inode->i_private;
	for (size_t i = 0; i < ARRAY_SIZE(listings); i++)
		if (!strcmp(file_dentry(file)->d_name.name, listings[i].name))
			reader->listing = &listings[i];
	return 0;
}

static const struct file_operations listing_file_operations = {
	.owner = THIS_MODULE,
	.open = listing_open,
	.read = seq_read,
	.llseek = seq_lseek,
	.release = seq_release_private,
};

static void print_summary_line(struct ctfq_sink *sink, const struct ctfq_dict *dict)
{
	ctfq_sink_name(sink, dict->name);
	ctfq_sink_printf(sink, "\t%s\t%s\t", ctfq_source_name(dict->source),
			 ctfq_dialect_name(dict->dialect));
	ctfq_sink_name(sink, dict->parent ? dict->parent->name : "-");
	ctfq_sink_printf(sink, "\t%u\t%u\t%zu\t%s", ctfq_visible_types(dict), dict->nr_symbols,
			 dict->memory, dict->error ? "refused: " : "ok");
	ctfq_sink_puts(sink, dict->refusal ?: "");
	ctfq_sink_puts(sink, "\n");
}

/* In one piece, so that it shows one moment. */
static int summary_show(struct seq_file *file, void *unused)
{
	struct ctfq_sink sink = sink_into(file);
	const struct ctfq_catalog *catalog;
	const struct ctfq_dict *dict;
	int cookie;

	ctfq_sink_puts(&sink, "# name\tsource\tdialect\tparent\ttypes\tsymbols\tmemory\tstatus\n");
	catalog = ctfq_registry_lock(&cookie);
	ctfq_catalog_for_each(catalog, dict)
		print_summary_line(&sink, dict);
	ctfq_registry_unlock(cookie);
	return commit(file, &sink);
}
DEFINE_SHOW_ATTRIBUTE(summary);

/* A dict that is named after a source file, or was refused, has no directory. */
static bool has_directory(const struct ctfq_dict *dict)
{
	return dicts && !dict->error && !strchr(dict->name, '/');
}

/*
 * "Unsafe" files are those whose removal does not wait for a read in progress,
 * which could be stuck on the reader's buffer.  These use nothing that goes.
 */
void ctfq_debugfs_add(const struct ctfq_dict *dict)
{
	struct dentry *directory;

	if (!has_directory(dict))
		return;
	directory = debugfs_create_dir(dict->name, dicts);
	for (size_t i = 0; i < ARRAY_SIZE(listings); i++)
		debugfs_create_file_unsafe(listings[i].name, 0444, directory,
					   (void *)(unsigned long)dict->id,
					   &listing_file_operations);
}

void ctfq_debugfs_remove(const struct ctfq_dict *dict)
{
	if (has_directory(dict))
		debugfs_lookup_and_remove(dict->name, dicts);
}

void ctfq_debugfs_init(void)
{
	const struct ctfq_catalog *catalog;
	const struct ctfq_dict *dict;
	int cookie;

	top = debugfs_create_dir("ctfq", NULL);
	dicts = debugfs_create_dir("dicts", top);
	debugfs_create_file("summary", 0444, top, NULL, &summary_fops);
	catalog = ctfq_registry_lock(&cookie);
	ctfq_catalog_for_each(catalog, dict)
		ctfq_debugfs_add(dict);
	ctfq_registry_unlock(cookie);
}

void ctfq_debugfs_exit(void)
{
	debugfs_remove(top);
}
