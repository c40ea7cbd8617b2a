// SPDX-License-Identifier: GPL-2.0-or-later
/* insmod that tries only once: busybox's tries a second system call, and so logs twice. */
#include "common.h"

int main(int argc, char **argv)
{
	return argc != 3 || load_module_file(argv[1], argv[2]);
}
