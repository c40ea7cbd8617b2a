/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The running kernel's modules, whether they are loaded or only installed. */
#ifndef CTFQ_EXPORT_MODULES_H
#define CTFQ_EXPORT_MODULES_H

#include <ctfq/libctfq.h>

#include "ctfq/base/words.h"

/* The names are in pool.h's memory.  These record an error with fail() if they return false. */
bool list_loaded_modules(struct arguments *names);
/* @list is a file in /lib/modules/RELEASE whose lines start with modules' paths. */
bool list_installed_modules(const char *list, struct arguments *names);

/*
 * Opens the running release as it is installed, with the types of all its modules.  Returns NULL,
 * and records no error, unless its kernel's dict is the same as @kernel, a dict of the source.
 */
struct ctfq *open_installed_release(const struct libctfq_dict *kernel);

#endif /* CTFQ_EXPORT_MODULES_H */
