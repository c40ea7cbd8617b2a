// SPDX-License-Identifier: GPL-2.0-or-later
/* Copies the definitions that `ctfq diff` compares out of one kernel or file. */
#include "ctfq/query/constants.h"
#include "lib/platform/words.h"
#include "snapshot.h"

static const char *c_type_once(struct snapshot *snapshot, u64 type)
{
	u32 number = map_get(&snapshot->c_type_numbers, type);

	if (!type)
		return "";
	if (!number) {
		number = vector_add(&snapshot->c_types, c_type(type)) + 1;
		map_set(&snapshot->c_type_numbers, type, number);
	}
	return snapshot->c_types.at[number - 1];
}

static void add_item(struct snapshot *snapshot, struct item item)
{
	item.is_flattened = snapshot->coverage->flattens;
	vector_add(&snapshot->items, item);
}

static void add_member(void *snapshot, const char *path, const struct libctfq_entry *member,
		       u64 bit)
{
	add_item(snapshot, (struct item){
		.name = pool_string(path, strlen(path)),
		.type = c_type_once(snapshot, member->type),
		.place = bit,
		.bits = member->bit_size ?: member->size * 8,
		.traits = member->traits,
		.is_bitfield = member->bit_size,
	});
}

static struct item enumerator_item(const char *name, const struct libctfq_entry *enumerator)
{
	return (struct item){
		.name = name,
		.place = enumerator->value,
		.traits = enumerator->traits & ~CTFQ_SIZED,
	};
}

static int compare_items(const void *a, const void *b)
{
	return strcmp(((const struct item *)a)->name, ((const struct item *)b)->name);
}

/* The new definition takes over the items added since the previous definition. */
static void add_definition(struct snapshot *snapshot, enum definition_class class,
			   struct item whole)
{
	struct definition definition = { class, whole, NULL, snapshot->items.count };
	size_t size = definition.nr_items * sizeof(whole);

	definition.whole.is_flattened = snapshot->coverage->flattens;
	if (size) {
		definition.items = memcpy(pool_alloc(size), snapshot->items.at, size);
		qsort(definition.items, definition.nr_items, sizeof(whole), compare_items);
	}
	snapshot->items.count = 0;
	vector_add(&snapshot->definitions, definition);
}

static void add_items_of(struct snapshot *snapshot, const struct libctfq_entry *entry, u64 body)
{
	const struct member_visitor visitor = { add_member, snapshot };

	if (!body || describe(body).kind != CTFQ_KIND_ENUM) {
		walk_members(&visitor, entry);
		return;
	}
	libctfq_for_each(members_of(body), enumerator)
		add_item(snapshot,
			 enumerator_item(pool_printf("%s.%s", entry->name, enumerator->name), enumerator));
}

static void add_type(struct snapshot *snapshot, const struct libctfq_entry *entry)
{
	struct item whole = { entry->name, .bits = entry->size * 8, .traits = entry->traits };
	bool is_typedef = entry->kind == CTFQ_KIND_TYPEDEF;
	u64 body = body_named_by(entry);

	if (!*entry->name || (!body && !is_typedef))
		return;
	add_items_of(snapshot, entry, body);
	whole.type = c_type_once(snapshot, is_typedef ? describe(entry->type).referenced : body);
	add_definition(snapshot, is_typedef ? CLASS_TYPEDEF : CLASS_TAG, whole);
	snapshot->definitions.at[snapshot->definitions.count - 1].keyword = ctfq__kind_name(entry->kind);
}

/* Only functions are added, since most sources describe few of their variables. */
static void add_symbol(struct snapshot *snapshot, const struct libctfq_entry *entry)
{
	struct ctfq_description is = { .type = entry->type, .kind = entry->kind };

	if (is.kind >= CTFQ_KIND_TYPEDEF)
		is = describe_resolved(entry->type);
	if (is.kind == CTFQ_KIND_FUNCTION)
		add_definition(snapshot, CLASS_FUNCTION,
			       (struct item){ entry->name, c_type_once(snapshot, is.type) });
}

static void add_enumerator(struct snapshot *snapshot, const struct libctfq_entry *entry)
{
	add_definition(snapshot, CLASS_ENUMERATOR, enumerator_item(entry->name, entry));
}

void snapshot_add_dict(struct snapshot *snapshot, u32 dict)
{
	libctfq_for_each(types_of(dict), entry) {
		/* #defines and flat copies depend on how a dict was made, and not on the kernel. */
		if (holds_constants(entry) || ends_with(entry->name, FLAT_SUFFIX))
			continue;
		add_type(snapshot, entry);
		if (entry->kind == CTFQ_KIND_ENUM && !*entry->name &&
		    !(entry->traits & CTFQ_OPAQUE))
			libctfq_for_each(members_of(entry->type), enumerator)
				add_enumerator(snapshot, enumerator);
	}
	libctfq_for_each(symbols_of(dict), symbol)
		add_symbol(snapshot, symbol);
}

static const struct space {
	enum ctfq_what what;
	void (*add)(struct snapshot *snapshot, const struct libctfq_entry *entry);
} spaces[] = {
	{ CTFQ_FIND_TYPE, add_type },
	{ CTFQ_FIND_SYMBOL, add_symbol },
	{ CTFQ_FIND_ENUMERATOR, add_enumerator },
};

static const struct space *const space_of_class[] = {
	[CLASS_TAG] = &spaces[0],
	[CLASS_TYPEDEF] = &spaces[0],
	[CLASS_FUNCTION] = &spaces[1],
	[CLASS_ENUMERATOR] = &spaces[2],
};

bool snapshot_add_name(struct snapshot *snapshot, const char *text)
{
	size_t before = snapshot->definitions.count;

	for (size_t i = 0; i < ARRAY_SIZE(spaces) && snapshot->definitions.count == before; i++) {
		struct libctfq_failure *failure;
		struct libctfq_entry **candidates;
		int count = ctfq__candidates(source, spaces[i].what, text, &candidates, &failure);

		/* Text such as "struct x" is a syntax error as a symbol or an enumerator. */
		if ((count == -ENOENT && failure->reason != CTFQ_REASON_NO_DICT) ||
		    (count == -EINVAL && i))
			ctfq__free(failure);
		else if (count < 0)
			coverage_explain(snapshot->coverage, text, failure);
		libctfq_for_each(keep_entries(candidates, NULL), candidate) {
			size_t at = snapshot->definitions.count;

			spaces[i].add(snapshot, candidate);
			if (spaces[i].what == CTFQ_FIND_ENUMERATOR && is_macro(candidate->type))
				snapshot->has_macro = true;
			if (at < snapshot->definitions.count)
				snapshot->definitions.at[at].module =
					coverage_module(snapshot->coverage, candidate->dict);
		}
	}
	return snapshot->definitions.count > before;
}

/* What @side has under the name of @wanted, in the dict named @scope if that is not NULL. */
static struct libctfq_entry **namesakes_of(const struct definition *wanted, const struct coverage *side,
					   const char *scope)
{
	const char *text = pool_printf("%s%s%s %s", scope ?: "", scope ? ":" : "", wanted->keyword ?: "",
				       wanted->whole.name);
	struct libctfq_entry **candidates = NULL;

	ctfq__candidates(side->source, space_of_class[wanted->class]->what, text, &candidates, NULL);
	return keep_entries(candidates, NULL);
}

/* Whether @side defines the name of @wanted in @module itself or, if that is NULL, in the kernel. */
static bool is_defined_in(const struct definition *wanted, const struct coverage *side,
			  const char *module)
{
	const struct libctfq_dict *dict;

	if (!module)
		return *namesakes_of(wanted, side, KERNEL_NAME);
	dict = coverage_find_module(side, module);
	libctfq_for_each(namesakes_of(wanted, side, module), namesake)
		if (dict && namesake->dict == dict->id)
			return true;
	return false;
}

/* @wanted is one of @other's.  It has not moved to a place where @other has its name as well. */
static void borrow(struct snapshot *snapshot, const struct definition *wanted,
		   const struct coverage *other)
{
	const char *scope = snapshot->module ? KERNEL_NAME : NULL;
	size_t first = snapshot->definitions.count;

	libctfq_for_each(namesakes_of(wanted, snapshot->coverage, scope), candidate) {
		const char *module = coverage_module(snapshot->coverage, candidate->dict);

		if (!module && !snapshot->module)
			continue;
		if (other == snapshot->coverage || !is_defined_in(wanted, other, module))
			space_of_class[wanted->class]->add(snapshot, candidate);
	}
	for (size_t i = first; i < snapshot->definitions.count; i++)
		snapshot->definitions.at[i].is_borrowed = true;
}

void snapshot_borrow(struct snapshot *snapshot, const struct snapshot *other)
{
	size_t nr_own = snapshot->definitions.count;

	for (size_t i = 0; i < other->definitions.count; i++) {
		const struct definition *wanted = &other->definitions.at[i];

		if (wanted->is_borrowed || (i && !compare_definitions(wanted - 1, wanted)))
			continue;
		if (!nr_own || !bsearch(wanted, snapshot->definitions.at, nr_own, sizeof(*wanted),
					compare_definitions))
			borrow(snapshot, wanted, other->coverage);
	}
	snapshot_sort(snapshot);
}

int compare_definitions(const void *a, const void *b)
{
	const struct definition *first = a, *second = b;
	int order = strcmp(first->whole.name, second->whole.name);

	return order ?: (int)first->class - (int)second->class;
}

void snapshot_sort(struct snapshot *snapshot)
{
	if (snapshot->definitions.count)
		qsort(snapshot->definitions.at, snapshot->definitions.count,
		      sizeof(struct definition), compare_definitions);
}

void snapshot_free(struct snapshot *snapshot)
{
	free(snapshot->definitions.at);
	free(snapshot->items.at);
	free(snapshot->c_types.at);
	map_free(&snapshot->c_type_numbers);
}
