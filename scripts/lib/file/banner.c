// SPDX-License-Identifier: GPL-2.0-or-later
/* A kernel image has no symbols, so its banner is found by its text. */
#include <ctype.h>

#include "banner.h"

#define MAX_LENGTH 1024

/* Compressed data can hold pieces of a banner, with other bytes between them. */
static bool is_text(const char *start, const char *end)
{
	while (start < end && !iscntrl((u8)*start))
		start++;
	return start == end;
}

/* Parses "RELEASE (USER@HOST) (COMPILER) #NUMBER FLAGS DATE", which ends in "\n" and a NUL. */
static bool parse(struct banner *banner, const char *text, size_t room)
{
	const char *end, *builder, *version;
	char *missing_date;

	if (!room || !isdigit((u8)*text))
		return false;
	end = memmem(text, min_t(size_t, room, MAX_LENGTH), "\n", 2);
	builder = end && is_text(text, end) ? memmem(text, end - text, " (", 2) : NULL;
	if (!builder || !memchr(builder, '@', end - builder))
		return false;
	snprintf(banner->release, sizeof(banner->release), "%.*s", (int)(builder - text), text);
	version = memmem(builder, end - builder, ") #", 3);
	if (version && isdigit((u8)version[3]))
		snprintf(banner->version, sizeof(banner->version), "%.*s", (int)(end - version - 2),
			 version + 2);
	/* A draft has no date, so what Ubuntu appends to a banner comes after two spaces. */
	missing_date = strstr(banner->version, "  (");
	if (missing_date)
		*missing_date = 0;
	return true;
}

static bool starts_with(const char *text, const char *start)
{
	return !strncmp(text, start, strlen(start));
}

/*
 * From Linux 6.1 an image also has a draft of its banner.  The draft lacks the build's number,
 * and then has no version here, or it lacks the date at the version's end.
 */
bool banner_add(struct banner *banner, struct ctfq_bytes text)
{
	size_t start = strlen(BANNER_START);
	struct banner next = {};

	if (!parse(&next, (const char *)text.data + start, text.size - start))
		return true;
	if (*banner->release && strcmp(banner->release, next.release))
		return false;
	if (!starts_with(next.version, banner->version))
		return starts_with(banner->version, next.version);
	*banner = next;
	return true;
}

bool banner_has_version(const struct banner *banner, const char *version)
{
	const char *appended;

	if (!starts_with(banner->version, version))
		return false;
	appended = banner->version + strlen(version);
	return !*appended || starts_with(appended, " (");
}

bool banner_find(struct banner *banner, struct ctfq_bytes image)
{
	const u8 *at = image.data, *end = at + image.size;

	*banner = (struct banner){};
	while (at < end && (at = memmem(at, end - at, BANNER_START, strlen(BANNER_START)))) {
		banner_add(banner, (struct ctfq_bytes){ at, end - at });
		at += strlen(BANNER_START);
	}
	return *banner->release;
}
