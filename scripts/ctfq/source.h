/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Who answers: the device, or the same code in this process over a file. */
#ifndef CTFQ_SOURCE_H
#define CTFQ_SOURCE_H

#include <ctfq/client.h>

#include "lib/file/input.h"

struct source_options {
	/* NULL for the running kernel. */
	const char *path;
	/* Hand the file to the kernel. */
	bool load;
	const char *parent;
	const char *strtab;
	enum ctfq_array_order array_order;
	u8 pointer_size;
};

extern struct ctfq_client client;

bool source_open(const struct source_options *options);
void source_close(void);
bool source_is_kernel(void);
const struct input *source_input(u32 dict);
bool source_covers(const struct ctfq_dict_record *dict);

#endif /* CTFQ_SOURCE_H */
