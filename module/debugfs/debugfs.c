// SPDX-License-Identifier: GPL-2.0-or-later
/* The directories under debugfs's ctfq/, and the summary. */
#include <linux/module.h>

#include "debugfs.h"
#include "listings.h"
#include "query_file.h"
#include "registry/registry.h"
#include "seq_sink.h"

static struct dentry *top, *dicts;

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
	struct ctfq_sink sink = ctfq_seq_sink(file);
	const struct ctfq_catalog *catalog;
	const struct ctfq_dict *dict;
	int cookie;

	ctfq_sink_puts(&sink, "# name\tsource\tdialect\tparent\ttypes\tsymbols\tmemory\tstatus\n");
	catalog = ctfq_registry_lock(&cookie);
	ctfq_catalog_for_each(catalog, dict)
		print_summary_line(&sink, dict);
	ctfq_registry_unlock(cookie);
	return ctfq_seq_commit(file, &sink);
}
DEFINE_SHOW_ATTRIBUTE(summary);

/* A dict that is named after a source file, or was refused, has no directory. */
static bool has_directory(const struct ctfq_dict *dict)
{
	return dicts && !dict->error && !strchr(dict->name, '/');
}

void ctfq_debugfs_add(const struct ctfq_dict *dict)
{
	if (has_directory(dict))
		ctfq_listings_create(debugfs_create_dir(dict->name, dicts), dict->id);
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
	debugfs_create_file("query", 0600, top, NULL, &ctfq_query_file_operations);
	catalog = ctfq_registry_lock(&cookie);
	ctfq_catalog_for_each(catalog, dict)
		ctfq_debugfs_add(dict);
	ctfq_registry_unlock(cookie);
}

void ctfq_debugfs_exit(void)
{
	debugfs_remove(top);
}
