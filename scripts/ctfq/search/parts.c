// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * A kernel and each module are compared by themselves, so that two drivers' structs of one name are
 * never paired, and only one module's definitions are in memory at a time.
 */
#include "changes.h"
#include "parts.h"

static void note_uncompared(struct uncompared *uncompared, u32 count, const char *why)
{
	if (count && !uncompared->count)
		snprintf(uncompared->why, sizeof(uncompared->why), "%s", why);
	uncompared->count += count;
}

static void add_kernel(struct snapshot *snapshot)
{
	libctfq_for_each(main_dicts(), dict)
		if (!coverage_module(snapshot->coverage, dict->id))
			snapshot_add_dict(snapshot, dict->id);
	snapshot_sort(snapshot);
}

/* pahole leaves copies of the kernel's types in many modules.  Their changes are the kernel's. */
static void add_module(struct snapshot *snapshot)
{
	struct snapshot kernel = { snapshot->coverage, snapshot->module };

	snapshot_add_dict(snapshot, coverage_find_module(snapshot->coverage, snapshot->module)->id);
	snapshot_sort(snapshot);
	snapshot_borrow(&kernel, snapshot);
	drop_copies(snapshot, &kernel);
	snapshot_free(&kernel);
}

/* Compares a module that has types on both sides or, if @name is NULL, the kernels. */
static void compare_definitions_in(struct diff *diff, const char *name)
{
	struct snapshot snapshots[2] = { { &diff->sides[OLD], name }, { &diff->sides[NEW], name } };
	const void *mark = pool_mark();

	for (int side = OLD; side <= NEW; side++) {
		source = diff->sides[side].source;
		if (name)
			add_module(&snapshots[side]);
		else
			add_kernel(&snapshots[side]);
	}
	for (int side = OLD; side <= NEW; side++) {
		source = diff->sides[side].source;
		if (diff->sides[side].nr_modules)
			snapshot_borrow(&snapshots[side], &snapshots[!side]);
	}
	diff->nr_changes += show_changes(&snapshots[OLD], &snapshots[NEW]);
	for (int side = OLD; side <= NEW; side++) {
		note_uncompared(&diff->functions[side], snapshots[side].nr_unknown,
				snapshots[side].why_unknown);
		snapshot_free(&snapshots[side]);
	}
	pool_release(mark);
}

/* Returns why @side cannot be compared about the module @name, or NULL if it can. */
static const char *why_silent(const struct diff *diff, int side, const char *name)
{
	/* It takes no types to say that a module has come or gone. */
	if (coverage_find_module(&diff->sides[side], name) &&
	    !coverage_find_module(&diff->sides[!side], name))
		return NULL;
	return coverage_lacks_module(&diff->sides[side], name);
}

/* Unless @is_asked_for, a module that a side cannot speak for is only counted. */
static void compare_module(struct diff *diff, const char *name, bool is_asked_for)
{
	bool in_old = coverage_find_module(&diff->sides[OLD], name);
	bool in_new = coverage_find_module(&diff->sides[NEW], name);

	for (int side = OLD; side <= NEW; side++) {
		const char *why = why_silent(diff, side, name);

		if (!why)
			continue;
		if (is_asked_for)
			coverage_refuse(&diff->sides[side], name, why);
		note_uncompared(&diff->modules[side], 1, why);
		return;
	}
	if (in_old && in_new)
		compare_definitions_in(diff, name);
	else if (in_old || in_new)
		diff->nr_changes += show_lone_module(name, in_old);
	else
		fail(ENOENT, "'%s': neither side has such a module", name);
}

void compare_part(struct diff *diff, const char *name)
{
	if (strcmp(name, KERNEL_NAME))
		compare_module(diff, coverage_module_name(name), true);
	else
		compare_definitions_in(diff, NULL);
}

void compare_everything(struct diff *diff)
{
	const struct coverage *old = &diff->sides[OLD], *new = &diff->sides[NEW];

	compare_definitions_in(diff, NULL);
	for (size_t i = 0; i < old->nr_modules && !failed(); i++)
		compare_module(diff, old->modules[i].name, false);
	for (size_t i = 0; i < new->nr_modules && !failed(); i++)
		if (!coverage_find_module(old, new->modules[i].name))
			compare_module(diff, new->modules[i].name, false);
}
