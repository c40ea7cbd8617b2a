/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which files define the merged types, and the labels in which a dict stores that. */
#ifndef CTFQ_LINK_ORIGINS_H
#define CTFQ_LINK_ORIGINS_H

#include "known.h"
#include "symbols.h"

/* A CTF label.  lib/file/origin_labels.h says what its name means. */
struct label {
	u32 name;
	/* The type that the label is about, which the dict itself stores; or 0. */
	u32 node;
};

struct origins {
	/* A node has the file 0 if some unit defines it and does not say where. */
	DECLARE_VECTOR(struct origin, list);
	/* The set of the pairs of node and file in @list, which keeps out repeats. */
	struct map listed;
	/* The names that the parent defines.  They are found once, for all its children. */
	struct map inherited_names;
	DECLARE_VECTOR(struct label, labels);
};

/* @known_as maps the unit's nodes to merged ones. */
void origins_add(struct origins *origins, const struct unit *unit, const u32 *known_as);
/*
 * A child's private type may equal one of several that the parent has of its name.  This copies it
 * into the child, since a query would otherwise prefer the parent's from a header.
 */
void origins_copy_private(struct origins *origins, struct known *known);
/*
 * Makes the labels, after copy_hidden_definitions() and after the symbols are chosen.  They cover
 * only the names that have several definitions or, if the dict is @partial, all that a later link
 * may need.
 */
void origins_make_labels(struct origins *origins, const struct known *known,
			 const struct symbols *symbols, bool partial);
/* Forgets all but the parent's names. */
void origins_forget_own(struct origins *origins);
void origins_free(struct origins *origins);

#endif /* CTFQ_LINK_ORIGINS_H */
