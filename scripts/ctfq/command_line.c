// SPDX-License-Identifier: GPL-2.0-or-later
/* The options, and --help. */
#include <ctype.h>
#include <elf.h>
#include <getopt.h>

#include "base/options.h"
#include "command_line.h"
#include "commands.h"
#include "help.h"
#include "query/code_map.h"

/* For a command's own option, getopt_long() returns OF_COMMAND plus its enum command_option. */
#define OF_COMMAND 256

static bool wants_help;

static const struct option long_options[] = {
	{ "file", required_argument, NULL, 'f' },
	{ "load", required_argument, NULL, 'l' },
	{ "parent", required_argument, NULL, 'p' },
	{ "strtab", required_argument, NULL, 's' },
	{ "array-order", required_argument, NULL, 'a' },
	{ "pointer-size", required_argument, NULL, 'z' },
	{ "map", required_argument, NULL, 'm' },
	{ "guess", no_argument, NULL, 'g' },
	{ "no-fallback", no_argument, NULL, 'n' },
	{ "json", no_argument, NULL, 'j' },
	{ "help", no_argument, NULL, 'h' },
	{ "version", no_argument, NULL, 'V' },
	{ "bits", no_argument, NULL, OF_COMMAND + OPTION_BITS },
	{ "constants", no_argument, NULL, OF_COMMAND + OPTION_CONSTANTS },
	{ "command-only", no_argument, NULL, OF_COMMAND + OPTION_COMMAND_ONLY },
	{ "count", required_argument, NULL, OF_COMMAND + OPTION_COUNT },
	{ "cpu", required_argument, NULL, OF_COMMAND + OPTION_CPU },
	{ "debug", required_argument, NULL, OF_COMMAND + OPTION_DEBUG },
	{ "event", required_argument, NULL, OF_COMMAND + OPTION_EVENT },
	{ "filter", required_argument, NULL, OF_COMMAND + OPTION_FILTER },
	{ "flat", no_argument, NULL, OF_COMMAND + OPTION_FLAT },
	{ "install", no_argument, NULL, OF_COMMAND + OPTION_INSTALL },
	{ "machine", required_argument, NULL, OF_COMMAND + OPTION_MACHINE },
	{ "max-sites", required_argument, NULL, OF_COMMAND + OPTION_MAX_SITES },
	{ "output", required_argument, NULL, OF_COMMAND + OPTION_OUTPUT },
	{ "paths", required_argument, NULL, OF_COMMAND + OPTION_PATHS },
	{ "present", no_argument, NULL, OF_COMMAND + OPTION_PRESENT },
	{ "release", required_argument, NULL, OF_COMMAND + OPTION_RELEASE },
	{ "remove", no_argument, NULL, OF_COMMAND + OPTION_REMOVE },
	{ "stack", no_argument, NULL, OF_COMMAND + OPTION_STACK },
	{ "tracepoint", required_argument, NULL, OF_COMMAND + OPTION_TRACEPOINT },
	{ "type", required_argument, NULL, OF_COMMAND + OPTION_TYPE },
	{ "uninstall", no_argument, NULL, OF_COMMAND + OPTION_UNINSTALL },
	{}
};

/* A line for each option, or for two that go together. */
static const char option_help[] =
	"  --json                     answer with one JSON object\n"
	"  --file FILE                ask an ELF file, kernel image or dict, and not the kernel\n"
	"  --load FILE                have the kernel load such a file, and ask that\n"
	"  --parent FILE              FILE's parent, or @kernel; diff takes one for each side\n"
	"  --strtab FILE              the ELF string table that FILE refers to\n"
	"  --array-order c|reversed   how FILE stores a[2][3]; gcc before 14 reverses it\n"
	"  --pointer-size 4|8         where FILE does not say\n"
	"  --map MAP                  use that code map, and not the installed one\n"
	"  --no-fallback              without the module, fail and do not read /sys/kernel/btf\n"
	"  --flat                     members: go into unnamed members\n"
	"  --bits                     flags: the enumerators are the numbers of bits\n"
	"  --type TYPE...             header: only these types, and what they need\n"
	"  --constants                header: add the #defines\n"
	"  --cpu N|all                read: whose copy of a per-CPU variable or pointer\n"
	"  --paths FILE               diff: compare the paths and types in FILE, one a line\n"
	"  --guess                    give an answer that may be wrong, with a warning\n"
	"  --present                  watch: start with the dicts that are there\n"
	"  --machine x86_64|arm64     probe: the target of a FILE that does not name one\n"
	"  --event NAME               probe, trace: the event's name\n"
	"  --count N                  trace: stop after N events\n"
	"  --filter FILTER            trace: show only these events, as in 'retval < 0'\n"
	"  --stack                    trace: show each event's kernel stack\n"
	"  --tracepoint NAME          trace: tracepoints, in place of functions\n"
	"  --command-only             trace: only the command after --, and its children\n"
	"  --max-sites N              probe, trace: take more than 1000 sites\n"
	"  --output FILE, -o FILE     export: write FILE, not standard output\n"
	"  --install, --uninstall     export: where libbpf or DTrace looks, until the next boot\n"
	"  --release RELEASE          setup: an installed kernel, not the running one\n"
	"  --debug PATH               setup: a folder, vmlinux, .deb or .rpm with its DWARF\n"
	"  --remove                   setup: remove what it installed for the kernel\n"
	"  --help, --version\n";

static void print_help(void)
{
	puts("Usage: ctfq [OPTION...] COMMAND [ARGUMENT...]\n"
	     "Ask the running kernel, or a file of CTF or BTF, about C types.");
	for (const struct command *command = commands; command->name; command++) {
		if (command->group)
			printf("\n%s:\n", command->group);
		printf("  %s %-*s %s\n", command->name, 25 - (int)strlen(command->name),
		       command->usage, command->help);
		printf("%31sctfq %s %s\n", "", command->name, command->example);
	}
	puts("\nSPACE is type, symbol or enumerator; for names also function, variable or member.\n"
	     "MODULE:NAME looks in one module.  'ctfq COMMAND --help' has a command's syntax.\n");
	printf("Options:\n%s\n", option_help);
	puts("Exit status: 0 answered, 1 not found or ambiguous, 2 any other failure.");
}

/* Lists the command's own options and --json.  The other common ones are in 'ctfq --help'. */
static void print_command_help(const struct command *command)
{
	char *lines = pool_printf("%s", option_help), *line;

	printf("Usage: ctfq %s [OPTION...]%s%s\n%c%s.\n", command->name, *command->usage ? " " : "",
	       command->usage, toupper(*command->help), command->help + 1);
	help_print_syntax(command);
	puts("\nOptions:");
	while ((line = strtok_r(lines, "\n", &lines))) {
		const char *start = line + strspn(line, " -");
		const char *name = pool_string(start, strcspn(start, " ,"));

		for (const struct option *option = long_options; option->name; option++)
			if (!strcmp(option->name, name) &&
			    (option->val == 'j' || (option->val > OF_COMMAND &&
						    command->options & (option->val - OF_COMMAND))))
				puts(line);
	}
	puts("  'ctfq --help' has the options of every command, such as --file, --map and --guess.");
	help_print_examples(command);
}

/* Prints the help and exits. */
static void show_help(const struct arguments *words)
{
	const struct command *command = commands;

	while (words->count && command->name && strcmp(command->name, words->words[0]))
		command++;
	if (words->count && command->name)
		print_command_help(command);
	else
		print_help();
	exit(reply_close());
}

/* The words after the command and --type are all types. */
static void add_type(const char *word)
{
	command_options.types = pool_printf("%s %s", command_options.types ?: "", word);
}

/* These set_ functions return what is wrong with the option, or NULL. */
static const char *set_machine(const char *name)
{
	if (!strcmp(name, "x86_64"))
		command_options.machine = EM_X86_64;
	else if (!strcmp(name, "arm64") || !strcmp(name, "aarch64"))
		command_options.machine = EM_AARCH64;
	else
		return "--machine takes x86_64 or arm64";
	return NULL;
}

static const char *set_command_option(enum command_option option)
{
	command_options.given |= option;
	switch (option) {
	case OPTION_COUNT:
		if (!parse_number(optarg, &command_options.count))
			return "--count takes a number";
		return NULL;
	case OPTION_CPU:
		command_options.cpu = optarg;
		return NULL;
	case OPTION_MAX_SITES:
		if (!parse_number(optarg, &command_options.max_sites))
			return "--max-sites takes a number";
		if (!command_options.max_sites)
			return "--max-sites takes a number above 0";
		return NULL;
	case OPTION_TRACEPOINT:
		command_options.tracepoint = command_options.tracepoint ?
			pool_printf("%s,%s", command_options.tracepoint, optarg) : optarg;
		return NULL;
	case OPTION_TYPE:
		add_type(optarg);
		return NULL;
	case OPTION_MACHINE:
		return set_machine(optarg);
	case OPTION_EVENT:
		command_options.event = optarg;
		return NULL;
	case OPTION_FILTER:
		command_options.filter = optarg;
		return NULL;
	case OPTION_OUTPUT:
		command_options.output = optarg;
		return *optarg ? NULL : "--output takes a file's name";
	case OPTION_PATHS:
		command_options.paths = optarg;
		return NULL;
	case OPTION_RELEASE:
		command_options.release = optarg;
		return NULL;
	case OPTION_DEBUG:
		command_options.debug = optarg;
		return *optarg ? NULL : "--debug takes the name of a file or folder";
	default:
		return NULL;
	}
}

static const char *set_option(int letter, const char *word)
{
	if (letter > OF_COMMAND)
		return set_command_option(letter - OF_COMMAND);
	switch (letter) {
	case 'f':
	case 'l':
		if (source_path)
			return "give only one --file or --load";
		source_path = optarg;
		if (letter == 'l')
			source_options.flags |= LIBCTFQ_LOAD;
		return NULL;
	case 'p':
		command_options.earlier_parent = source_options.parent;
		source_options.parent = optarg;
		return NULL;
	case 's':
		source_options.strtab = optarg;
		return NULL;
	case 'a':
		if (strcmp(optarg, "c") && strcmp(optarg, "reversed"))
			return "--array-order takes c or reversed";
		source_options.array_order = *optarg == 'c' ? CTFQ_ORDER_C : CTFQ_ORDER_REVERSED;
		return NULL;
	case 'z':
		if (strcmp(optarg, "4") && strcmp(optarg, "8"))
			return "--pointer-size takes 4 or 8";
		source_options.pointer_size = *optarg - '0';
		return NULL;
	case 'm':
		code_map_path = optarg;
		return *optarg ? NULL : "--map takes a file's name";
	case 'g':
		source_options.flags |= LIBCTFQ_GUESS;
		return NULL;
	case 'n':
		source_options.flags |= LIBCTFQ_NO_FALLBACK;
		return NULL;
	case 'o':
		return set_command_option(OPTION_OUTPUT);
	case 'j':
		reply_in_json = true;
		return NULL;
	case 'h':
		wants_help = true;
		return NULL;
	case 'V':
		puts("ctfq " CTFQ_VERSION);
		exit(reply_close());
	case ':':
		return pool_printf("%s needs a value", word);
	default:
		return pool_printf("no option '%s': see ctfq --help", word);
	}
}

static bool is_option(const char *word)
{
	return !strncmp(word, "--", 2) || !strcmp(word, "-h") || !strncmp(word, "-o", 2);
}

/* Options may come anywhere among the arguments.  A negative number is not an option. */
const char *command_line_parse(int argc, char **argv, struct arguments *rest)
{
	const char *mistake = NULL;
	bool only_words = false;

	rest->words = pool_alloc(argc * sizeof(*rest->words));
	while (optind < argc) {
		const char *word = argv[optind], *problem;

		if (command_options.types && rest->count && !is_option(word)) {
			add_type(argv[optind++]);
		} else if (only_words || !is_option(word)) {
			rest->words[rest->count++] = argv[optind++];
			command_options.nr_words_after_dashes += only_words;
		} else if (!strcmp(word, "--")) {
			only_words = true;
			optind++;
		} else {
			problem = set_option(getopt_long(argc, argv, "+:ho:", long_options, NULL),
					     word);
			mistake = mistake ?: problem;
		}
	}
	if (wants_help)
		show_help(rest);
	if (!mistake && !rest->count)
		return "no command given: see ctfq --help";
	return mistake;
}

bool command_line_suits(const struct command *command)
{
	/* --machine is about the file, as --pointer-size is, so any command takes it. */
	u32 stray = command_options.given & ~command->options & ~OPTION_MACHINE;
	bool about_file = source_options.parent || source_options.strtab ||
			  source_options.array_order || source_options.pointer_size;

	for (const struct option *option = long_options; option->name; option++)
		if (option->val > OF_COMMAND && stray & (option->val - OF_COMMAND))
			return fail(EINVAL, "%s does not take --%s", command->name, option->name);
	if (about_file && !source_path && !command->opens_its_own)
		return fail(EINVAL,
			    "--parent, --strtab, --array-order and --pointer-size need --file or --load");
	if (command->options & OPTION_DEBUG && (source_path || about_file))
		return fail(EINVAL, "%s takes a file only with --debug", command->name);
	if (command->opens_its_own && source_path)
		return fail(EINVAL, "%s takes its files as arguments, not with --file or --load",
			    command->name);
	return true;
}
