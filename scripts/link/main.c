// SPDX-License-Identifier: GPL-2.0-or-later
/* ctfq-link: merges the CTF of objects into one dict, or into a child of one. */
#include <err.h>
#include <getopt.h>

#include "list.h"
#include "output.h"
#include "writer.h"

#define EXIT_USAGE 2

struct linker {
	const char *output_path;
	const char *parent_path;
	struct input_options input_options;
	struct writer_options writer_options;
	struct graph graph;
	struct symbols symbols;
	struct parent parent;
	/* The first dict sets the byte order, and the first that knows it the pointer size. */
	bool has_target;
	u8 pointer_size;
	size_t nr_objects;
};

static const char help[] =
	"Usage: ctfq-link -o OUT [OPTION...] OBJECT...\n"
	"\n"
	"Merges the types, functions and variables of the OBJECTs into one CTF dict.\n"
	"An OBJECT is an ELF file built with gcc -gctf, or other CTF or BTF.\n"
	"@FILE stands for the OBJECTs that FILE lists, one on a line.\n"
	"\n"
	"  -o, --output=OUT         the dict to write; replaced only on success\n"
	"      --parent=PARENT      write a child that holds only what PARENT lacks\n"
	"      --array-order=ORDER  c or reversed: how the OBJECTs store a[2][3],\n"
	"                           if they do not name their compiler\n"
	"      --no-compress        do not compress the dict\n"
	"  -h, --help               show this text\n"
	"      --version            show the version\n";

static _Noreturn void usage_error(const char *what)
{
	if (what)
		warnx("%s", what);
	fputs("Try 'ctfq-link --help'.\n", stderr);
	exit(EXIT_USAGE);
}

static enum ctfq_array_order parse_order(const char *text)
{
	if (!strcmp(text, "c"))
		return CTFQ_ORDER_C;
	if (!strcmp(text, "reversed"))
		return CTFQ_ORDER_REVERSED;
	usage_error("--array-order is c or reversed");
}

static void parse_options(struct linker *linker, int argc, char **argv)
{
	static const struct option options[] = {
		{ "output", required_argument, NULL, 'o' },
		{ "parent", required_argument, NULL, 'p' },
		{ "array-order", required_argument, NULL, 'a' },
		{ "no-compress", no_argument, NULL, 'n' },
		{ "help", no_argument, NULL, 'h' },
		{ "version", no_argument, NULL, 'v' },
		{}
	};
	int option;

	while ((option = getopt_long(argc, argv, "o:h", options, NULL)) != -1) {
		switch (option) {
		case 'o':
			linker->output_path = optarg;
			break;
		case 'p':
			linker->parent_path = optarg;
			break;
		case 'a':
			linker->input_options.array_order = parse_order(optarg);
			break;
		case 'n':
			linker->writer_options.compress = false;
			break;
		case 'h':
			fputs(help, stdout);
			exit(EXIT_SUCCESS);
		case 'v':
			puts("ctfq-link " CTFQ_VERSION);
			exit(EXIT_SUCCESS);
		default:
			usage_error(NULL);
		}
	}
	if (!linker->output_path || !*linker->output_path)
		usage_error("no output: give -o OUT");
	if (optind == argc)
		usage_error("no objects");
}

static bool check_target(struct linker *linker, const struct ctfq_dict *dict, const char *path)
{
	if (linker->has_target && dict->big_endian != linker->writer_options.big_endian) {
		warnx("%s: its byte order differs from that of the earlier inputs", path);
		return false;
	}
	if (linker->pointer_size && dict->pointer_size &&
	    dict->pointer_size != linker->pointer_size) {
		warnx("%s: its pointers have %u bytes, and those of the earlier inputs %u", path,
		      dict->pointer_size, linker->pointer_size);
		return false;
	}
	linker->has_target = true;
	linker->writer_options.big_endian = dict->big_endian;
	linker->pointer_size = linker->pointer_size ?: dict->pointer_size;
	return true;
}

static bool add_parent(struct linker *linker)
{
	if (!linker->parent_path)
		return true;
	linker->writer_options.parent = &linker->parent;
	return parent_open(&linker->parent, &linker->graph, linker->parent_path) &&
	       check_target(linker, linker->parent.dict, linker->parent_path);
}

static bool add_dict(struct linker *linker, const struct input *input, const struct ctfq_dict *dict,
		     const char *path)
{
	u32 *nodes;

	if (!check_target(linker, dict, path))
		return false;
	nodes = graph_add_dict(&linker->graph, dict, path);
	if (!nodes)
		return false;
	symbols_add(&linker->symbols, &linker->graph, input, dict, nodes);
	free(nodes);
	return true;
}

static bool add_object(void *context, const char *path)
{
	struct linker *linker = context;
	const struct ctfq_dict *dict;
	struct input input;
	bool ok = true;

	if (input_open(&input, path, &linker->input_options)) {
		warnx("%s: %s", path, input.message);
		return false;
	}
	ctfq_catalog_for_each(input.catalog, dict)
		ok = ok && add_dict(linker, &input, dict, path);
	input_close(&input);
	linker->nr_objects++;
	return ok;
}

static bool add_arguments(struct linker *linker, char **arguments)
{
	for (; *arguments; arguments++)
		if (!(**arguments == '@' ? list_for_each(*arguments + 1, add_object, linker) :
					   add_object(linker, *arguments)))
			return false;
	if (!linker->nr_objects)
		warnx("the lists name no objects");
	return linker->nr_objects;
}

static bool merge_and_write(struct linker *linker)
{
	struct buffer dict = {};
	bool ok;

	graph_merge(&linker->graph, linker->pointer_size);
	symbols_choose(&linker->symbols, &linker->graph, linker->writer_options.parent);
	ok = write_dict(&dict, &linker->graph, &linker->symbols, &linker->writer_options) &&
	     output_replace(linker->output_path, &dict);
	if (ok && linker->graph.nr_dropped)
		warnx("left out %zu enumerators whose values do not fit CTF's 32 signed bits",
		      linker->graph.nr_dropped);
	free(dict.data);
	return ok;
}

int main(int argc, char **argv)
{
	struct linker linker = { .writer_options.compress = true };
	bool ok;

	parse_options(&linker, argc, argv);
	graph_init(&linker.graph);
	ok = add_parent(&linker) && add_arguments(&linker, argv + optind) &&
	     merge_and_write(&linker);

	symbols_free(&linker.symbols);
	parent_close(&linker.parent);
	graph_free(&linker.graph);
	return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
