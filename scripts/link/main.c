// SPDX-License-Identifier: GPL-2.0-or-later
/* ctfq-link: merges the CTF of objects into one dict, or into a child of one. */
#include <err.h>
#include <getopt.h>

#include "list.h"
#include "object.h"
#include "write/output.h"

#define EXIT_USAGE 2

struct command {
	const char *output_path;
	const char *parent_path;
	struct object_options options;
	bool compress;
	struct linker linker;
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

static void parse_options(struct command *command, int argc, char **argv)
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
			command->output_path = optarg;
			break;
		case 'p':
			command->parent_path = optarg;
			break;
		case 'a':
			command->options.array_order = parse_order(optarg);
			break;
		case 'n':
			command->compress = false;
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
	if (!command->output_path || !*command->output_path)
		usage_error("no output: give -o OUT");
	if (optind == argc)
		usage_error("no objects");
}

static bool add_object(void *context, const char *path)
{
	struct command *command = context;

	command->nr_objects++;
	return object_add(&command->linker, path, &command->options);
}

static bool add_arguments(struct command *command, char **arguments)
{
	for (; *arguments; arguments++)
		if (!(**arguments == '@' ? list_for_each(*arguments + 1, add_object, command) :
					   add_object(command, *arguments)))
			return false;
	if (!command->nr_objects)
		warnx("the lists name no objects");
	return command->nr_objects;
}

static bool set_parent(struct command *command, struct input *parent)
{
	if (!command->parent_path)
		return true;
	if (input_open(parent, command->parent_path, &(struct input_options){})) {
		warnx("%s: %s", command->parent_path, parent->message);
		return false;
	}
	return linker_set_parent(&command->linker, parent->catalog->main, command->parent_path);
}

static bool link_objects(struct command *command, char **arguments)
{
	struct input parent = {};
	struct buffer dict = {};
	bool ok;

	linker_init(&command->linker, command->compress);
	ok = set_parent(command, &parent) && add_arguments(command, arguments) &&
	     linker_write(&command->linker, NULL, &dict, NULL) &&
	     output_replace(command->output_path, &dict);
	linker_free(&command->linker);
	input_close(&parent);
	free(dict.data);
	return ok;
}

int main(int argc, char **argv)
{
	struct command command = { .compress = true };

	parse_options(&command, argc, argv);
	return link_objects(&command, argv + optind) ? EXIT_SUCCESS : EXIT_FAILURE;
}
