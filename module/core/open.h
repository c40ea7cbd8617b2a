/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turning bytes into a dict. */
#ifndef CTFQ_OPEN_H
#define CTFQ_OPEN_H

#include "dict.h"

struct ctfq_bytes {
	const u8 *data;
	size_t size;
};

/* An ELF symbol table, reduced to what CTF's unindexed sections follow. */
struct ctfq_symtab {
	struct ctfq_bytes strings;
	/* Offsets into @strings, in the table's order. */
	const u32 *objects;
	const u32 *functions;
	u32 nr_objects;
	u32 nr_functions;
};

enum ctfq_byte_order {
	CTFQ_ENDIAN_AS_STORED,
	CTFQ_ENDIAN_LITTLE,
	CTFQ_ENDIAN_BIG,
};

struct ctfq_options {
	const char *name;
	const struct ctfq_dict *parent;
	struct ctfq_symtab symtab;
	struct ctfq_symtab dynsym;
	enum ctfq_source source;
	enum ctfq_array_order array_order;
	/* The target's: a cross linker stores CTF in its host's order. */
	enum ctfq_byte_order byte_order;
	u8 pointer_size;
	/* If long does not tell either: libctf writes its own host's in an archive. */
	u8 fallback_pointer_size;
	/* A dict that is no child does without @parent. */
	bool parent_if_child;
	/* Refuse a CTF dict unless it names @parent by a label. */
	bool require_label;
	/* Of an archive in Oracle's layout, leave out the modules. */
	bool kernel_only;
	/* Charge the caller's memory cgroup. */
	bool account;
};

/* One attempt to open something.  Only the first two fields are for the caller to set. */
struct ctfq_opener {
	struct ctfq_options options;
	/* Bytes that may still be allocated.  Freeing gives none back. */
	size_t quota;
	/* After a failure, what went wrong and where. */
	char message[CTFQ_MESSAGE_SIZE];
	/* The dict being built. */
	struct ctfq_dict *dict;
};

void ctfq_set_first_id(u32 id);
int ctfq_new_id(u32 *id);
int ctfq_dict_open(struct ctfq_opener *opener, struct ctfq_bytes *input, struct ctfq_dict **dict);
int ctfq_dict_rename(struct ctfq_opener *opener, struct ctfq_dict *dict, const char *name);
struct ctfq_dict *ctfq_dict_refused(const char *name, enum ctfq_source source, int error,
				    const char *message);

__printf(3, 4) int ctfq_open_error(struct ctfq_opener *opener, int error, const char *format, ...);
int ctfq_open_alloc(struct ctfq_opener *opener, u64 size, void *result);

#endif /* CTFQ_OPEN_H */
