/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The kernel's compiler, with the options that kbuild gives it for a file of vmlinux. */
#ifndef CTFQ_LINK_HEADERS_COMPILER_H
#define CTFQ_LINK_HEADERS_COMPILER_H

#include "kdir.h"
#include "options.h"
#include "workspace.h"

/* Files in the temporary folder, compiler.workspace. */
#define COMPILER_COMMAND	"command.i"
#define COMPILER_SOURCE		"probe.c"
#define COMPILER_OUTPUT		"probe.out"

struct compiler {
	const struct kdir *kdir;
	struct workspace workspace;
};

enum compiler_job {
	/* The source after preprocessing, with each #define and #undef left in its place. */
	JOB_LIST,
	/* The source after preprocessing, and nothing else. */
	JOB_EXPAND,
	/* No output, only errors. */
	JOB_CHECK,
	JOB_OBJECT,
	/* An object whose DWARF has every type, used or not. */
	JOB_DWARF,
	/* The same without the bodies of inline functions, so that no error in one matters. */
	JOB_DECLARATIONS,
};

/* Returns false after saying why it cannot, and then there is nothing to close. */
bool compiler_open(struct compiler *compiler, const struct kdir *kdir,
		   const struct header_options *options);
void compiler_close(struct compiler *compiler);

/* Turns COMPILER_SOURCE into COMPILER_OUTPUT. */
enum run_result compiler_run(struct compiler *compiler, enum compiler_job job);

#endif /* CTFQ_LINK_HEADERS_COMPILER_H */
