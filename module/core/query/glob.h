/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Matching names against shell patterns. */
#ifndef CTFQ_GLOB_H
#define CTFQ_GLOB_H

#include "platform.h"

bool ctfq_glob_match(const char *glob, const char *name);

#endif /* CTFQ_GLOB_H */
