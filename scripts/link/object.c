// SPDX-License-Identifier: GPL-2.0-or-later
/* Reading a file's types as units. */
#include <err.h>

#include "object.h"
#include "read/dict.h"

static void read_symtab(struct symtab *symtab, const struct input *input)
{
	for (size_t i = 0; i < input->nr_symbols; i++) {
		const struct input_symbol *symbol = &input->symbols[i];
		struct symtab_entry entry = {
			.name = symbol->name,
			.type = symbol->type,
			.binding = symbol->binding,
			.defined = symbol->defined,
		};

		symtab_add(symtab, &entry);
	}
}

static bool add_dict(struct linker *linker, const struct dict_source *source, bool with_symbols,
		     u32 **merged)
{
	struct unit unit;
	bool ok;

	unit_init(&unit);
	ok = read_dict(&unit, source);
	if (!with_symbols)
		unit.symbols.count = 0;
	ok = ok && linker_add_unit(linker, &unit, source->path, merged);
	unit_free(&unit);
	return ok;
}

/* All the children in one file have the same parent. */
static const struct ctfq_dict *parent_in(const struct ctfq_catalog *catalog)
{
	const struct ctfq_dict *dict;

	ctfq_catalog_for_each(catalog, dict)
		if (dict->parent)
			return dict->parent;
	return NULL;
}

static bool add_dicts(struct linker *linker, const struct input *input, const char *path)
{
	const struct ctfq_dict *parent = parent_in(input->catalog);
	struct dict_source source = { .dict = parent, .path = path };
	struct symtab symtab = {};
	u32 *parent_nodes = NULL;
	bool ok;

	/* A raw dict has no symbol table to be judged by. */
	read_symtab(&symtab, input);
	source.symtab = input->machine ? &symtab : NULL;
	/* A parent from another file only lends its types. */
	ok = !parent || add_dict(linker, &source, !input->parent, &parent_nodes);
	source.parent_nodes = parent_nodes;
	ctfq_catalog_for_each(input->catalog, source.dict)
		if (source.dict != parent)
			ok = ok && add_dict(linker, &source, true, NULL);
	symtab_free(&symtab);
	free(parent_nodes);
	return ok;
}

bool object_add(struct linker *linker, const char *path, const struct object_options *options)
{
	struct input_options input_options = { .array_order = options->array_order };
	struct input input;
	bool ok;

	if (input_open(&input, path, &input_options)) {
		warnx("%s: %s", path, input.message);
		return false;
	}
	ok = add_dicts(linker, &input, path);
	input_close(&input);
	return ok;
}
