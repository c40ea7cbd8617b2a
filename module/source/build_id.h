/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The build IDs of the running kernel and of its modules. */
#ifndef CTFQ_BUILD_ID_H
#define CTFQ_BUILD_ID_H

#include <linux/module.h>

#include "core/decode/open.h"

#define CTFQ_BUILD_ID_SIZE (2 * BUILD_ID_SIZE_MAX + 1)

int ctfq_build_id(struct ctfq_opener *opener, char hex[CTFQ_BUILD_ID_SIZE]);
int ctfq_build_id_check(struct ctfq_opener *opener, const struct ctfq_dict *dict);
bool ctfq_module_has_build_id(const struct module *module, const char *hex);

#endif /* CTFQ_BUILD_ID_H */
