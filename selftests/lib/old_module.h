/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the first release's module would make of an ioctl, on top of today's. */
#ifndef TEST_LIB_OLD_MODULE_H
#define TEST_LIB_OLD_MODULE_H

#include "platform.h"

/* Both return 0 or a negative errno. */
int old_module_ioctl(int (*today)(int fd, unsigned int command, void *argument), int fd,
		     unsigned int command, void *argument);

#endif /* TEST_LIB_OLD_MODULE_H */
