/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A directory in debugfs's ctfq/dicts/ for each dict. */
#ifndef CTFQ_DIRECTORIES_H
#define CTFQ_DIRECTORIES_H

#include <linux/debugfs.h>

#include "core/dict/dict.h"

/* Add and remove may come before start.  Only stop, which comes last, waits for readers. */
void ctfq_debugfs_dicts_start(struct dentry *parent);
void ctfq_debugfs_add(const struct ctfq_dict *dict);
void ctfq_debugfs_remove(const struct ctfq_dict *dict);
void ctfq_debugfs_dicts_stop(void);

#endif /* CTFQ_DIRECTORIES_H */
