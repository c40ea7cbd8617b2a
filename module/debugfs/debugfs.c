// SPDX-License-Identifier: GPL-2.0-or-later
/* debugfs's ctfq/, and the summary in it. */
#include <linux/module.h>

#include "debugfs.h"
#include "directories.h"
#include "query_file.h"
#include "registry/registry.h"
#include "seq_sink.h"

static struct dentry *top;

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

void ctfq_debugfs_init(void)
{
	top = debugfs_create_dir("ctfq", NULL);
	debugfs_create_file("summary", 0444, top, NULL, &summary_fops);
	debugfs_create_file("query", 0600, top, NULL, &ctfq_query_file_operations);
	ctfq_debugfs_dicts_start(debugfs_create_dir("dicts", top));
}

void ctfq_debugfs_exit(void)
{
	ctfq_debugfs_dicts_stop();
	debugfs_remove(top);
}
