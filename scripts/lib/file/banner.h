/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The line by which a kernel names its build, as in /proc/version. */
#ifndef CTFQ_BANNER_H
#define CTFQ_BANNER_H

#include "core/decode/opener.h"

#define BANNER_START		"Linux version "
#define BANNER_TEXT_SIZE	128

struct banner {
	/* As `uname -r` shows it. */
	char release[BANNER_TEXT_SIZE];
	/* Empty, or what `uname -v` shows.  Ubuntu appends its package's version in parentheses. */
	char version[BANNER_TEXT_SIZE];
};

/*
 * Adds what @text, which starts with BANNER_START, says to @banner, which begins zeroed.  Text
 * that is no banner adds nothing.  Returns false if @text is the banner of another build.
 */
bool banner_add(struct banner *banner, struct ctfq_bytes text);
/* Whether @version is what `uname -v` shows on the kernel of @banner. */
bool banner_has_version(const struct banner *banner, const char *version);
/* Returns false, and leaves @banner empty, if the unpacked @image has none, as with raw BTF. */
bool banner_find(struct banner *banner, struct ctfq_bytes image);

#endif /* CTFQ_BANNER_H */
