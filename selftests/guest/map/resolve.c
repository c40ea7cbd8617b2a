// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Usage: resolve MAP VARIABLE
 *
 * Prints the running kernel's address of that variable.  MAP is a file from `ctfq-link --map`, or
 * "" for the one that is installed for the running kernel.
 */
#include <err.h>
#include <stdio.h>

#include <ctfq/code_map.h>

int main(int argc, char **argv)
{
	struct libctfq_failure *failure;
	struct libctfq_variable **found;
	struct ctfq_map *map;
	__u64 address;

	if (argc != 3)
		errx(2, "usage: resolve MAP VARIABLE");
	map = ctfq__map_open(*argv[1] ? argv[1] : NULL, NULL, &failure);
	if (!map || ctfq__variables(map, argv[2], &found, &failure) < 0 ||
	    ctfq__map_resolve(map, &found[0]->address, &address, &failure))
		errx(1, "%s", failure->message);
	printf("%016llx\n", address);
	return 0;
}
