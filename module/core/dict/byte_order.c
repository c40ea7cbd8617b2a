// SPDX-License-Identifier: GPL-2.0-or-later
/* Integers whose typedef, such as __be16, fixes their byte order. */
#include "byte_order.h"

static bool names_order(const char *name, const char *prefix)
{
	if (strncmp(name, prefix, strlen(prefix)))
		return false;
	name += strlen(prefix);
	return !strcmp(name, "16") || !strcmp(name, "32") || !strcmp(name, "64");
}

/* Whether the type is an integer whose bytes are stored in the opposite order to the target's. */
bool ctfq_is_swapped(const struct ctfq_dict *dict, u32 id)
{
	const char *prefix = dict->big_endian ? "__le" : "__be";

	if (ctfq_resolved(dict, id)->kind != CTFQ_KIND_INTEGER)
		return false;
	for (; ctfq_is_alias(ctfq_type(dict, id)); id = ctfq_type(dict, id)->ref)
		if (ctfq_type(dict, id)->kind == CTFQ_KIND_TYPEDEF &&
		    names_order(ctfq_type_name(dict, id), prefix))
			return true;
	return false;
}
