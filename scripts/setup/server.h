/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Fetching debug files from debuginfod. */
#ifndef CTFQ_SETUP_SERVER_H
#define CTFQ_SETUP_SERVER_H

#include "file.h"

/*
 * Opens the DWARF of that build.  @name is for the progress line.  Nothing is asked unless
 * DEBUGINFOD_URLS names a server, and no earlier request has failed.
 */
bool server_fetch(struct input_file *file, const char *build_id, const char *name);
void server_close(void);

#endif /* CTFQ_SETUP_SERVER_H */
