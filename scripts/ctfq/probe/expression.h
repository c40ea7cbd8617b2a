/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The expressions of probe and trace. */
#ifndef CTFQ_PROBE_EXPRESSION_H
#define CTFQ_PROBE_EXPRESSION_H

#include "root.h"

struct field {
	const char *name;
	/* The expression, without the name and style. */
	const char *text;
	struct fetch fetch;
	enum style style;
	enum root root;
	/* The type that is fetched; 0 for a string, or an address with no type of its own. */
	u64 type;
	/* For &member: what must be added to the value that is fetched. */
	u64 addend;
};

/* @expression is [NAME=][&]OPERAND[:x|:s|:u].  Fails the reply if it returns false. */
bool expression_compile(struct target *target, const char *expression, struct field *field);

#endif /* CTFQ_PROBE_EXPRESSION_H */
