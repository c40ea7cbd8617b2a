/* SPDX-License-Identifier: GPL-2.0-or-later */
/* debugfs's query file. */
#ifndef CTFQ_QUERY_FILE_H
#define CTFQ_QUERY_FILE_H

#include <linux/fs.h>

extern const struct file_operations ctfq_query_file_operations;

#endif /* CTFQ_QUERY_FILE_H */
