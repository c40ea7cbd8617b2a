// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Usage: oracle-shortcut FILE
 *
 * Asks for every named type of a kernel, and for its members and theirs, by the shortcut
 * and by the full evaluation.  Prints how many queries there were, how many the shortcut
 * answered, and how many of those answers differ.
 */
#include <err.h>

#include "core/query/find.h"
#include "lib/file/input.h"

#define MAX_STEPS 2

struct tally {
	struct ctfq_view view;
	size_t asked, answered, different;
};

static void ask(struct tally *tally, const char *text, enum ctfq_what what)
{
	struct ctfq_query_input query = { text, strlen(text), .what = what };
	struct ctfq_answer quick, full;

	tally->asked++;
	memset(&quick, 0xff, sizeof(quick));
	if (!ctfq_shortcut(tally->view.kernel->main, &query, &quick))
		return;
	tally->answered++;
	ctfq_evaluate(&tally->view, &query, &full);
	if (memcmp(&quick, &full, sizeof(full))) {
		tally->different++;
		warnx("the answers differ: %s", text);
	}
}

static void ask_members(struct tally *tally, const char *path, u32 id, int steps)
{
	const struct ctfq_dict *dict = tally->view.kernel->main;
	const struct ctfq_type *type = ctfq_resolved(dict, id);

	for (u32 i = 0; steps && ctfq_has_members(type) && i < type->count; i++) {
		struct ctfq_item member = ctfq_item(dict, ctfq_resolve(dict, id), i);
		char longer[CTFQ_MAX_QUERY];

		if (!*member.name) {
			ask_members(tally, path, member.type, steps);
			continue;
		}
		snprintf(longer, sizeof(longer), "%s.%s", path, member.name);
		ask(tally, longer, CTFQ_FIND_PATH);
		ask_members(tally, longer, member.type, steps - 1);
	}
}

static void ask_type(struct tally *tally, const char *keyword, u32 id)
{
	char text[CTFQ_MAX_QUERY];

	snprintf(text, sizeof(text), "%s%s", keyword, ctfq_type_name(tally->view.kernel->main, id));
	ask(tally, text, CTFQ_FIND_TYPE);
	ask(tally, text, CTFQ_FIND_PATH);
	ask_members(tally, text, id, MAX_STEPS);
}

int main(int argc, char **argv)
{
	const struct ctfq_dict *dict;
	struct tally tally = {};
	struct input input;

	if (argc != 2)
		errx(2, "usage: oracle-shortcut FILE");
	if (input_open(&input, argv[1], &(struct input_options){}))
		errx(1, "%s: %s", input.culprit, input.message);
	tally.view.kernel = input.catalog;
	dict = input.catalog->main;
	for (u32 id = 0; id < dict->nr_types; id++) {
		if (dict->types[id].kind == CTFQ_KIND_NONE || !*ctfq_type_name(dict, id))
			continue;
		ask_type(&tally, "", id);
		ask_type(&tally, "struct ", id);
	}
	printf("%zu %zu %zu\n", tally.asked, tally.answered, tally.different);
	input_close(&input);
	return 0;
}
