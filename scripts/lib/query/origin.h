/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Picking definitions of a name by what ctfq-link has recorded of where they come from. */
#ifndef CTFQ_LIB_ORIGIN_H
#define CTFQ_LIB_ORIGIN_H

#include "lib/backend/backend.h"

/*
 * @request lists the name's candidates.  Both functions pick from those, and return as
 * backend_entries() does.  They may pick none.
 */

/*
 * Picks what the file defines.  @file is the end of its path.  Sets *@all if that is every
 * candidate that a query in their dict would consider.
 */
int origin_pick_by_file(struct ctfq *ctfq, const struct ctfq_list_request *request,
			const char *file, struct libctfq_entry ***picked, bool *all);
/* Picks a header's type or a global, but only within one dict: no module outranks another. */
int origin_pick_preferred(struct ctfq *ctfq, const struct ctfq_list_request *request,
			  struct libctfq_entry ***picked);

#endif /* CTFQ_LIB_ORIGIN_H */
