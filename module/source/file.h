/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reading what the kernel shows of itself only in sysfs. */
#ifndef CTFQ_FILE_H
#define CTFQ_FILE_H

#include "core/decode/open.h"

int ctfq_file_read(const char *path, struct ctfq_bytes *contents);

#endif /* CTFQ_FILE_H */
