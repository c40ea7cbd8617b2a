/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The right answer for a member path such as a.b->c in a kernel and its modules, by libbpf alone.
 */
#ifndef SCALE_TRUTH_H
#define SCALE_TRUTH_H

#include <bpf/btf.h>

#define MAX_STEPS 24

struct type {
	const struct btf *btf;
	__u32 id;
};

/* "struct TAG", then each member; a pointer between two of them is followed. */
struct path {
	const char *tag;
	const char *members[MAX_STEPS];
	bool after_pointer[MAX_STEPS];
	int nr_steps;
};

struct verdict {
	enum { ANSWERED, AMBIGUOUS, FAILED } outcome;
	int nr_hops;
	/* The bit offset of each pointer that is followed, and then of the last member. */
	__u64 bit_offsets[MAX_STEPS + 1];
	__u32 bit_size;
	__s64 size;
	__u32 kind;
	bool is_signed;
	/* Whether some candidates take another module's struct for a forward, and some do not. */
	bool some_guess;
	bool some_know;
};

/* Indexes the definitions in @btfs.  The first is the kernel's; the others are split from it. */
void truth_index(struct btf *const *btfs, size_t count);
/*
 * Moves @type past typedefs and qualifiers, and returns its record.  If it is one of the kernel's
 * structs or unions, @type->btf becomes the kernel's BTF.
 */
const struct btf_type *resolved(struct type *type);
/* Replaces a forward by the first of its definitions.  Returns false if it has none. */
bool first_definition(struct type *forward);
struct verdict truth_of(const struct path *path);

#endif /* SCALE_TRUTH_H */
