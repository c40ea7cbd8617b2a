// SPDX-License-Identifier: GPL-2.0-or-later
/* No name in C has a space, so what follows one can only be a standing. */
#include "buffer.h"
#include "standing.h"

static const char *const suffixes[NR_STANDINGS] = {
	[ABSENT] = " (absent)",
	[UNDEFINED] = " (undefined)",
	[LOCAL] = " (static)",
	[WEAK] = " (weak)",
	[STRONG] = "",
};

u32 standing_attach(u32 name, enum standing standing)
{
	struct buffer text = {};

	buffer_add(&text, name_text(name), strlen(name_text(name)));
	buffer_add(&text, suffixes[standing], strlen(suffixes[standing]) + 1);
	name = name_of(text.data);
	free(text.data);
	return name;
}

u32 standing_detach(const char *text, u8 *standing)
{
	const char *suffix = strchrnul(text, ' ');

	for (*standing = ABSENT; *standing < STRONG; ++*standing)
		if (!strcmp(suffix, suffixes[*standing]))
			return name_of_bytes(text, suffix - text);
	return name_of(text);
}
