/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The files under debugfs's ctfq/. */
#ifndef CTFQ_DEBUGFS_H
#define CTFQ_DEBUGFS_H

#include "core/dict/catalog.h"

/* The caller lets one of these in at a time.  Before the first, add and remove do nothing. */
void ctfq_debugfs_init(void);
void ctfq_debugfs_add(const struct ctfq_dict *dict);
void ctfq_debugfs_remove(const struct ctfq_dict *dict);
void ctfq_debugfs_exit(void);

#endif /* CTFQ_DEBUGFS_H */
