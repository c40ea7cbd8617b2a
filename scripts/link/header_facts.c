// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Checks that a folder of headers belongs to the kernel, and adds what the headers know to its
 * types: constants, variables, array dimensions and __percpu marks.
 */
#include <elf.h>
#include <err.h>

#include "header_dict.h"
#include "header_facts.h"
#include "headers/constants.h"
#include "headers/declared.h"
#include "object.h"
#include "read/dict.h"
#include "same_build.h"
#include "write/access.h"

#define REMEDY "give the headers that this kernel was built with"

bool headers_suit_banner(const struct kdir *kdir, const struct banner *banner)
{
	char shown[PRINTABLE_SIZE], kernels_shown[PRINTABLE_SIZE];

	if (*kdir->release && strcmp(kdir->release, banner->release)) {
		warnx("%s: these are the headers of %s, and the kernel is %s: " REMEDY, kdir->path,
		      printable_copy(shown, kdir->release),
		      printable_copy(kernels_shown, banner->release));
		return false;
	}
	if (*kdir->version && *banner->version && !banner_has_version(banner, kdir->version)) {
		warnx("%s: these are the headers of the build '%s', and the kernel is '%s': " REMEDY,
		      kdir->path, printable_copy(shown, kdir->version),
		      printable_copy(kernels_shown, banner->version));
		return false;
	}
	return true;
}

static bool check_banner(const struct header_facts *facts, struct ctfq_bytes image)
{
	struct banner banner;

	if (banner_find(&banner, image))
		return headers_suit_banner(&facts->kdir, &banner);
	if (facts->options->needs_banner)
		warnx("%s: only the kernel's image can show that these headers are its own: install it",
		      facts->kdir.path);
	return !facts->options->needs_banner;
}

bool header_facts_load(struct header_facts *facts, const struct header_options *options,
		       struct ctfq_bytes image)
{
	struct unit *unit = &facts->unit;
	struct ctfq_dict *dict;
	bool ok;

	*facts = (struct header_facts){ options };
	if (!options->kdir)
		return true;
	if (!kdir_read(&facts->kdir, options->kdir) || !check_banner(facts, image))
		return false;
	access_note_input(options->kdir);
	dict = header_dict_make(&facts->kdir, options);
	if (!dict)
		return false;
	unit_init(unit);
	ok = read_dict(unit, &(struct dict_source){ .dict = dict, .path = options->kdir });
	ctfq_dict_free(dict);

	lender_init(&facts->lender, LEND_MARKS_AND_DIMENSIONS, &unit->graph);
	for (size_t i = 0; i < unit->symbols.count; i++)
		lender_add_variable(&facts->lender, unit->symbols.at[i].name,
				    unit->symbols.at[i].type);
	return ok;
}

void header_facts_free(struct header_facts *facts)
{
	lender_free(&facts->lender);
	unit_free(&facts->unit);
	*facts = (struct header_facts){};
}

void header_facts_lend(const struct header_facts *facts, struct linker *linker)
{
	if (header_facts_exist(facts))
		linker->lender = &facts->lender;
}

static bool has_layout(const struct definitions *kernel, const struct graph *headers, u32 id)
{
	definitions_for_each(kernel, headers, id, own)
		if (same_layout(kernel->graph, own, headers, id))
			return true;
	return false;
}

/*
 * Compares the layouts of core structs, such as task_struct, in the headers and in the kernel.
 * The version banner is not enough: it does not show the configuration, and some inputs lack it.
 */
static bool check_structs(const struct header_facts *facts, const struct definitions *kernel)
{
	const struct graph *headers = &facts->unit.graph;
	bool compared_any = false;

	for (u32 id = 1; id < headers->nodes.count; id++) {
		const struct node *node = graph_node(headers, id);

		if (node->kind != CTFQ_KIND_STRUCT || !is_core_tag(name_text(node->name)) ||
		    !definitions_first(kernel, headers, id))
			continue;
		if (!has_layout(kernel, headers, id)) {
			warnx("%s: its struct %s is not the kernel's: " REMEDY, facts->kdir.path,
			      name_text(node->name));
			return false;
		}
		compared_any = true;
	}
	if (!compared_any)
		warnx("%s: nothing shows that these headers belong to the input, %s",
		      facts->kdir.path, "which has no struct module, task_struct or the like");
	return compared_any;
}

static void start_unit(struct unit *unit, const struct header_facts *facts)
{
	unit_init(unit);
	unit->big_endian = facts->unit.big_endian;
	unit->pointer_size = facts->unit.pointer_size;
}

/* Adds to @names the name of each symbol that the linker already has. */
static void note_symbols(const struct linker *linker, struct map *names)
{
	for (size_t i = 0; i < linker->symbols.list.count; i++)
		map_set(names, linker->symbols.list.at[i].name, true);
}

/*
 * Whether the kernel may define a variable of the headers' type @id.  Code that defines a variable
 * has its struct's definition, so if the kernel's types lack that, the variable is a module's.
 */
static bool may_be_kernels(const struct graph *headers, u32 id, const struct definitions *kernel)
{
	const struct node *node = graph_node(headers, graph_unqualified(headers, id));

	return node->kind != CTFQ_KIND_FORWARD || definitions_complete(kernel, node);
}

/*
 * Adds the headers' variables that the kernel's types lack.  A variable that a module exports is
 * skipped, because it belongs in that module's dict.  So is one whose symbol is static, because
 * that is a different variable with the same name.
 */
static void declare_kernel_variables(const struct header_facts *facts, const struct linker *linker,
				     const struct input *image, const struct definitions *kernel,
				     struct unit *unit)
{
	struct map taken = {}, wanted = {};
	struct symtab symtab = {};

	note_symbols(linker, &taken);
	kdir_read_module_exports(&facts->kdir, &taken);
	object_read_symtab(&symtab, image);
	for (size_t i = 0; i < facts->unit.symbols.count; i++) {
		const struct unit_symbol *variable = &facts->unit.symbols.at[i];
		enum linkage linkage = symtab_linkage(&symtab, name_text(variable->name));

		if (map_get(&taken, variable->name))
			continue;
		if (image->nr_symbols ? linkage != LOCAL && linkage != ABSENT :
					may_be_kernels(&facts->unit.graph, variable->type, kernel))
			map_set(&wanted, variable->name, true);
	}
	symtab_free(&symtab);
	declared_variables(unit, &facts->unit, kernel, &wanted);
	map_free(&taken);
	map_free(&wanted);
}

static bool add_to_kernel(struct header_facts *facts, struct linker *linker,
			  const struct input *image, const struct definitions *kernel)
{
	struct constants constants = {};
	struct unit unit;
	bool ok;

	start_unit(&unit, facts);
	if (linker->lacks_variables)
		declare_kernel_variables(facts, linker, image, kernel, &unit);
	constants_from_graph(&constants, &facts->unit.graph);
	for (size_t i = 0; i < facts->options->omitted.count; i++)
		constants_omit(&constants, facts->options->omitted.at[i]);
	constants_drop_enumerators(&constants, kernel->graph);
	constants_drop_enumerators(&constants, &unit.graph);
	constants_to_graph(&constants, &unit.graph);
	facts->nr_constants = constants.list.count;
	facts->nr_variables = unit.symbols.count;

	ok = linker_add_unit(linker, &unit, facts->kdir.path, NULL);
	free(constants.list.at);
	unit_free(&unit);
	return ok;
}

bool header_facts_add(struct header_facts *facts, struct linker *linker, const struct input *image)
{
	struct definitions kernel;
	bool ok;

	if (!header_facts_exist(facts))
		return true;
	definitions_init(&kernel, &linker->known.graph);
	ok = check_structs(facts, &kernel) && add_to_kernel(facts, linker, image, &kernel);
	definitions_free(&kernel);
	return ok;
}

/* Puts in @wanted the declared variables that the module defines and its BTF lacks. */
static void find_module_variables(const struct header_facts *facts, const struct linker *linker,
				  const struct input *module, struct map *wanted)
{
	struct map taken = {};

	note_symbols(linker, &taken);
	for (size_t i = 0; i < module->nr_symbols; i++) {
		const struct input_symbol *symbol = &module->symbols[i];
		u32 name;

		if (!symbol->defined || symbol->type != STT_OBJECT || symbol->binding == STB_LOCAL)
			continue;
		name = name_of(symbol->name);
		if (map_get(&facts->lender.variables, name) && !map_get(&taken, name))
			map_set(wanted, name, true);
	}
	map_free(&taken);
}

bool header_facts_add_to_module(const struct header_facts *facts, struct linker *linker,
				const struct input *module)
{
	struct definitions known;
	struct map wanted = {};
	struct unit unit;
	bool ok;

	find_module_variables(facts, linker, module, &wanted);
	if (!wanted.nr_used)
		return true;
	definitions_init(&known, &linker->known.graph);
	start_unit(&unit, facts);
	declared_variables(&unit, &facts->unit, &known, &wanted);
	ok = linker_add_unit(linker, &unit, facts->kdir.path, NULL);
	unit_free(&unit);
	definitions_free(&known);
	map_free(&wanted);
	return ok;
}
