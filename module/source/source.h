/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where the kernel's and the modules' type data comes from. */
#ifndef CTFQ_SOURCE_H
#define CTFQ_SOURCE_H

#include <linux/module.h>

#include "core/dict/catalog.h"

int ctfq_source_open(struct ctfq_catalog **catalog);
void ctfq_source_close(void);
struct ctfq_dict *ctfq_source_open_module(struct module *module);

#endif /* CTFQ_SOURCE_H */
