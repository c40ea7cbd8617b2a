// SPDX-License-Identifier: GPL-2.0-or-later
/* The table of commands. */
#include <limits.h>

#include "base/options.h"
#include "cmd/batch.h"
#include "cmd/dicts.h"
#include "cmd/find.h"
#include "cmd/inspect.h"
#include "cmd/list.h"
#include "cmd/watch.h"
#include "commands.h"
#include "header/header.h"
#include "probe/probe.h"

#define ANY INT_MAX

const struct command commands[] = {
	{ "type", "TYPE", "a type's kind and size", 1, ANY, do_type },
	{ "offset", "PATH", "where a member lies, as in task_struct.mm->pgd", 1, ANY, do_offset },
	{ "enum", "NAME | TYPE VALUE", "an enumerator's value, or a value's name", 1, ANY,
	  do_enum },
	{ "symbol", "NAME", "the type of a function or variable", 1, ANY, do_symbol },
	{ "at", "TYPE BYTE", "the members that cover a byte", 2, ANY, do_at },
	{ "describe", "TYPE", "all that is known about a type", 1, ANY, do_describe },
	{ "members", "TYPE", "its members, enumerators or parameters", 1, ANY, do_members },
	{ "layout", "TYPE", "its definition, with offsets and holes", 1, ANY, do_layout },
	{ "print", "TYPE", "standard input as a value of the type", 1, ANY, do_print,
	  .reads_input = true },
	{ "candidates", "[SPACE] NAME", "each definition of a name, with its handle", 1, ANY,
	  do_candidates },
	{ "names", "[SPACE] GLOB", "the names that match", 1, ANY, do_names },
	{ "dicts", "", "the kernel's and modules' dicts, or the file's", 0, 0, do_dicts },
	{ "types", "[DICT]", "every type", 0, 1, do_types },
	{ "labels", "[DICT]", "CTF's labels", 0, 1, do_labels },
	{ "header", "[MODULE]", "a C header of all types", 0, 1, do_header },
	{ "probe", "FUNCTION [EXPR...]", "a line for kprobe_events", 1, ANY, do_probe },
	{ "batch", "", "a query a line in, a JSON object a line out", 0, 0, .serve = do_batch },
	{ "watch", "[COUNT]", "dicts as they come and go", 0, 1, .serve = do_watch,
	  .options = OPTION_PRESENT },
	{ "status", "", "whether ctfq works here, and what to do if not", 0, 0, do_status },
	{}
};
