/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a type's name means in a probed function, whose module or file may have its own. */
#ifndef CTFQ_PROBE_NAMED_TYPE_H
#define CTFQ_PROBE_NAMED_TYPE_H

#include "site.h"

/* These two store the error in @job if they return NULL. */

/* Finds the type that the code map gives a parameter.  No definition is preferred to another. */
const struct libctfq_answer *named_type_of_parameter(struct job *job, const struct site *site,
						     const char *text);
/* Finds the type of a cast.  A header's is preferred, unless the function's file has another. */
const struct libctfq_answer *named_type_of_cast(struct job *job, const struct site *site,
						const char *text);
/*
 * Whether the function's source file is known to define the type that @text names, and @type is
 * neither that definition nor a pointer to it.
 */
bool named_type_differs(struct job *job, const struct site *site, const char *text, u64 type);

#endif /* CTFQ_PROBE_NAMED_TYPE_H */
