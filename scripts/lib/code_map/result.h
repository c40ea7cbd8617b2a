/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Copying a result, with all that it points to, into one block of memory for the caller. */
#ifndef CTFQ_LIB_CODE_MAP_RESULT_H
#define CTFQ_LIB_CODE_MAP_RESULT_H

#include <ctfq/code_map.h>

#include "lib/base/failure.h"

/* Describes a struct and the pointers in it. */
struct shape;

extern const struct shape site_shape, variable_shape, where_shape, decoded_shape;

/* These return NULL without memory.  @list ends with NULL. */
void *result_copy(const struct shape *shape, const void *item);
void *result_copy_list(const struct shape *shape, const void *list);

#endif /* CTFQ_LIB_CODE_MAP_RESULT_H */
