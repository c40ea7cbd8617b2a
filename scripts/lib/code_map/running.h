/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The running kernel: which build it is, and where it and its modules were loaded. */
#ifndef CTFQ_LIB_CODE_MAP_RUNNING_H
#define CTFQ_LIB_CODE_MAP_RUNNING_H

#include "records.h"

/* Whether the kernel that @map describes is running, but with another build of module @object. */
bool running_has_other_build(struct ctfq_map *map, const struct object *object);
/*
 * Finds the object (vmlinux or a module) that holds the running kernel's *@address, and converts
 * that to the address at which the object was linked.
 */
bool running_locate(struct ctfq_map *map, u64 *address, struct object *object);

#endif /* CTFQ_LIB_CODE_MAP_RUNNING_H */
