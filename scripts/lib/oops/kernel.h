/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The types and the code map of the kernel that printed an oops (a report).  The code map is a file
 * that says where a kernel's functions, lines and variables are.
 */
#ifndef CTFQ_LIB_OOPS_KERNEL_H
#define CTFQ_LIB_OOPS_KERNEL_H

#include <ctfq/code_map.h>

#include "lib/base/failure.h"
#include "line.h"

struct report_kernel {
	const struct libctfq_decode_opts *opts;
	/* The kernel that @map or @failure is for.  A string is empty if the report lacks it. */
	char release[LINE_WORD_SIZE];
	char build_number[LINE_WORD_SIZE];
	char build_id[LINE_WORD_SIZE];
	/* One of these is set, once a map has been sought. */
	struct ctfq_map *map;
	struct libctfq_failure *failure;
	/* NULL until report_kernel_types() opens them. */
	struct ctfq *types;
};

/* Opens the code map of the kernel that @named names, or of the running one if it names none. */
void report_kernel_choose(struct report_kernel *kernel, const struct log_line *named);
/* The types of the kernel that report_kernel_choose() chose; NULL if they cannot be found. */
struct ctfq *report_kernel_types(struct report_kernel *kernel);
void report_kernel_close(struct report_kernel *kernel);

#endif /* CTFQ_LIB_OOPS_KERNEL_H */
