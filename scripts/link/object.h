/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Giving the linker the types of one file. */
#ifndef CTFQ_LINK_OBJECT_H
#define CTFQ_LINK_OBJECT_H

#include "lib/file/input.h"
#include "linker.h"

struct object_options {
	enum ctfq_array_order array_order;
};

/* Returns false after saying why it cannot. */
bool object_add(struct linker *linker, const char *path, const struct object_options *options);

#endif /* CTFQ_LINK_OBJECT_H */
