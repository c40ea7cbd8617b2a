// SPDX-License-Identifier: GPL-2.0-or-later
/* The table of commands, and the words that they take. */
#include <ctype.h>
#include <limits.h>

#include "commands.h"

#define ANY INT_MAX

static const struct command commands[] = {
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
	{ "watch", "[COUNT]", "dicts as they come and go", 0, 1, .serve = do_watch },
	{ "status", "", "whether ctfq works here, and what to do if not", 0, 0, do_status },
};

/* Fails the reply and returns NULL unless the command exists and takes these arguments. */
const struct command *command_find(const char *name, const struct arguments *arguments)
{
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++) {
		const struct command *command = &commands[i];

		if (strcmp(command->name, name))
			continue;
		if (arguments->count >= command->min_words &&
		    arguments->count <= command->max_words)
			return command;
		fail(EINVAL, "usage: %s%s%s", name, *command->usage ? " " : "", command->usage);
		return NULL;
	}
	fail(EINVAL, "no command '%.64s': see ctfq --help", name);
	return NULL;
}

void commands_print_help(void)
{
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
		printf("  %s %-*s %s\n", commands[i].name, 25 - (int)strlen(commands[i].name),
		       commands[i].usage, commands[i].help);
}

struct arguments split_words(const char *text)
{
	struct arguments arguments = { .text = text };
	size_t length = strlen(text);
	char *rest = pool_string(text, length), *word;

	arguments.words = pool_alloc((length / 2 + 1) * sizeof(*arguments.words));
	while ((word = strtok_r(rest, SPACES, &rest)))
		arguments.words[arguments.count++] = word;
	return arguments;
}

const char *join_words(char *const *words, int count)
{
	size_t size = 1;
	char *text, *end;

	for (int i = 0; i < count; i++)
		size += strlen(words[i]) + 1;
	text = pool_alloc(size);
	end = text;
	for (int i = 0; i < count; i++)
		end = stpcpy(stpcpy(end, i ? " " : ""), words[i]);
	return text;
}

/* Decimal, even with zeros in front, or hexadecimal after 0x. */
bool parse_number(const char *text, u64 *number)
{
	char *end;

	if (!isdigit((u8)*text))
		return false;
	errno = 0;
	*number = strtoull(text, &end, strncasecmp(text, "0x", 2) ? 10 : 16);
	return !errno && !*end;
}
