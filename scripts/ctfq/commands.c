// SPDX-License-Identifier: GPL-2.0-or-later
/* The table of commands. */
#include <limits.h>

#include "base/options.h"
#include "cmd/batch.h"
#include "cmd/decode.h"
#include "cmd/dicts.h"
#include "cmd/diff.h"
#include "cmd/export.h"
#include "cmd/find.h"
#include "cmd/flags.h"
#include "cmd/inspect.h"
#include "cmd/list.h"
#include "cmd/probe.h"
#include "cmd/read.h"
#include "cmd/setup.h"
#include "cmd/sites.h"
#include "cmd/trace.h"
#include "cmd/watch.h"
#include "cmd/where.h"
#include "commands.h"
#include "header/header.h"
#include "search/uses.h"

#define ANY INT_MAX

const struct command commands[] = {
	{ "type", "TYPE", "a type's kind and size", "struct page", 1, ANY, do_type,
	  .group = "Find a size, a place or a name" },
	{ "offset", "PATH", "where a member lies", "'task_struct.mm->pgd'", 1, ANY, do_offset },
	{ "at", "TYPE BYTE", "the members that cover a byte", "sk_buff 0x70", 2, ANY, do_at },
	{ "symbol", "NAME", "the type of a function or variable", "vfs_write+0x10", 1, ANY,
	  do_symbol },
	{ "enum", "NAME | TYPE VALUE", "a constant's value, or a value's name", "pid_type 2", 1,
	  ANY, do_enum },
	{ "flags", "TYPE|GLOB VALUE", "a mask by its flags' names; --bits if they number the bits",
	  "'O_*' 0x241", 2, ANY, do_flags, .options = OPTION_BITS },

	{ "layout", "TYPE", "its definition, with offsets and holes", "list_head", 1, ANY,
	  do_layout, .group = "Look inside a type" },
	{ "members", "TYPE | FUNCTION", "its members or parameters; --flat enters unnamed ones",
	  "--flat page", 1, ANY, do_members, .options = OPTION_FLAT },
	{ "describe", "TYPE", "all that is known about it", "pid_t", 1, ANY, do_describe },

	{ "read", "PATH", "the live value at a path from a variable or an address",
	  "'init_task.real_parent->comm'", 1, ANY, do_read, .options = OPTION_CPU,
	  .group = "See values" },
	{ "print", "TYPE", "standard input as a value of the type", "iphdr <packet", 1, ANY,
	  do_print, .reads_input = true },
	{ "probe", "FUNCTION [EXPR...]", "a line for kprobe_events",
	  "vfs_read 'arg1->f_inode->i_ino'", 1, ANY, do_probe,
	  .options = OPTION_EVENT | OPTION_MAX_SITES | OPTION_MACHINE },
	{ "trace", "FUNCTION [EXPR...]", "show a function's calls; with -- COMMAND, until that ends",
	  "do_sys_openat2 arg2 retval -- cat /etc/passwd", 0, ANY, .serve = do_trace,
	  .options = OPTION_EVENT | OPTION_COUNT | OPTION_FILTER | OPTION_STACK |
		     OPTION_TRACEPOINT | OPTION_COMMAND_ONLY | OPTION_MAX_SITES },

	{ "sites", "FUNCTION", "where a function's code starts, inlined or not",
	  "do_sys_open", 1, ANY, do_sites, .opens_late = true, .group = "Read the code" },
	{ "where", "SYMBOL+OFFSET", "the file, line and inlined calls of a place in the code",
	  "vfs_read+0x9c", 1, ANY, do_where, .opens_late = true },
	{ "decode", "", "copy an oops, and add the source lines below each frame", "<oops.txt", 0,
	  0, do_decode, .reads_input = true, .opens_late = true },

	{ "names", "[SPACE] GLOB", "the names that match", "function 'vfs_rea*'", 1, ANY, do_names,
	  .group = "Search and compare" },
	{ "candidates", "[SPACE] NAME", "each definition of a name, with its handle", "irq_info", 1,
	  ANY, do_candidates },
	{ "uses", "TYPE", "what holds, points to, takes or returns it", "sk_buff", 1, ANY,
	  do_uses },
	{ "diff", "OLD NEW [TYPE...]", "what changed between two files, releases or @kernel; --paths FILE",
	  "@kernel /boot/vmlinuz task_struct", 2, ANY, .serve = do_diff, .options = OPTION_PATHS,
	  .opens_its_own = true },

	{ "header", "[MODULE]", "a C header of all types, or with --type of some",
	  ">vmlinux.h", 0, 1, do_header, .options = OPTION_CONSTANTS | OPTION_TYPE,
	  .group = "Take everything" },
	{ "export", "btf|ctf [MODULE]", "all types, for other tools; -o FILE, or --install",
	  "btf -o vmlinux.btf", 1, 2, .serve = do_export, .opens_late = true,
	  .options = OPTION_OUTPUT | OPTION_INSTALL | OPTION_UNINSTALL },
	{ "types", "[DICT]", "every type", "tun", 0, 1, do_types },
	{ "labels", "[DICT]", "CTF's labels", "vmlinux", 0, 1, do_labels },
	{ "batch", "", "a query a line in, a JSON object a line out", "<queries", 0, 0,
	  .serve = do_batch },

	{ "status", "", "whether ctfq works here, and what to do if not", "--json", 0, 0, do_status,
	  .group = "Know the source" },
	{ "setup", "", "give a kernel the best types that can be made here",
	  "--debug linux-image-dbg.deb", 0, 0, .serve = do_setup, .opens_its_own = true,
	  .options = OPTION_RELEASE | OPTION_DEBUG | OPTION_REMOVE },
	{ "dicts", "", "the kernel's and modules' dicts, or the file's", "--file tun.ko", 0, 0,
	  do_dicts },
	{ "watch", "[COUNT]", "dicts as they come and go; --present starts with those there",
	  "--present", 0, 1, .serve = do_watch, .options = OPTION_PRESENT },
	{}
};
