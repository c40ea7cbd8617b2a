/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef CTFQ_FETCH_H
#define CTFQ_FETCH_H

#include "abi.h"

enum style { BY_TYPE, IN_HEX, AS_STRING };

const char *fetch_path(const struct place *place, const struct libctfq_answer *path,
		       enum style style, const char *expression);

#endif /* CTFQ_FETCH_H */
