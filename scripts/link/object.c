// SPDX-License-Identifier: GPL-2.0-or-later
/* Choosing among a file's CTF, DWARF and BTF, and reading its dicts. */
#include <err.h>

#include "core/decode/ctf.h"
#include "debug_file.h"
#include "lib/file/input.h"
#include "lib/file/unpack.h"
#include "object.h"
#include "read/dict.h"
#include "write/access.h"
#include "write/output.h"

struct object {
	const char *path;
	const struct object_options *options;
	struct contents contents;
	/* Its catalog is NULL until the file's CTF or BTF is open. */
	struct input input;
	struct debug_file debug;
};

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

static int open_dicts(struct object *object, enum payload_format format)
{
	struct input_options options = {
		.format = format,
		.array_order = object->options->array_order,
	};
	int error = input_open_contents(&object->input, object->path, &object->contents, &options);

	if (error != -ENOLINK && (error || !object->input.parent))
		return error;
	/* A module's BTF, which is better with its kernel's than with the stubs of .BTF.base. */
	input_close(&object->input);
	options.parent_path = object->options->btf_base;
	options.infer_parent = true;
	return input_open_contents(&object->input, object->path, &object->contents, &options);
}

static bool refuse(const struct object *object)
{
	warnx("%s: %s", object->input.culprit ?: object->path, object->input.message);
	return false;
}

/* The file has no CTF. */
static bool add_best_of_rest(struct linker *linker, struct object *object)
{
	struct debug_file *debug = &object->debug;
	int error;

	if (debug->state == DWARF_OPEN)
		return debug_file_add(debug, linker);
	error = open_dicts(object, PAYLOAD_ANY);
	if (error == -ENOEXEC && debug->state == DWARF_UNREADABLE) {
		debug_file_explain(debug, "");
		return false;
	}
	/* Such as Rust's objects among a program's. */
	if (error == -ENOEXEC && debug->census.nr_foreign) {
		debug_file_explain(debug, ", so it is skipped");
		return true;
	}
	if (error)
		return refuse(object);
	if (debug->state == DWARF_UNREADABLE)
		debug_file_explain(debug, ", so its BTF is used");
	return add_dicts(linker, &object->input, object->path);
}

/* Returns false after saying why it cannot.  By default, a lack of CTF is no failure. */
static bool open_preferred(struct object *object)
{
	enum object_format from = object->options->from;
	int error;

	if (from == FROM_DWARF)
		return true;
	error = open_dicts(object, from == FROM_BTF ? PAYLOAD_BTF : PAYLOAD_CTF);
	return !error || (error == -ENOEXEC && from == FROM_BEST) || refuse(object);
}

/* The new dict has all that such a file has, so it may take the file's place. */
static bool is_plain_dict(const struct object *object)
{
	return ctfq_is_ctf(&object->contents.bytes) && object->input.catalog &&
	       object->input.catalog->nr_slots == 1;
}

/* A compiler writes no DWARF for a file that the preprocessor has emptied. */
static bool add_nothing(struct linker *linker, const struct object *object)
{
	struct unit unit;
	bool ok;

	unit_init(&unit);
	unit.big_endian = elf_getident(object->debug.file.elf, NULL)[EI_DATA] == ELFDATA2MSB;
	ok = linker_add_unit(linker, &unit, object->path, NULL);
	unit_free(&unit);
	return ok;
}

static bool add_types(struct linker *linker, struct object *object)
{
	/* Whichever is used, only DWARF shows that gcc's plugin has shuffled the structs. */
	if (!open_preferred(object) ||
	    !debug_file_open(&object->debug, &object->contents, object->path))
		return false;
	if (!is_plain_dict(object) && !output_spares(object->path))
		return false;
	if (object->input.catalog)
		return add_dicts(linker, &object->input, object->path);
	if (object->options->from == FROM_BEST)
		return add_best_of_rest(linker, object);
	if (object->debug.state == DWARF_OPEN)
		return debug_file_add(&object->debug, linker);
	if (object->debug.state == DWARF_ABSENT && object->debug.census.nr_foreign) {
		debug_file_explain(&object->debug, ", so it is skipped");
		return true;
	}
	if (object->debug.state == DWARF_ABSENT && linker->partial &&
	    elf_kind(object->debug.file.elf) == ELF_K_ELF)
		return add_nothing(linker, object);
	debug_file_explain(&object->debug, "");
	return false;
}

bool object_add(struct linker *linker, const char *path, const struct object_options *options)
{
	struct object object = { .path = path, .options = options };
	struct ctfq_opener why = {};
	bool ok;

	if (unpack_file(&why, &object.contents, path)) {
		warnx("%s: %s", path, why.message);
		return false;
	}
	access_note_input(path);
	access_note_input(options->btf_base);
	ok = add_types(linker, &object);
	debug_file_close(&object.debug);
	input_close(&object.input);
	contents_free(&object.contents);
	return ok;
}
