// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The headers are compiled with DWARF, beside a pointer to each declared variable.  Most compilers
 * record nothing for __percpu, so the headers are compiled a second time with __percpu defined as
 * volatile.  Whatever is volatile only in the second result is per-CPU.  That compilation leaves
 * out the inline functions' bodies, in which a _Generic may have no case for a volatile type.
 */
#include <err.h>

#include "link/merge/lend.h"
#include "link/read/dwarf_units.h"
#include "types.h"

#define POINTER_PREFIX "__ctfq_pointer_to_"

/* Writes a pointer to extern variable @index.  The #undef removes any macro of the same name. */
static void write_pointer(FILE *source, size_t index, const void *context)
{
	const struct listing *listing = context;
	const char *name = name_text(listing->externs.at[index]);

	fprintf(source, "#undef %s\n", name);
	probe_start_line(source, index);
	fprintf(source, "__typeof__(%s) *" POINTER_PREFIX "%s;\n", name, name);
}

/* The object has only one unit.  Swap it with the caller's empty unit, to avoid a copy. */
static bool take_unit(void *context, struct unit *unit)
{
	struct unit *destination = context, empty = *destination;

	*destination = *unit;
	*unit = empty;
	return true;
}

static bool read_unit(const char *kdir, const struct contents *contents, const char *path,
		      struct unit *unit)
{
	struct dwarf_census census = {};
	struct dwarf_file file;
	bool ok = dwarf_file_open(&file, contents, path) == DWARF_OPEN &&
		  dwarf_take_census(&file, &census) && census.nr_useful == 1 &&
		  !*census.randomised && dwarf_read_units(&file, take_unit, unit);

	if (*census.randomised)
		warnx("%s: the kernel is built with gcc's randomize_layout plugin, %s", kdir,
		      "and gcc describes structs as they were before the plugin shuffled them");
	else if (!ok)
		warnx("%s: cannot read the headers' DWARF: %s", kdir,
		      *file.message ? file.message : "the compiler wrote none");
	dwarf_file_close(&file);
	return ok;
}

static bool compile_unit(struct probe *probe, enum compiler_job job,
			 const struct questions *questions, struct unit *unit)
{
	const struct compiler *compiler = probe->compiler;
	struct contents contents;
	char path[PATH_MAX];
	int error;
	bool ok;

	if (!probe_ask(probe, job, questions))
		return false;
	error = contents_read(&contents, workspace_path(&compiler->workspace, COMPILER_OUTPUT, path));
	if (error) {
		warnx("%s: %s", path, strerror(-error));
		return false;
	}
	ok = read_unit(compiler->kdir->path, &contents, path, unit);
	contents_free(&contents);
	return ok;
}

/*
 * Compiles the headers again to find what is __percpu, and tags that in @unit.  A variable whose
 * pointer does not compile this time is removed from @unit.
 */
static bool add_marks(struct probe *probe, const struct listing *listing,
		      struct questions *questions, struct unit *unit)
{
	struct lender lender;
	struct unit marked;
	char *preamble;
	size_t kept = 0;

	if (asprintf(&preamble, "#undef __percpu\n#define __percpu volatile %s\n",
		     name_text(listing->percpu_body)) < 0)
		err(out_of_memory_status, NULL);
	questions->preamble = preamble;
	unit_init(&marked);
	if (!compile_unit(probe, JOB_DECLARATIONS, questions, &marked)) {
		unit_free(&marked);
		free(preamble);
		return false;
	}
	lender_init(&lender, LEND_VOLATILE_AS_MARKS, &marked.graph);
	for (size_t i = 0; i < marked.symbols.count; i++)
		lender_add_variable(&lender, marked.symbols.at[i].name, marked.symbols.at[i].type);
	lend(&lender, unit);
	for (size_t i = 0; i < unit->symbols.count; i++)
		if (map_get(&lender.variables, unit->symbols.at[i].name))
			unit->symbols.at[kept++] = unit->symbols.at[i];
	unit->symbols.count = kept;

	lender_free(&lender);
	unit_free(&marked);
	free(preamble);
	return true;
}

static bool is_function(const struct graph *graph, u32 id)
{
	const struct node *node = graph_node(graph, id);

	while (node_is_qualifier_or_tag(node) || node->kind == CTFQ_KIND_TYPEDEF)
		node = graph_node(graph, node->ref);
	return node->kind == CTFQ_KIND_FUNCTION;
}

/* Replaces each pointer from write_pointer() with its variable, and drops all other symbols. */
static void follow_pointers(struct unit *unit)
{
	size_t kept = 0;

	for (size_t i = 0; i < unit->symbols.count; i++) {
		struct unit_symbol symbol = unit->symbols.at[i];
		char name[CTFQ_MAX_NAME];

		if (strncmp(name_text(symbol.name), POINTER_PREFIX, strlen(POINTER_PREFIX)))
			continue;
		snprintf(name, sizeof(name), "%s", name_text(symbol.name) + strlen(POINTER_PREFIX));
		symbol.name = name_of(name);
		symbol.type = graph_node(&unit->graph, symbol.type)->ref;
		if (!is_function(&unit->graph, symbol.type))
			unit->symbols.at[kept++] = symbol;
	}
	unit->symbols.count = kept;
}

bool compile_types(struct probe *probe, const struct listing *listing, struct unit *unit)
{
	struct questions questions = {
		.with_type_headers = true,
		.count = listing->externs.count,
		.dropped = zeroed_array(listing->externs.count + 1, sizeof(bool)),
		.write = write_pointer,
		.context = listing,
	};
	bool ok = compile_unit(probe, JOB_DWARF, &questions, unit);

	/* Without CONFIG_SMP, per-CPU pointers and variables are ordinary ones. */
	if (ok && probe->compiler->kdir->is_smp)
		ok = add_marks(probe, listing, &questions, unit);
	if (ok)
		follow_pointers(unit);
	free(questions.dropped);
	return ok;
}
