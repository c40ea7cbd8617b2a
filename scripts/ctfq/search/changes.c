// SPDX-License-Identifier: GPL-2.0-or-later
/* Finding and printing the differences between the two sides of `ctfq diff`. */
#include "changes.h"

/* Every pair of definitions with the same name is compared, so their number is limited. */
#define MAX_NAMESAKES 4096

/* The module whose changes show_changes() is printing, or NULL. */
static const char *changed_module;

static void begin_change(const char *name, const char *change)
{
	json_open(NULL, '{');
	json_string("name", name);
	json_string("change", change);
	say("%-8s ", change);
	if (changed_module) {
		json_string("module", changed_module);
		say("%s:", printable(changed_module));
	}
	say("%s", printable(name));
}

u32 show_text_change(const char *name, const char *change, const char *old, const char *new)
{
	begin_change(name, change);
	json_string("old", old);
	json_string("new", new);
	json_close('}');
	say(": %s%s%s\n", old ?: "", old && new ? " => " : "", new ?: "");
	return 1;
}

u32 show_lone_module(const char *name, bool removed)
{
	if (removed)
		return show_text_change(name, "removed", "module", NULL);
	return show_text_change(name, "added", NULL, "module");
}

static u32 show_amount_change(const struct item *item, const char *change, u64 old, u64 new,
			      bool in_bits)
{
	const char *unit = in_bits ? "bits" : "bytes";
	u32 divisor = in_bits ? 1 : 8;

	begin_change(item->name, change);
	json_number("old", old / divisor);
	json_number("new", new / divisor);
	json_string("unit", unit);
	json_close('}');
	say(": %llu => %llu %s\n", old / divisor, new / divisor, unit);
	return 1;
}

static u32 show_value_change(const char *name, const char *change, const struct item *old,
			     const struct item *new)
{
	const char *old_text = old ? value_text(old->traits, old->place) : NULL;
	const char *new_text = new ? value_text(new->traits, new->place) : NULL;

	begin_change(name, change);
	json_literal("old", "%s", old_text ?: "null");
	json_literal("new", "%s", new_text ?: "null");
	json_close('}');
	say(": %s%s%s\n", old_text ?: "", old && new ? " => " : "", new_text ?: "");
	return 1;
}

static bool is_resized(const struct item *old, const struct item *new)
{
	return old->traits & new->traits & CTFQ_SIZED && old->bits != new->bits;
}

/* Compares only 32 bits if a side's compiler did not record the value's sign or upper half. */
static bool is_revalued(const struct item *old, const struct item *new)
{
	if ((old->traits | new->traits) & (CTFQ_DOUBT_SIGN | CTFQ_DOUBT_CUT_VALUE))
		return (u32)old->place != (u32)new->place;
	/* -1 and ~0UL have the same bits. */
	return old->place != new->place ||
	       ((s64)old->place < 0 && (old->traits ^ new->traits) & CTFQ_SIGNED);
}

/* Returns the C text @type with each [2][3] rewritten as [6], as pahole stores it. */
static const char *flattened(const char *type)
{
	for (const char *at = type; (at = strchr(at, '[')); at++) {
		u64 outer, inner;
		int length = 0;

		/* A flexible array of arrays, [][3], becomes []. */
		if (sscanf(at, "[][%llu]%n", &inner, &length) == 1 && length)
			return flattened(pool_printf("%.*s[]%s", (int)(at - type), type, at + length));
		if (sscanf(at, "[%llu][%llu]%n", &outer, &inner, &length) == 2 && length)
			return flattened(pool_printf("%.*s[%llu]%s", (int)(at - type), type,
						     outer * inner, at + length));
	}
	return type;
}

static bool is_retyped(const struct item *old, const struct item *new)
{
	if (!strcmp(old->type, new->type))
		return false;
	return old->is_flattened == new->is_flattened ||
	       strcmp(flattened(old->type), flattened(new->type));
}

static bool items_differ(const struct item *old, const struct item *new)
{
	if (!old->type || !new->type)
		return old->type || new->type || is_revalued(old, new);
	return old->place != new->place || is_resized(old, new) || is_retyped(old, new);
}

static u32 show_lone_item(const struct item *old, const struct item *new)
{
	const struct item *item = old ?: new;
	const char *change = old ? "removed" : "added";

	if (!item->type)
		return show_value_change(item->name, change, old, new);
	return show_text_change(item->name, change, old ? old->type : NULL, new ? new->type : NULL);
}

u32 show_item_changes(const struct item *old, const struct item *new)
{
	bool in_bits;
	u32 count = 0;

	if (!old || !new)
		return show_lone_item(old, new);
	if (!items_differ(old, new))
		return 0;
	reply_doubt(old->traits | new->traits);
	if (!old->type != !new->type)
		return show_lone_item(old, NULL) + show_lone_item(NULL, new);
	if (!old->type)
		return show_value_change(old->name, "revalued", old, new);

	in_bits = old->is_bitfield || new->is_bitfield || old->place % 8 || new->place % 8;
	if (old->place != new->place)
		count += show_amount_change(old, "moved", old->place, new->place, in_bits);
	if (is_resized(old, new))
		count += show_amount_change(old, "resized", old->bits, new->bits, in_bits);
	if (is_retyped(old, new))
		count += show_text_change(old->name, "retyped", old->type, new->type);
	return count;
}

static u32 show_definition_changes(const struct definition *old, const struct definition *new)
{
	u32 count = show_item_changes(&old->whole, &new->whole);
	size_t i = 0, j = 0;

	while (i < old->nr_items || j < new->nr_items) {
		int order = i == old->nr_items ? 1 : -1;

		if (i < old->nr_items && j < new->nr_items)
			order = strcmp(old->items[i].name, new->items[j].name);
		count += show_item_changes(order <= 0 ? &old->items[i] : NULL,
					   order >= 0 ? &new->items[j] : NULL);
		i += order <= 0;
		j += order >= 0;
	}
	return count;
}

static bool are_equal(const struct definition *a, const struct definition *b)
{
	if (a->nr_items != b->nr_items || items_differ(&a->whole, &b->whole))
		return false;
	for (size_t i = 0; i < a->nr_items; i++)
		if (strcmp(a->items[i].name, b->items[i].name) ||
		    items_differ(&a->items[i], &b->items[i]))
			return false;
	return true;
}

/* Definitions that have the same name and the same enum definition_class. */
struct namesakes {
	struct definition *first;
	size_t count;
};

static bool has_equal(struct namesakes among, const struct definition *definition)
{
	for (size_t i = 0; i < among.count; i++)
		if (are_equal(&among.first[i], definition))
			return true;
	return false;
}

static bool share_module(const struct definition *a, const struct definition *b)
{
	return a->module && b->module && !strcmp(a->module, b->module);
}

/* If @definition's module has the name on the other side too, only that module's can match. */
static bool has_match(struct namesakes theirs, const struct definition *definition)
{
	bool module_has_name = false;

	for (size_t i = 0; i < theirs.count; i++) {
		if (!share_module(&theirs.first[i], definition))
			continue;
		if (are_equal(&theirs.first[i], definition))
			return true;
		module_has_name = true;
	}
	return !module_has_name && has_equal(theirs, definition);
}

/* Returns those of @ours that have no match in @theirs, without duplicates. */
static struct namesakes unmatched(struct namesakes ours, struct namesakes theirs)
{
	struct namesakes left = { pool_alloc(ours.count * sizeof(*ours.first)) };

	for (size_t i = 0; i < ours.count; i++)
		if (!has_match(theirs, &ours.first[i]) && !has_equal(left, &ours.first[i]))
			left.first[left.count++] = ours.first[i];
	return left;
}

/*
 * @own has @definition and @other does not.  Returns NULL if that is a real change, or else the
 * reason why @other would not list the definition anyway.
 */
static const char *why_unknown(const struct definition *definition, const struct snapshot *own,
			       const struct snapshot *other)
{
	const char *why = coverage_lacks_module(other->coverage, definition->module);

	/* If both sides leave out the same sort of function, a missing one is a real change. */
	if (why || definition->class != CLASS_FUNCTION ||
	    own->coverage->lacks_symbols == other->coverage->lacks_symbols)
		return why;
	if (other->coverage->lacks_symbols)
		return "it has no inlined functions; give types from DWARF";
	/*
	 * pahole gives this type to each assembly routine.  Types from DWARF lack those routines.
	 */
	if (!strcmp(definition->whole.type, "void (void)"))
		return "it has no routines in assembler, and the other side has no prototypes of those";
	return NULL;
}

/*
 * Prints definitions that only @own has, as removed or added.  Those that @other may only have
 * left out are counted in its nr_unknown instead.
 */
static u32 show_lone(struct namesakes lone, const struct snapshot *own, struct snapshot *other,
		     bool removed)
{
	u32 count = 0;

	for (size_t i = 0; i < lone.count; i++) {
		const struct item *whole = &lone.first[i].whole;
		const char *why = why_unknown(&lone.first[i], own, other);

		if (lone.first[i].is_borrowed)
			continue;
		if (!why)
			count += removed ? show_item_changes(whole, NULL) :
					   show_item_changes(NULL, whole);
		else if (!other->nr_unknown++)
			snprintf(other->why_unknown, sizeof(other->why_unknown), "%s", why);
	}
	return count;
}

/*
 * If several definitions of one name changed, nothing says which old one became which new one,
 * so they are shown as removed and added.
 */
static u32 show_namesakes_changes(struct namesakes old, struct namesakes new,
				  struct snapshot *old_side, struct snapshot *new_side)
{
	struct namesakes gone, come;
	u32 count;

	if (old.count > MAX_NAMESAKES || new.count > MAX_NAMESAKES)
		return fail(EOVERFLOW, "more than %u definitions are named %s", MAX_NAMESAKES,
			    (old.count ? old : new).first->whole.name);
	gone = unmatched(old, new);
	come = unmatched(new, old);
	if (gone.count == 1 && come.count == 1 &&
	    (!why_unknown(gone.first, old_side, new_side) ||
	     !why_unknown(come.first, new_side, old_side)))
		return show_definition_changes(gone.first, come.first);
	count = show_lone(gone, old_side, new_side, true);
	return count + show_lone(come, new_side, old_side, false);
}

/* Returns NULL if @at is past the last definition. */
static struct definition *definition_at(const struct snapshot *snapshot, size_t at)
{
	return at < snapshot->definitions.count ? &snapshot->definitions.at[at] : NULL;
}

/* Returns the definitions from *@at on with @key's class and name, and moves *@at past them. */
static struct namesakes take(struct snapshot *snapshot, size_t *at, const struct definition *key)
{
	struct namesakes run = { definition_at(snapshot, *at) };

	while (definition_at(snapshot, *at) && !compare_definitions(&run.first[run.count], key)) {
		run.count++;
		++*at;
	}
	return run;
}

u32 show_changes(struct snapshot *old, struct snapshot *new)
{
	size_t i = 0, j = 0;
	u32 count = 0;

	changed_module = old->module;
	while ((definition_at(old, i) || definition_at(new, j)) && !failed()) {
		const struct definition *key = definition_at(old, i), *other = definition_at(new, j);
		const void *mark = pool_mark();

		if (!key || (other && compare_definitions(other, key) < 0))
			key = other;
		count += show_namesakes_changes(take(old, &i, key), take(new, &j, key), old, new);
		pool_release(mark);
	}
	changed_module = NULL;
	return count;
}

void drop_copies(struct snapshot *snapshot, struct snapshot *originals)
{
	struct definition *all = snapshot->definitions.at;
	size_t nr_kept = 0, first = 0;

	for (size_t i = 0; i < snapshot->definitions.count; i++) {
		size_t end;

		while (definition_at(originals, first) &&
		       compare_definitions(definition_at(originals, first), &all[i]) < 0)
			first++;
		end = first;
		if (!has_equal(take(originals, &end, &all[i]), &all[i]))
			all[nr_kept++] = all[i];
	}
	snapshot->definitions.count = nr_kept;
}
