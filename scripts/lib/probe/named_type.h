/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a name of a type or enumerator means in a probed function, which may have its own. */
#ifndef CTFQ_PROBE_NAMED_TYPE_H
#define CTFQ_PROBE_NAMED_TYPE_H

#include "site.h"

bool named_type_is_ambiguous(struct job *job, const struct site *site, const char *text);

/* These store the error in @job if they return NULL or false. */

/* Finds the type that the code map gives a parameter.  No definition is preferred to another. */
const struct libctfq_answer *named_type_of_parameter(struct job *job, const struct site *site,
						     const char *text);
/* Finds the type of a cast.  A header's is preferred, unless the function may have another. */
const struct libctfq_answer *named_type_of_cast(struct job *job, const struct site *site,
						const char *text);
/* Fails if an enumerator in @steps from the type @from may have another value in the function. */
bool named_type_check_subscripts(struct job *job, const struct site *site, u64 from,
				 const char *steps);

#endif /* CTFQ_PROBE_NAMED_TYPE_H */
