/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The function that a probe is on. */
#ifndef CTFQ_PROBE_TARGET_H
#define CTFQ_PROBE_TARGET_H

#include "abi.h"
#include "ctfq/live/kallsyms.h"

#define NAME_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

struct target {
	const char *function;
	/* NULL for the kernel's own. */
	const char *module;
	u64 type;
	/* Several functions have this name and prototype. */
	bool alike;
	/* EM_NONE if nothing says. */
	u16 machine;
	/* Its compiler may have changed how it is called, and the type data cannot show that. */
	bool may_be_changed;
	/* NULL for a file. */
	struct kallsyms *kallsyms;
	/* The modules whose types or variables the probe depends on. */
	const char **modules;
	u32 nr_modules;
};

/* These fail the reply if they return false. */
bool target_find(struct target *target, const char *text);
/* Where parameter @index, from 0, is. */
bool target_place(const struct target *target, u32 index, struct place *place);
bool target_has_result(const struct target *target);

/* Notes that the probe depends on this dict. */
void target_uses(struct target *target, u32 dict);

/* Whether tracefs's README has this text.  For a file, or without tracefs, it is assumed. */
bool kprobes_have(const char *text);
bool is_name(const char *text);

#endif /* CTFQ_PROBE_TARGET_H */
