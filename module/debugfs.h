/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The files under debugfs's ctfq/. */
#ifndef CTFQ_DEBUGFS_H
#define CTFQ_DEBUGFS_H

#include "core/catalog.h"

void ctfq_debugfs_init(const struct ctfq_catalog *catalog);
void ctfq_debugfs_exit(void);
/* Returns the dict's directory, for debugfs_remove(). */
struct dentry *ctfq_debugfs_add(const struct ctfq_dict *dict);

#endif /* CTFQ_DEBUGFS_H */
