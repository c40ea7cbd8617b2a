// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Usage: oracle-check TABLE [FILE [PARENT]]
 *
 * Compares /dev/ctfq, or the same ioctls on FILE, with a table; prints TAP.
 */
#include <err.h>

#include "core/ioctl/dispatch.h"
#include "from_ctfq.h"
#include "lib/file/input.h"

#define MAX_SHOWN 20

static const struct {
	const char *plural;
	const char *keyword;
	enum ctfq_what what;
} categories[NR_CATEGORIES] = {
	[STRUCTS] = { "structs", "struct ", CTFQ_FIND_TYPE },
	[UNIONS] = { "unions", "union ", CTFQ_FIND_TYPE },
	[ENUMS] = { "enums", "enum ", CTFQ_FIND_TYPE },
	[TYPEDEFS] = { "typedefs", "typedef ", CTFQ_FIND_TYPE },
	[FUNCTIONS] = { "functions", "", CTFQ_FIND_SYMBOL },
	[VARIABLES] = { "variables", "", CTFQ_FIND_SYMBOL },
	[ENUMERATORS] = { "enumerators", "", CTFQ_FIND_ENUMERATOR },
};

static const char *const excuses[NR_EXCUSES] = {
	[IN_FUNCTION] = "defined inside a function",
	[OUTSIDE_INT32] = "with a value outside int32",
	[INLINED] = "inlined, and named like a global symbol",
	[OVERRIDDEN] = "weak, and overridden",
	[OPTIMISED_OUT] = "optimised out",
	[LATE] = "in a file that kbuild compiles for the last link",
	[RENAMED] = "in boot code whose symbols kbuild renames",
};

struct tally {
	size_t right;
	size_t wrong;
	size_t ambiguous;
	size_t with_unknown;
	size_t excused[NR_EXCUSES];
};

struct checker {
	struct ctfq_client client;
	struct speller exact;
	struct speller plain;
	struct buffer got;
	struct buffer other;
	struct ctfq_result list;
	struct tally tallies[NR_CATEGORIES];
	size_t nr_paths;
	size_t nr_shown;
	unsigned int nr_dicts;
	/* Only for a file. */
	struct input file;
	struct input parent;
	struct ctfq_session session;
};

struct entry {
	enum category category;
	enum excuse excuse;
	char query[CTFQ_MAX_QUERY];
	const char *text;
};

static bool matches(struct checker *checker, const struct entry *entry, u64 type, u64 value)
{
	if (strcmp(spell(&checker->exact, &checker->got, entry->category, type, value),
		   entry->text))
		return false;
	return entry->category > UNIONS || paths_agree(&checker->client, type, &checker->nr_paths);
}

/* One answer may stand for another only if they differ in nothing but typedefs and qualifiers. */
static bool stands_for(struct checker *checker, enum category category,
		       const struct ctfq_answer *answer, const struct ctfq_record *candidate)
{
	return !strcmp(spell(&checker->plain, &checker->got, category, answer->type, answer->value),
		       spell(&checker->plain, &checker->other, category, candidate->type,
			     candidate->value));
}

/* @answer is the one that the name alone gave, if it gave any. */
static bool is_candidate(struct checker *checker, const struct entry *entry,
			 const struct ctfq_answer *answer)
{
	if (ctfq_client_search(&checker->client, CTFQ_IOC_CANDIDATES,
			       categories[entry->category].what, entry->query, &checker->list))
		return false;
	ctfq_for_each_record(&checker->list, candidate)
		if (matches(checker, entry, candidate->type, candidate->value) &&
		    (!answer || stands_for(checker, entry->category, answer, candidate)))
			return true;
	return false;
}

static bool is_excused(const struct entry *entry, int error)
{
	enum excuse excuse = entry->excuse;
	bool is_symbol = categories[entry->category].what == CTFQ_FIND_SYMBOL;

	if (error && error != -ENOENT && error != -ENOTUNIQ)
		return false;
	/* Such a file's symbols may be declared elsewhere; its types may only be missing. */
	if (excuse == OUTSIDE_INT32 || ((excuse == LATE || excuse == RENAMED) && !is_symbol))
		return error == -ENOENT;
	if (excuse == INLINED || excuse == OVERRIDDEN)
		return error != -ENOENT;
	return excuse != NO_EXCUSE;
}

static void check_entry(struct checker *checker, const struct entry *entry)
{
	struct tally *tally = &checker->tallies[entry->category];
	struct ctfq_answer answer;
	int error = ctfq_client_find(&checker->client, categories[entry->category].what,
				     entry->query, NULL, 0, &answer);

	if ((!error && matches(checker, entry, answer.type, answer.value)) ||
	    ((!error || error == -ENOTUNIQ) &&
	     is_candidate(checker, entry, error ? NULL : &answer))) {
		tally->right++;
		tally->ambiguous += !!error;
		tally->with_unknown += !!strstr(entry->text, "<unknown>");
	} else if (is_excused(entry, error)) {
		tally->excused[entry->excuse]++;
	} else {
		tally->wrong++;
		if (checker->nr_shown++ < MAX_SHOWN)
			printf("# %s\n#   wanted: %s\n#   got:    %s\n", entry->query, entry->text,
			       error && error != -ENOTUNIQ ? strerror(-error) :
							     (char *)checker->got.data);
	}
}

static void enter_dict(struct checker *checker, const char *name)
{
	checker->nr_dicts++;
	if (checker->file.catalog)
		return;
	checker->client.scope = 0;
	if (ctfq_client_list(&checker->client, CTFQ_IOC_DICTS, 0, &checker->list))
		errx(1, "cannot list the dicts");
	ctfq_for_each_dict_record(&checker->list, dict) {
		if (strcmp(ctfq_dict_record_name(dict), name))
			continue;
		if (dict->error)
			errx(1, "%s: %s", name, ctfq_dict_record_message(dict));
		checker->client.scope = dict->id;
	}
	if (!checker->client.scope)
		errx(1, "%s has no dict", name);
}

static void check_line(struct checker *checker, char *line)
{
	char *tab = strchr(line, '\t');
	struct entry entry;

	if (*line == '=') {
		enter_dict(checker, line + 1);
		return;
	}
	if (!tab || tab < line + 2 || tab - line > CTFQ_MAX_QUERY / 2 ||
	    (u8)(line[0] - '0') >= NR_CATEGORIES || (u8)(line[1] - '0') >= NR_EXCUSES)
		errx(1, "not a line of a table: %s", line);
	*tab = 0;
	entry.category = line[0] - '0';
	entry.excuse = line[1] - '0';
	entry.text = tab + 1;
	stpcpy(stpcpy(entry.query, categories[entry.category].keyword), line + 2);
	check_entry(checker, &entry);
}

static void report_category(int category, const struct tally *tally)
{
	const char *plural = categories[category].plural;

	printf("%s %d %s%s\n", tally->wrong ? "not ok" : "ok", category + 1, plural,
	       tally->right || tally->wrong ? "" : " # SKIP the table has none");
	printf("# %s: %zu right (%zu among candidates), %zu wrong\n", plural, tally->right,
	       tally->ambiguous, tally->wrong);
	for (int excuse = 0; excuse < NR_EXCUSES; excuse++)
		if (tally->excused[excuse])
			printf("#   left out: %zu %s\n", tally->excused[excuse], excuses[excuse]);
	if (tally->with_unknown)
		printf("#   left out: a vector or other type that CTF lacks, in %zu\n",
		       tally->with_unknown);
}

static bool report(const struct checker *checker)
{
	size_t right = 0, wrong = 0;

	printf("1..%d\n", NR_CATEGORIES);
	for (int category = 0; category < NR_CATEGORIES; category++) {
		report_category(category, &checker->tallies[category]);
		right += checker->tallies[category].right;
		wrong += checker->tallies[category].wrong;
	}
	printf("# in all: %zu right, %zu wrong, %zu member paths, %u dicts\n", right, wrong,
	       checker->nr_paths, checker->nr_dicts);
	return right && !wrong;
}

static int ask_file(void *context, unsigned int command, void *argument)
{
	struct checker *checker = context;

	return ctfq_ioctl(checker->file.catalog, &checker->session, command, argument);
}

static void open_file(struct checker *checker, const char *path, const char *parent_path)
{
	struct input_options options = {};

	if (parent_path) {
		if (input_open(&checker->parent, parent_path, &options))
			errx(1, "%s: %s", parent_path, checker->parent.message);
		options.parent = checker->parent.catalog->main;
		checker->session.loaded = checker->parent.catalog;
	}
	if (input_open(&checker->file, path, &options))
		errx(1, "%s: %s", path, checker->file.message);
	checker->client = (struct ctfq_client){ .fd = -1, .call = ask_file, .context = checker };
}

int main(int argc, char **argv)
{
	static struct checker checker;
	char *line = NULL;
	size_t room = 0;
	ssize_t length;
	FILE *table;

	if (argc < 2 || argc > 4)
		errx(2, "usage: oracle-check TABLE [FILE [PARENT]]");
	table = fopen(argv[1], "re");
	if (!table)
		err(1, "%s", argv[1]);
	if (argv[2])
		open_file(&checker, argv[2], argv[3]);
	else if (ctfq_client_open(&checker.client))
		err(1, CTFQ_DEVICE);
	checker.exact = ctfq_speller(&checker.client, false);
	checker.plain = ctfq_speller(&checker.client, true);

	while ((length = getline(&line, &room, table)) > 0) {
		line[length - 1] = 0;
		check_line(&checker, line);
	}
	free(line);
	fclose(table);
	return !report(&checker);
}
