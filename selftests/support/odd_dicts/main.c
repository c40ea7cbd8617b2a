// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * usage: odd-dicts FIRST-SEED COUNT CTFQ [CTFQ-LINK]
 *
 * Makes random CTF and BTF dicts that are well-formed but unusual, in the current directory, and
 * prints TAP.  With CTFQ-LINK it runs every command, export and link on each, and queries the files
 * that those write.  Without CTFQ-LINK, it compares --load with --file.  The last seed's files
 * stay, so a COUNT of 1 gives a failure's files.
 */
#include <err.h>

#include "answers.h"
#include "core/dict/limits.h"
#include "dice.h"
#include "program.h"
#include "questions.h"
#include "save.h"
#include "subject.h"
#include "types.h"

#define MAX_FAILURES_SHOWN	50
#define NR_PRINTED		2
#define MAX_PRINTED_SIZE	SZ_64K
/* The highest normal exit status of ctfq and ctfq-link.  Sanitizers are set to use a higher one. */
#define MAX_STATUS		2

enum check { SURVIVES, REOPENS, SAME_ANSWERS, COMPILES, SAME_REPLIES, NR_CHECKS };

static struct {
	const char *name;
	u32 nr_failed;
	/* For the present seed. */
	bool failed;
} checks[NR_CHECKS] = {
	[SURVIVES] = { "no program crashes, hangs or upsets a sanitizer" },
	[REOPENS] = { "what is written opens again" },
	[SAME_ANSWERS] = { "what is written gives the same answers" },
	[COMPILES] = { "the header compiles" },
	[SAME_REPLIES] = { "--load and --file agree" },
};

static const char *ctfq, *linker;
static u32 seed, nr_opened, nr_writes, nr_written;
static struct subject subject;

#define MACHINE "--machine=x86_64"
#define PARENT (subject.has_parent ? "--parent=" SUBJECT_PARENT : NULL)
#define ASK(how, input, ...) \
	survived(RUN(input, ctfq, how, SUBJECT, PARENT, subject.array_order, __VA_ARGS__))

static void fail(enum check check, const char *command, const char *what)
{
	if (checks[check].failed)
		return;
	checks[check].failed = true;
	if (checks[check].nr_failed++ >= MAX_FAILURES_SHOWN)
		return;
	printf("# seed %u: %s: ", seed, command);
	for (; *what; what++)
		printf(*what == '\n' ? "%c#   " : "%c", *what);
	putchar('\n');
}

static struct outcome survived(struct outcome outcome)
{
	if (outcome.status > MAX_STATUS)
		fail(SURVIVES, outcome.command,
		     text_of("status %d\n%.2000s", outcome.status, outcome.errors));
	return outcome;
}

/* Picks a type, writes a random value of it to the file "bytes", and returns the type's name. */
static const char *choose_value(void)
{
	const struct type *type;
	struct blob bytes = {};

	do {
		type = &model.types[model.nr_types - 1 - below(below(model.nr_types) + 1)];
	} while (!query_name(type));
	while (bytes.size < min_t(u64, type->size, MAX_PRINTED_SIZE))
		put(&bytes, 1, CHOOSE(u8, 0, 1, 'a', 0x80, 0xff));
	save("bytes", bytes);
	return query_name(type);
}

static bool has_member_at_limit(void)
{
	for (const struct type *type = model.types; type < model.types + model.nr_types; type++)
		for (u32 i = 0; type->kind != CTFQ_KIND_ENUM && i < type->nr_items; i++)
			if (type->items[i].value > 8 * CTFQ_MAX_TYPE_SIZE - SZ_64K)
				return true;
	return false;
}

/*
 * `ctfq export` and ctfq-link reopen their output, and say "would refuse" if that fails.  This is
 * acceptable only for the errors that come from completing a forward declaration that a member
 * holds by value, or from adding a slice's offset to a member that is already at the limit.
 */
static void check_refusal(struct outcome writing)
{
	const char *said = text_of("%s%s", writing.out, writing.errors);

	if (strstr(said, "would refuse") && !strstr(said, "part of a cycle") &&
	    !strstr(said, "nests more than") && !strstr(said, "size overflows") &&
	    !(strstr(said, " overflows") && has_member_at_limit()))
		fail(REOPENS, writing.command, said);
}

static bool shifts_a_full_integer(void)
{
	for (const struct type *type = model.types; type < model.types + model.nr_types; type++)
		if (type->kind == CTFQ_KIND_INTEGER && type->bit_offset && type->bits == 8 * type->size)
			return true;
	return false;
}

/*
 * Checks that @file, which the command @writing was to write, gives the answers in @original.
 * Returns whether it was written and opens.  @parent is NULL, or the option that names its parent.
 */
static bool check_copy(struct outcome writing, const char *file, const char *parent,
		       const char *original)
{
	struct allowance allowance = {
		.losses = writing.out,
		.is_btf = strstr(file, ".btf"),
		.names_clash = names_clash,
		.lacks_symbols = subject.has_parent && !*writing.out,
		.shifts_integers = shifts_a_full_integer(),
	};
	struct outcome asking;
	const char *difference;

	nr_writes++;
	if (writing.status) {
		check_refusal(writing);
		return false;
	}
	nr_written++;
	asking = survived(RUN(QUESTIONS, ctfq, "--file", file, parent, "--guess", MACHINE, "batch"));
	/* A file that does not open gets one reply, and there are several questions. */
	if (strchr(asking.out, '\n') == strrchr(asking.out, '\n')) {
		fail(REOPENS, writing.command, text_of("%s%s", asking.out, asking.errors));
		return false;
	}
	/*
	 * Skip the comparison: in the original a child dict's name hides the same name in its
	 * parent, but the copy may have merged the two dicts.
	 */
	if (names_clash && model.first_child_type)
		return true;
	difference = answers_differ(read_text(QUESTIONS), original, asking.out, allowance);
	if (difference)
		fail(SAME_ANSWERS, writing.command, difference);
	return true;
}

#define EXPORT(...) ASK("--file", NULL, "--json", "export", __VA_ARGS__)
#define LINK(...) \
	survived(RUN(NULL, linker, SUBJECT, subject.array_order, \
		     subject.has_parent ? "--btf-base=" SUBJECT_PARENT : NULL, __VA_ARGS__))

static void check_module(const char *format, const char *original)
{
	const char *base = text_of("base.%s", format), *file = text_of("module.%s", format);
	struct outcome of_base = EXPORT(format, subject.base, "-o", base);
	struct outcome of_module = EXPORT(format, subject.module, "-o", file);

	/* If the base was not written, its file is an earlier seed's, so skip the module too. */
	if (of_base.status) {
		check_refusal(of_base);
		of_module.status = of_base.status;
	}
	of_module.out = text_of("%s%s", of_base.out, of_module.out);
	check_copy(of_module, file, text_of("--parent=%s", base), original);
}

static void check_writing(void)
{
	const char *original = ASK("--file", QUESTIONS, "--guess", MACHINE, "batch").out;

	check_copy(EXPORT("ctf", "-o", "export.ctfa"), "export.ctfa", NULL, original);
	/* A kernel's BTF export leaves out its modules, so it cannot answer for them. */
	if (subject.has_parent || !subject.module)
		check_copy(EXPORT("btf", "-o", "export.btf"), "export.btf", NULL, original);
	if (subject.module) {
		check_module("ctf", original);
		check_module("btf", original);
	}
	if (check_copy(LINK("-o", "link.ctf"), "link.ctf", NULL, original))
		check_copy(LINK("-o", "child.ctf", "--parent=link.ctf"), "child.ctf",
			   "--parent=link.ctf", original);
}

static void check_header(void)
{
	struct outcome header = ASK("--file", NULL, "header"), compiling;

	if (header.status)
		return;
	save("header.h", (struct blob){ (u8 *)header.out, strlen(header.out) });
	compiling = RUN(NULL, "gcc", "-w", "-fsyntax-only", "header.h");
	if (compiling.status)
		fail(COMPILES, compiling.command, text_of("%.600s", compiling.errors));
}

static void check_commands(void)
{
	ASK("--file", COMMANDS, MACHINE, "batch");
	check_header();
	for (int i = 0; i < NR_PRINTED; i++) {
		const char *type = choose_value();

		ASK("--file", "bytes", "--json", "print", type);
	}
	if (!subject.has_parent)
		survived(RUN(NULL, ctfq, subject.array_order, "diff", SUBJECT, "export.ctfa"));
}

/* A dict that has crashed ctfq is not loaded into the kernel, so that later tests can still run. */
static void compare_with_kernel(const char *questions, const char *input, const char *command,
				const char *argument)
{
	struct outcome file = ASK("--file", input, "--json", command, argument), loaded;
	const char *difference;

	if (checks[SURVIVES].failed)
		return;
	loaded = ASK("--load", input, "--json", command, argument);
	difference = replies_differ(questions, file.out, loaded.out);
	if (difference)
		fail(SAME_REPLIES, loaded.command, difference);
}

static void check_loading(void)
{
	const char *type = choose_value();

	compare_with_kernel(read_text(COMMANDS), COMMANDS, "batch", NULL);
	compare_with_kernel(type, "bytes", "print", type);
}

static void check_seed(void)
{
	bool opens;

	for (int check = 0; check < NR_CHECKS; check++)
		checks[check].failed = false;
	subject = subject_make(seed);
	questions_write();
	opens = !ASK("--file", NULL, "dicts").status;
	nr_opened += opens;
	if (!linker) {
		check_loading();
	} else if (opens) {
		check_writing();
		check_commands();
	}
	arena_release();
	fflush(stdout);
}

static u32 nr_results;

static bool report(bool ok, const char *name)
{
	printf("%s %u %s\n", ok ? "ok" : "not ok", ++nr_results, name);
	return ok;
}

static bool report_check(enum check check)
{
	if (checks[check].nr_failed)
		printf("# %u seeds fail\n", checks[check].nr_failed);
	return report(!checks[check].nr_failed, checks[check].name);
}

int main(int argc, char **argv)
{
	u32 first, count;
	bool ok;

	if (argc < 4 || argc > 5)
		errx(2, "usage: odd-dicts FIRST-SEED COUNT CTFQ [CTFQ-LINK]");
	first = strtoul(argv[1], NULL, 0);
	count = strtoul(argv[2], NULL, 0);
	ctfq = argv[3];
	linker = argv[4];
	for (seed = first; seed - first < count; seed++)
		check_seed();

	/* Most dicts must be accepted, or the other checks would pass without testing anything. */
	printf("# %u of %u dicts open; %u of %u copies are written\n", nr_opened, count, nr_written,
	       nr_writes);
	ok = report(4 * nr_opened >= 3 * count && 4 * nr_written >= 3 * nr_writes,
		    "most dicts are accepted");
	ok &= report_check(SURVIVES);
	if (linker) {
		ok &= report_check(REOPENS);
		ok &= report_check(SAME_ANSWERS);
		ok &= report_check(COMPILES);
	} else {
		ok &= report_check(SAME_REPLIES);
	}
	printf("1..%u\n", nr_results);
	return !ok;
}
