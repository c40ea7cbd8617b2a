// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Usage: scale-paths COUNT <FILES
 *
 * Opens the kernel and modules that standard input lists, asks for random member paths that name no
 * module, and compares each answer with libbpf's.  Under callgrind, each query's counts are dumped
 * separately, with the query's text as their name.
 */
#include <err.h>
#include <valgrind/callgrind.h>

#include "core/decode/container.h"
#include "core/query/find.h"
#include "truth.h"

#define MAX_FILES	8192
#define MAX_PATH_HOPS	8
#define MAX_TRIES	64

static struct btf *btfs[MAX_FILES];
static size_t nr_files;
static struct ctfq_catalog *catalog;
static int nr_guesses;

static void open_file(const char *path)
{
	struct ctfq_opener opener = {
		.options = { .name = path, .parent = catalog ? catalog->main : NULL },
		.quota = SIZE_MAX,
	};
	struct btf *btf = btf__parse_split(path, btfs[0]);
	struct ctfq_catalog *old = catalog;
	struct ctfq_bytes bytes;
	struct ctfq_dict *dict;
	u32 size;

	if (!btf || nr_files == MAX_FILES)
		errx(2, "%s: libbpf cannot read it, or there are too many files", path);
	btfs[nr_files++] = btf;
	bytes.data = btf__raw_data(btf, &size);
	bytes.size = size;
	if (ctfq_dict_open(&opener, &bytes, &dict) ||
	    ctfq_catalog_add(&catalog, dict, &opener.quota, false))
		errx(2, "%s: %s", path, opener.message);
	if (catalog != old)
		ctfq_memory_free(old);
}

/* Picks a random struct in a random file, so one that many modules have is picked often. */
static bool choose_root(struct path *path, struct type *root)
{
	u32 first = btf__type_cnt(btfs[0]);
	const struct btf_type *record;

	root->btf = btfs[random() % nr_files];
	if (root->btf == btfs[0])
		first = 1;
	if (btf__type_cnt(root->btf) == first)
		return false;
	root->id = first + random() % (btf__type_cnt(root->btf) - first);
	record = btf__type_by_id(root->btf, root->id);
	path->tag = btf__name_by_offset(root->btf, record->name_off);
	return btf_is_struct(record) && *path->tag && btf_vlen(record);
}

/* Picks a named member of @holder, and replaces @holder by that member's type. */
static const char *choose_member(struct type *holder)
{
	const char *name = "";

	while (!*name) {
		const struct btf_type *record = resolved(holder);
		const struct btf_member *member;

		if (!btf_is_composite(record) || !btf_vlen(record))
			return NULL;
		member = &btf_members(record)[random() % btf_vlen(record)];
		name = btf__name_by_offset(holder->btf, member->name_off);
		holder->id = member->type;
	}
	return name;
}

/* Whether a path can continue from @type.  If so, @type becomes the struct to continue in. */
static bool leads_on(struct type *type, bool *is_pointer)
{
	const struct btf_type *record = resolved(type);

	*is_pointer = btf_is_ptr(record);
	if (*is_pointer) {
		type->id = record->type;
		if (!first_definition(type))
			return false;
		record = resolved(type);
	}
	return btf_is_composite(record) && btf_vlen(record);
}

static bool add_step(struct path *path, struct type *holder, bool *after_pointer, bool is_last)
{
	path->after_pointer[path->nr_steps] = *after_pointer;
	for (int i = 0; i < MAX_TRIES; i++) {
		struct type next = *holder;
		const char *name = choose_member(&next);

		if (name && (is_last || leads_on(&next, after_pointer))) {
			path->members[path->nr_steps++] = name;
			*holder = next;
			return true;
		}
	}
	return false;
}

static bool choose_path(struct path *path, int nr_hops)
{
	bool after_pointer = false;
	struct type holder;

	*path = (struct path){};
	if (!choose_root(path, &holder))
		return false;
	for (; nr_hops; nr_hops -= after_pointer)
		if (path->nr_steps == MAX_STEPS - 1 || !add_step(path, &holder, &after_pointer, false))
			return false;
	return add_step(path, &holder, &after_pointer, true);
}

static bool write_path(const struct path *path, char *text, size_t size)
{
	size_t length = snprintf(text, size, "struct %s", path->tag);

	for (int i = 0; i < path->nr_steps && length < size; i++)
		length += snprintf(text + length, size - length, "%s%s",
				   path->after_pointer[i] ? "->" : ".", path->members[i]);
	return length < size;
}

static bool is_right(const char *text, const struct verdict *truth)
{
	struct ctfq_hop hops[MAX_STEPS];
	struct ctfq_buffer buffer = ctfq_kernel_buffer(hops, sizeof(hops));
	struct ctfq_question query = { text, strlen(text), .what = CTFQ_FIND_PATH, .hops = &buffer };
	struct ctfq_answer answer;
	int err;

	CALLGRIND_ZERO_STATS;
	err = ctfq_find(&(struct ctfq_view){ catalog }, &query, &answer);
	CALLGRIND_DUMP_STATS_AT(text);

	if (truth->outcome == AMBIGUOUS)
		return err == -ENOTUNIQ;
	if (truth->outcome == FAILED)
		return err == -ENOENT || err == -ENOTDIR || err == -ENODATA;
	/* A guess must be refused unless some candidate is certain, and then it may be. */
	if (err == -ENODATA && answer.error.reason == CTFQ_REASON_DOUBTFUL && truth->some_guess) {
		nr_guesses++;
		query.flags = CTFQ_QUERY_GUESS;
		buffer = ctfq_kernel_buffer(hops, sizeof(hops));
		err = ctfq_find(&(struct ctfq_view){ catalog }, &query, &answer);
	} else if (!truth->some_know) {
		return false;
	}
	if (err || answer.nr_hops != truth->nr_hops)
		return false;
	for (int i = 0; i < truth->nr_hops; i++)
		if (hops[i].bit_offset != truth->bit_offsets[i])
			return false;
	return answer.bit_offset == truth->bit_offsets[truth->nr_hops] &&
	       answer.bit_size == truth->bit_size && answer.size == truth->size;
}

int main(int argc, char **argv)
{
	int count = argc == 2 ? atoi(argv[1]) : 0, outcomes[FAILED + 1] = {}, nr_wrong = 0;
	char (*texts)[CTFQ_MAX_QUERY] = calloc(count, sizeof(*texts)), line[4096];
	struct verdict *truths = calloc(count, sizeof(*truths));
	struct path path;

	while (scanf(" %4095[^\n]", line) == 1)
		open_file(line);
	if (count <= 0 || !nr_files || !texts || !truths)
		errx(2, "usage: scale-paths COUNT <FILES");
	truth_index(btfs, nr_files);
	for (int i = 0; i < count; i++) {
		while (!choose_path(&path, i % (MAX_PATH_HOPS + 1)) ||
		       !write_path(&path, texts[i], sizeof(*texts)))
			;
		truths[i] = truth_of(&path);
		outcomes[truths[i].outcome]++;
	}

	CALLGRIND_START_INSTRUMENTATION;
	for (int i = 0; i < count; i++) {
		if (is_right(texts[i], &truths[i]))
			continue;
		printf("wrong: %s\n", texts[i]);
		nr_wrong++;
	}
	printf("%zu modules, %zu MB of index: %d answered, %d guesses, %d ambiguous, %d failed; %d wrong\n",
	       nr_files - 1, catalog->memory >> 20, outcomes[ANSWERED] - nr_guesses, nr_guesses,
	       outcomes[AMBIGUOUS], outcomes[FAILED], nr_wrong);
	return nr_wrong > 0;
}
