/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The files under debugfs's ctfq/. */
#ifndef CTFQ_DEBUGFS_H
#define CTFQ_DEBUGFS_H

/* Exit may be called without init. */
void ctfq_debugfs_init(void);
void ctfq_debugfs_exit(void);

#endif /* CTFQ_DEBUGFS_H */
