// SPDX-License-Identifier: GPL-2.0-or-later
/* Finding a command in a table. */
#include "command.h"

const struct command *command_find(const struct command *table, const char *name,
				   const struct arguments *arguments)
{
	for (const struct command *command = table; command->name; command++) {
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
