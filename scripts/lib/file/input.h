/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A file of type data: raw, or in the sections of an ELF file. */
#ifndef CTFQ_INPUT_H
#define CTFQ_INPUT_H

#include "core/decode/container.h"

/* What the user says about a file; 0 or NULL leaves it to the file. */
struct input_options {
	/* The name of a lone dict. */
	const char *name;
	const char *strtab_path;
	const struct ctfq_dict *parent;
	enum ctfq_array_order array_order;
	u8 pointer_size;
};

struct input_symbol {
	const char *name;
	/* STT_* and STB_* */
	u8 type;
	u8 binding;
	bool defined;
};

struct input {
	struct ctfq_catalog *catalog;
	/* For an ELF file: EM_*, and its symbols.  Otherwise 0. */
	u16 machine;
	struct input_symbol *symbols;
	size_t nr_symbols;
	/* The string table that their names are in. */
	char *symbol_names;
	/* After a failure: the cause, without the path. */
	char message[256];
};

/* Returns 0, or a negative errno with nothing left to close. */
int input_open(struct input *input, const char *path, const struct input_options *options);
void input_close(struct input *input);

#endif /* CTFQ_INPUT_H */
