// SPDX-License-Identifier: GPL-2.0-or-later
/* The names nearest to one that was not found. */
#include <ctype.h>

#include "commands.h"

#define MAX_SUGGESTIONS	3
#define MAX_LENGTH	128
#define MAX_DISTANCE	3
/* Unnamed members can nest so that there are exponentially many. */
#define MAX_MEMBERS	65536

struct nearest {
	const char *word;
	size_t length;
	u64 letters;
	unsigned int distance;
	const char *names[MAX_SUGGESTIONS];
	unsigned int count;
};

/* All names of one space.  They are kept, because a batch may miss thousands of times. */
static struct vocabulary {
	struct ctfq_result names;
	struct word {
		const struct ctfq_record *record;
		u64 letters;
		size_t length;
	} *words;
} vocabularies[CTFQ_FIND_ENUMERATOR + 1];

static u64 letters_in(const char *name)
{
	u64 letters = 0;

	while (*name)
		letters |= BIT_ULL(tolower((u8)*name++) % 64);
	return letters;
}

/* Insertions, deletions, changes and swaps of neighbours; case is free. */
static unsigned int edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
	u8 rows[3][MAX_LENGTH + MAX_DISTANCE + 1];

	for (size_t j = 0; j <= b_length; j++)
		rows[0][j] = j;
	for (size_t i = 1; i <= a_length; i++) {
		u8 *row = rows[i % 3], *above = rows[(i + 2) % 3], *before = rows[(i + 1) % 3];

		row[0] = i;
		for (size_t j = 1; j <= b_length; j++) {
			bool differ = tolower((u8)a[i - 1]) != tolower((u8)b[j - 1]);

			row[j] = min_t(u8, above[j], row[j - 1]) + 1;
			row[j] = min_t(u8, row[j], above[j - 1] + differ);
			if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
				row[j] = min_t(u8, row[j], before[j - 2] + 1);
		}
	}
	return rows[a_length % 3][b_length];
}

static void consider(struct nearest *nearest, const char *name, size_t length)
{
	unsigned int distance;

	if (!length || labs((long)length - (long)nearest->length) > nearest->distance)
		return;
	distance = edit_distance(nearest->word, nearest->length, name, length);
	if (distance > nearest->distance)
		return;
	if (distance < nearest->distance)
		nearest->count = 0;
	nearest->distance = distance;
	for (unsigned int i = 0; i < nearest->count; i++)
		if (!strcmp(nearest->names[i], name))
			return;
	if (nearest->count < MAX_SUGGESTIONS)
		nearest->names[nearest->count++] = name;
}

static const struct vocabulary *vocabulary_of(enum ctfq_what what)
{
	struct vocabulary *vocabulary = &vocabularies[what];
	struct word *word;

	if (vocabulary->words)
		return vocabulary;
	/* A failure leaves the list empty, and costs only the suggestions. */
	ctfq_client_search(&client, CTFQ_IOC_NAMES, what, "*", &vocabulary->names);
	word = must_have(calloc(vocabulary->names.count + 1, sizeof(*word)));
	vocabulary->words = word;
	ctfq_for_each_record(&vocabulary->names, record) {
		const char *name = ctfq_record_name(record);

		*word++ = (struct word){ record, letters_in(name), strlen(name) };
	}
	return vocabulary;
}

/* The very name exists, but in another dict or as another kind. */
static const char *full_name(enum ctfq_what what, const struct ctfq_record *record)
{
	return pool_printf("%s:%s", dict_name(record->dict),
			   what == CTFQ_FIND_TYPE ? c_type(record->type) : ctfq_record_name(record));
}

static void consider_names(struct nearest *nearest, enum ctfq_what what)
{
	for (const struct word *word = vocabulary_of(what)->words; word->record; word++) {
		u64 different = word->letters ^ nearest->letters;
		const char *name;

		if (__builtin_popcountll(different) > 2 * nearest->distance)
			continue;
		name = ctfq_record_name(word->record);
		if (!different && !strcmp(name, nearest->word)) {
			nearest->names[0] = full_name(what, word->record);
			nearest->count = 1;
			return;
		}
		consider(nearest, name, word->length);
	}
}

static void consider_members(struct nearest *nearest, u64 type, unsigned int *seen)
{
	const struct ctfq_result *members = try_about(CTFQ_IOC_MEMBERS, type, 0);

	ctfq_for_each_record(members, member) {
		const char *name = ctfq_record_name(member);

		if (++*seen > MAX_MEMBERS)
			return;
		if (!*name && has_members(describe_resolved(member->type).kind))
			consider_members(nearest, member->type, seen);
		consider(nearest, name, strlen(name));
	}
}

static void consider_dicts(struct nearest *nearest)
{
	const struct ctfq_result *dicts = all_dicts();

	ctfq_for_each_dict_record(dicts, dict)
		consider(nearest, ctfq_dict_record_name(dict), strlen(ctfq_dict_record_name(dict)));
}

static void find_nearest(struct nearest *nearest, const struct ctfq_answer *answer)
{
	unsigned int seen = 0;

	switch (answer->error.reason) {
	case CTFQ_REASON_NO_DICT:
		return consider_dicts(nearest);
	case CTFQ_REASON_NO_TYPE:
		return consider_names(nearest, CTFQ_FIND_TYPE);
	case CTFQ_REASON_NO_MEMBER:
		return consider_members(nearest, answer->type, &seen);
	case CTFQ_REASON_NO_SYMBOL:
	case CTFQ_REASON_NO_VARIABLES:
		return consider_names(nearest, CTFQ_FIND_SYMBOL);
	case CTFQ_REASON_NO_ENUMERATOR:
		return consider_names(nearest, CTFQ_FIND_ENUMERATOR);
	}
}

/* @part is what was not found, perhaps with a keyword or module in front. */
void suggest(const char *part, const struct ctfq_answer *answer)
{
	struct nearest nearest = { .word = bare_name(part) };

	nearest.length = strlen(nearest.word);
	nearest.letters = letters_in(nearest.word);
	nearest.distance = min_t(size_t, MAX_DISTANCE, 1 + nearest.length / 5);
	if (nearest.length <= MAX_LENGTH)
		find_nearest(&nearest, answer);

	json_open("suggestions", '[');
	for (unsigned int i = 0; i < nearest.count; i++) {
		json_string(NULL, nearest.names[i]);
		say("%s'%s'", i ? " or " : "  did you mean ", printable(nearest.names[i]));
	}
	json_close(']');
	say("%s", nearest.count ? "?\n" : "");
}

void suggest_forget(void)
{
	for (size_t i = 0; i < ARRAY_SIZE(vocabularies); i++) {
		ctfq_result_free(&vocabularies[i].names);
		free(vocabularies[i].words);
		vocabularies[i].words = NULL;
	}
}
