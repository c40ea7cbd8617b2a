// SPDX-License-Identifier: GPL-2.0-or-later
/* What a command's --help says about its syntax, beyond its line in the table of commands. */
#include "help.h"

struct paragraph {
	/* The commands that it is for, with a space before and after each. */
	const char *commands;
	const char *text;
};

static const struct paragraph syntax[] = {
	{ " diff ",
	  "OLD and NEW are each a file, a release in /lib/modules, or @kernel for the running kernel.\n"
	  "Without a TYPE, everything is compared.  A TYPE may also be a function, an enumerator, a\n"
	  "path such as 'file.f_inode->i_ino', or MODULE: for all of one module.  The exit status is\n"
	  "0 if nothing changed, 1 if something did, and 2 after an error." },
	{ " type at enum flags layout members describe print uses diff header ",
	  "TYPE is written as in C, and the keyword is optional: 'struct page', page, pid_t.\n"
	  "MODULE:NAME looks in one module, FILE:NAME takes one source file's definition, and\n"
	  "@0x... is a handle from 'ctfq candidates'." },
	{ " offset ",
	  "PATH is a type or variable, and then steps: .MEMBER, ->MEMBER and [INDEX].\n"
	  "MODULE:NAME looks in one module.  Quote it, or the shell takes the > of ->." },
	{ " at enum flags ", "A number is decimal, or hexadecimal after 0x." },
	{ " flags ", "+With a GLOB of constants, a number that starts with 0 is octal." },
	{ " sites ", "FUNCTION is [MODULE:][FILE:]NAME, and NAME may be a glob." },
	{ " where ", "The place is SYMBOL+OFFSET as an oops prints it, or a hexadecimal address." },
	{ " sites where decode ",
	  "It needs a code map, which 'sudo ctfq setup' makes from the kernel's debug package." },
	{ " setup ",
	  "It needs root.  It writes to /lib/firmware/ctfq, and loads or reloads the module." },
	{ " names candidates ",
	  "SPACE is type, symbol or enumerator.  For names it may also be struct, union, enum,\n"
	  "typedef, function, variable or member." },
	{ " batch ",
	  "Each line of standard input is a command and its arguments, without quotes.  Only read\n"
	  "takes an option there, --cpu." },
	{ " read ",
	  "PATH is a variable or a cast of an address, and then steps: .MEMBER, ->MEMBER, [INDEX].\n"
	  "It may end in :FORMAT.  A char * is shown as its string, and a function pointer by name." },
	{ " probe ",
	  "FUNCTION is [MODULE:][FILE:]NAME, or NAME+OFFSET for a probe without parameters." },
	{ " trace ",
	  "FUNCTION is [MODULE:][FILE:]NAME, NAME+OFFSET, a glob, or a list of those with commas.\n"
	  "With --tracepoint there is no FUNCTION.  Without an EXPR, the parameters are shown." },
	{ " probe trace ",
	  "EXPR is [NAME=][&]OPERAND[:FORMAT], and OPERAND is one of:\n"
	  "  a parameter's name, argN   that parameter; $args is all of them\n"
	  "  retval                     the result\n"
	  "  duration                   the call's time in nanoseconds (trace only)\n"
	  "  current, a variable        the running task, or that global variable\n"
	  "  OPERAND->a.b[2]            a path from any of those\n"
	  "  ((struct x *)OPERAND)->a   a cast" },
	{ " probe trace read ",
	  "FORMAT is one of:\n"
	  "  x                          hexadecimal\n"
	  "  s                          a string" },
	{ " probe trace ", "+  u                          a string in user memory" },
	{ " trace ", "+  u[LENGTH]                  a buffer in user memory" },
	{ " trace read ",
	  "+  s[LENGTH], x[LENGTH]       a buffer, as text or in hexadecimal.  LENGTH is a number, or\n"
	  "                             for trace a field, and for read a member beside the buffer\n"
	  "  errno, +errno              a negative number as its error; also a positive one\n"
	  "  O_*                        flags, named by the constants that match a glob\n"
	  "  enum NAME                  an enumerator of that enum\n"
	  "  ipv4, ipv6                 an IP address" },
	{ " trace ",
	  "FILTER compares fields, comm, pid or cpu with == != < <= > >= & and ~ (a glob), and joins\n"
	  "the comparisons with && || ! and parentheses.  A number may be a constant, as in\n"
	  "'retval == -EACCES' or 'flags & O_CREAT', and a duration may have a unit, as in 5ms." },
};

static const struct paragraph examples[] = {
	{ " trace ",
	  "  ctfq trace do_sys_openat2 filename:u 'how->flags:O_*' retval:errno duration --stack\n"
	  "  ctfq trace 'vfs_read,vfs_write' count duration --filter 'duration > 1ms'\n"
	  "  ctfq trace --tracepoint sched_switch 'prev->comm' 'next->comm' --count 10\n"
	  "  ctfq trace vfs_write 'buf:u[count]' --command-only -- echo hello" },
	{ " probe ", "  ctfq probe do_sys_openat2 path=arg2:u retval --event open" },
	{ " read ",
	  "  ctfq read runqueues.nr_running --cpu all\n"
	  "  ctfq read '((struct sock *)0xffff888004a1c000)->sk_err:+errno'" },
	{ " flags ", "  ctfq flags gfp_t 0xcc0" },
};

static bool is_for(const struct paragraph *paragraph, const struct command *command)
{
	return strstr(paragraph->commands, pool_printf(" %s ", command->name));
}

/* A text that starts with + continues the paragraph before it. */
void help_print_syntax(const struct command *command)
{
	for (size_t i = 0; i < ARRAY_SIZE(syntax); i++) {
		const char *text = syntax[i].text;

		if (is_for(&syntax[i], command))
			printf(*text == '+' ? "%s\n" : "\n%s\n", text + (*text == '+'));
	}
}

void help_print_examples(const struct command *command)
{
	printf("\nExamples:\n  ctfq %s %s\n", command->name, command->example);
	for (size_t i = 0; i < ARRAY_SIZE(examples); i++)
		if (is_for(&examples[i], command))
			puts(examples[i].text);
}
