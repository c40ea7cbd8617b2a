// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Whether two types are the same definition.  Typedefs and qualifiers move no
 * byte and are passed over.  Behind more pointers than a query will follow, a
 * struct, union or enum is known by its tag.
 */
#include "compare.h"
#include "core/dict/walk.h"

#define COMPARED_FLAGS (CTFQ_SIZED | CTFQ_SIGNED | CTFQ_VARARGS | CTFQ_UNORDERED | CTFQ_WRAPPED)

struct comparison {
	const struct ctfq_dict *left;
	const struct ctfq_dict *right;
	u32 *work;
	bool *alike;
	u32 height;
	struct pair {
		u32 left;
		u32 right;
		/* The next item to compare. */
		u32 next:24;
		/* How many more pointers the comparison may follow; -1 once it is past them. */
		s32 pointers_left:8;
	} stack[CTFQ_MAX_DEPTH];
};

static bool same_name(struct comparison *comparison, const char *left, const char *right)
{
	ctfq_spend(comparison->work, strlen(left) / 8);
	return !strcmp(left, right);
}

static bool same_tag_kind(const struct ctfq_type *left, const struct ctfq_type *right)
{
	u32 a = left->kind == CTFQ_KIND_FORWARD ? left->tag_kind : left->kind;
	u32 b = right->kind == CTFQ_KIND_FORWARD ? right->tag_kind : right->kind;

	return !a || !b || a == b;
}

static int push(struct comparison *comparison, u32 left, u32 right, int pointers_left)
{
	/* A list node points to itself; that pair is being settled already. */
	for (u32 i = 0; i < comparison->height; i++)
		if (comparison->stack[i].left == left && comparison->stack[i].right == right)
			return 1;
	if (comparison->height == CTFQ_MAX_DEPTH)
		return -EOVERFLOW;
	comparison->stack[comparison->height++] = (struct pair){ left, right, 0, pointers_left };
	return 1;
}

/* Compares what needs no stack, and pushes a pair that has items.  Returns 1 if equal so far. */
static int compare(struct comparison *comparison, u32 left, u32 right, int pointers_left)
{
	while (ctfq_spend(comparison->work, 1)) {
		const struct ctfq_type *a, *b;
		const char *name;

		left = ctfq_resolve(comparison->left, left);
		right = ctfq_resolve(comparison->right, right);
		a = ctfq_type(comparison->left, left);
		b = ctfq_type(comparison->right, right);
		name = ctfq_type_name(comparison->left, left);
		if (a == b)
			return 1;

		if (ctfq_is_tagged(a) && ctfq_is_tagged(b)) {
			if (!same_tag_kind(a, b) ||
			    !same_name(comparison, name, ctfq_type_name(comparison->right, right)))
				return 0;
			if (a->kind == CTFQ_KIND_FORWARD || b->kind == CTFQ_KIND_FORWARD)
				return 1;
			if (pointers_left < 0 && *name) {
				*comparison->alike = true;
				return 1;
			}
		}
		if (a->kind != b->kind || a->size != b->size || a->count != b->count ||
		    (a->flags ^ b->flags) & COMPARED_FLAGS)
			return 0;

		if (a->kind == CTFQ_KIND_INTEGER || a->kind == CTFQ_KIND_FLOAT)
			return a->spelling == b->spelling &&
			       (a->spelling || same_name(comparison, name,
							 ctfq_type_name(comparison->right, right)));
		if (a->kind == CTFQ_KIND_FUNCTION || ctfq_is_tagged(a)) {
			int pushed = a->count ? push(comparison, left, right, pointers_left) : 1;

			if (pushed < 0)
				return pushed;
		}
		if (!ctfq_has_ref(a))
			return 1;
		if (a->kind == CTFQ_KIND_POINTER && pointers_left >= 0)
			pointers_left--;
		left = a->ref;
		right = b->ref;
	}
	return -EOVERFLOW;
}

static int compare_next_item(struct comparison *comparison)
{
	struct pair *pair = &comparison->stack[comparison->height - 1];
	const struct ctfq_type *type = ctfq_type(comparison->left, pair->left);
	struct ctfq_item a, b;

	if (pair->next == type->count) {
		comparison->height--;
		return 1;
	}
	a = ctfq_item(comparison->left, pair->left, pair->next);
	b = ctfq_item(comparison->right, pair->right, pair->next++);
	/* Parameters' names are no part of a type. */
	if (a.value != b.value || a.bit_size != b.bit_size ||
	    (type->kind != CTFQ_KIND_FUNCTION && !same_name(comparison, a.name, b.name)))
		return 0;
	if (type->kind == CTFQ_KIND_ENUM)
		return ctfq_spend(comparison->work, 1) ? 1 : -EOVERFLOW;
	return compare(comparison, a.type, b.type, pair->pointers_left);
}

/*
 * Looks behind so many @pointers, and sets @alike if it took two types further
 * on as equal by their tags.  Returns 1 if equal, 0 if not, or -EOVERFLOW.
 */
int ctfq_compare(const struct ctfq_match *left, const struct ctfq_match *right, u32 pointers,
		 u32 *work, bool *alike)
{
	struct comparison comparison = { left->dict, right->dict, work, alike };
	int equal = compare(&comparison, left->type, right->type, pointers);

	while (equal > 0 && comparison.height)
		equal = compare_next_item(&comparison);
	return equal;
}
