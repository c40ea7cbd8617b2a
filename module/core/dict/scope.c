// SPDX-License-Identifier: GPL-2.0-or-later
/* Finding a dict by its ID, its name, or a handle of one of its types. */
#include "scope.h"

const struct ctfq_catalog *ctfq_view_next(const struct ctfq_view *view,
					  const struct ctfq_catalog *catalog)
{
	return catalog == view->kernel ? view->loaded : catalog->next;
}

/* As for modprobe, - and _ are the same. */
bool ctfq_dict_name_is(const char *name, const char *text, size_t length)
{
	for (; length && *name; length--, name++, text++)
		if ((*name == '-' ? '_' : *name) != (*text == '-' ? '_' : *text))
			return false;
	return !length && !*name;
}

bool ctfq_dict_is_named(const struct ctfq_dict *dict, const char *text, size_t length)
{
	return ctfq_dict_name_is(dict->name, text, length) ||
	       (dict->alias && ctfq_dict_name_is(dict->alias, text, length));
}

int ctfq_scope_by_id(const struct ctfq_view *view, u32 id, struct ctfq_scope *scope)
{
	*scope = (struct ctfq_scope){ view->kernel };
	if (!id)
		return 0;
	ctfq_view_for_each(view, scope->catalog) {
		if (scope->catalog->id == id)
			return 0;
		ctfq_catalog_for_each(scope->catalog, scope->dict)
			if (scope->dict->id == id)
				return 0;
	}
	return -ESTALE;
}

static int find_named(const struct ctfq_catalog *catalog, const char *text, size_t length,
		      struct ctfq_scope *scope)
{
	const struct ctfq_dict *dict;
	int err = -ENOENT;

	ctfq_catalog_for_each(catalog, dict) {
		if (!ctfq_dict_is_named(dict, text, length))
			continue;
		/* Source files can share a name; a module is seen twice only as it is reloaded. */
		if (!err && catalog->peers && dict->source != CTFQ_SOURCE_MODULE)
			return -ENOTUNIQ;
		*scope = (struct ctfq_scope){ catalog, dict };
		err = 0;
	}
	return err;
}

/* Looks in @scope's own catalog first. */
int ctfq_scope_by_name(const struct ctfq_view *view, const char *text, size_t length,
		       struct ctfq_scope *scope)
{
	const struct ctfq_catalog *first = scope->catalog, *catalog;
	int err = find_named(first, text, length, scope);

	ctfq_view_for_each(view, catalog)
		if (err == -ENOENT && catalog != first)
			err = find_named(catalog, text, length, scope);
	return err;
}

/* Afterwards the handle's low half is a valid ID in scope->dict. */
int ctfq_scope_by_handle(const struct ctfq_view *view, u64 handle, struct ctfq_scope *scope)
{
	int err = ctfq_scope_by_id(view, handle >> 32, scope);
	const struct ctfq_dict *dict = scope->dict;

	if (err)
		return err;
	if (!dict || (u32)handle - dict->first_type >= dict->nr_types ||
	    ctfq_type(dict, handle)->kind == CTFQ_KIND_NONE)
		return -EINVAL;
	return 0;
}
