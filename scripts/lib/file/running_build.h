/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The build IDs of the running kernel and its modules. */
#ifndef CTFQ_FILE_RUNNING_BUILD_H
#define CTFQ_FILE_RUNNING_BUILD_H

#include "build_id.h"

/* @module is NULL for the kernel.  Returns false if sysfs shows no build ID for it. */
bool running_build_id(const char *module, char text[BUILD_ID_TEXT_SIZE]);

#endif /* CTFQ_FILE_RUNNING_BUILD_H */
