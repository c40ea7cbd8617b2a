// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Usage: bench-native PARENT CHILD...
 *
 * Times the core, in this process, beside its peers.
 */
#include <err.h>
#include <malloc.h>

#include "core/decode/open.h"
#include "core/query/find.h"
#include "measure.h"
#include "workload.h"

#define NR_QUERIES	20000
/* libbpf's search is linear, so it gets only the first few. */
#define NR_SLOW_QUERIES	100
#define NR_CHILDREN	200

struct ours {
	const struct workload *workload;
	struct ctfq_view view;
};

/* The newest kernels' method: type IDs in the order of their names. */
struct sorted {
	const struct workload *workload;
	struct sorted_entry {
		u32 name;
		u32 id;
	} *entries;
	u32 count;
	const char *strings;
};

struct opening {
	struct ctfq_bytes bytes;
	void *opened;
};

static size_t our_names(void *context)
{
	const struct ours *ours = context;
	size_t wrong = 0;

	for (size_t i = 0; i < ours->workload->count; i++) {
		const struct query *query = &ours->workload->queries[i];
		struct ctfq_query_input question = { query->type, query->type_length };
		struct ctfq_answer answer;

		wrong += ctfq_find(&ours->view, &question, &answer) || answer.size != query->size;
	}
	return wrong;
}

static size_t our_members(void *context)
{
	const struct ours *ours = context;
	size_t wrong = 0;

	for (size_t i = 0; i < ours->workload->count; i++) {
		const struct query *query = &ours->workload->queries[i];
		struct ctfq_query_input question = { query->path, query->path_length,
						  .what = CTFQ_FIND_PATH };
		struct ctfq_answer answer;

		wrong += ctfq_find(&ours->view, &question, &answer) ||
			 answer.bit_offset != query->bit_offset;
	}
	return wrong;
}

static size_t our_misses(void *context)
{
	const struct ours *ours = context;
	size_t wrong = 0;

	for (size_t i = 0; i < ours->workload->count; i++) {
		const struct query *query = &ours->workload->queries[i];
		struct ctfq_query_input question = { query->type, query->type_length };
		struct ctfq_answer answer;

		wrong += ctfq_find(&ours->view, &question, &answer) != -ENOENT;
	}
	return wrong;
}

static size_t libctf_names(void *context)
{
	const struct workload *workload = context;
	size_t wrong = 0;

	for (size_t i = 0; i < workload->count; i++)
		wrong += ctf_lookup_by_name(workload->ctf, workload->queries[i].type) !=
			 workload->queries[i].ctf_id;
	return wrong;
}

static size_t libbpf_names(void *context)
{
	const struct workload *workload = context;
	size_t wrong = 0;

	for (size_t i = 0; i < NR_SLOW_QUERIES; i++)
		wrong += btf__find_by_name_kind(workload->btf,
						workload->queries[i].type + strlen(KEYWORD),
						BTF_KIND_STRUCT) != workload->queries[i].btf_id;
	return wrong;
}

static int by_name(const void *left, const void *right, void *strings)
{
	const struct sorted_entry *a = left, *b = right;

	return strcmp(strings + a->name, strings + b->name);
}

static void sort_btf(struct sorted *sorted, const struct workload *workload)
{
	const struct btf *btf = workload->btf;

	*sorted = (struct sorted){ workload, .strings = btf__name_by_offset(btf, 0) };
	sorted->entries = zeroed_array(btf__type_cnt(btf), sizeof(*sorted->entries));
	for (u32 id = 1; id < btf__type_cnt(btf); id++) {
		u32 name = btf__type_by_id(btf, id)->name_off;

		if (name)
			sorted->entries[sorted->count++] = (struct sorted_entry){ name, id };
	}
	qsort_r(sorted->entries, sorted->count, sizeof(*sorted->entries), by_name,
		(void *)sorted->strings);
}

static u32 search_sorted(const struct sorted *sorted, const char *name)
{
	u32 low = 0, high = sorted->count;

	while (low < high) {
		u32 middle = (low + high) / 2;

		if (strcmp(sorted->strings + sorted->entries[middle].name, name) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	for (; low < sorted->count && !strcmp(sorted->strings + sorted->entries[low].name, name);
	     low++)
		if (btf_is_struct(btf__type_by_id(sorted->workload->btf, sorted->entries[low].id)))
			return sorted->entries[low].id;
	return 0;
}

static size_t sorted_names(void *context)
{
	const struct sorted *sorted = context;
	const struct query *queries = sorted->workload->queries;
	size_t wrong = 0;

	for (size_t i = 0; i < sorted->workload->count; i++)
		wrong += search_sorted(sorted, queries[i].type + strlen(KEYWORD)) !=
			 queries[i].btf_id;
	return wrong;
}

static struct ctfq_catalog *open_ours(struct ctfq_bytes bytes)
{
	struct ctfq_opener opener = { .quota = SIZE_MAX };
	struct ctfq_catalog *catalog;

	if (ctfq_container_open(&opener, bytes, &catalog))
		errx(1, "%s", opener.message);
	return catalog;
}

static size_t our_open(void *context)
{
	struct opening *opening = context;

	opening->opened = open_ours(opening->bytes);
	return 0;
}

static void our_close(void *context)
{
	ctfq_catalog_free(((struct opening *)context)->opened);
}

static size_t libctf_open(void *context)
{
	struct opening *opening = context;

	opening->opened = open_libctf(opening->bytes);
	return 0;
}

static void libctf_close(void *context)
{
	ctf_dict_close(((struct opening *)context)->opened);
}

static size_t heap_in_use(void)
{
	struct mallinfo2 heap = mallinfo2();

	return heap.uordblks + heap.hblkhd;
}

static size_t memory_held(const struct contestant *contestant)
{
	size_t before = heap_in_use(), held;

	contestant->run(contestant->context);
	held = heap_in_use() - before;
	contestant->undo(contestant->context);
	return held;
}

static void bench_open(void)
{
	struct opening opening = { read_whole(PLAIN_CTF) };
	struct contestant contestants[] = {
		{ "ctfq", our_open, &opening, 1, our_close },
		{ "libctf", libctf_open, &opening, 1, libctf_close },
	};

	compare("open", contestants, ARRAY_SIZE(contestants));
	opening.bytes = read_whole(PACKED_CTF);
	/* Without the input, which an open dict of libctf's also needs. */
	print_result("memory", memory_held(&contestants[0]), memory_held(&contestants[1]), "bytes",
		     "libctf");
}

static void bench_lookups(struct workload *workload)
{
	struct ours ours = { workload, { open_ours(read_whole(PLAIN_CTF)) } };
	struct sorted sorted;
	struct contestant names[] = {
		{ "ctfq", our_names, &ours, NR_QUERIES },
		{ "libctf", libctf_names, workload, NR_QUERIES },
		{ "sorted BTF", sorted_names, &sorted, NR_QUERIES },
		{ "libbpf", libbpf_names, workload, NR_SLOW_QUERIES },
	};
	struct contestant members[] = {
		{ "ctfq", our_members, &ours, NR_QUERIES },
		{ "libctf", libctf_members, workload, NR_QUERIES },
	};

	sort_btf(&sorted, workload);
	workload_draw(workload, NR_QUERIES);
	compare("name", names, ARRAY_SIZE(names));
	compare("member", members, ARRAY_SIZE(members));
	workload_widen(workload, NR_QUERIES);
	compare("wide_member", members, ARRAY_SIZE(members));
}

/* A kernel with fewer modules gives each of them several times. */
static struct ctfq_catalog *open_with_children(const char *parent, char **paths, int nr_paths)
{
	struct ctfq_catalog *catalog = open_ours(read_whole(parent));
	struct ctfq_opener opener = { .options.parent = catalog->main, .quota = SIZE_MAX };

	for (int i = 0; i < NR_CHILDREN; i++) {
		struct ctfq_bytes bytes = read_whole(paths[i % nr_paths]);
		struct ctfq_catalog *old = catalog;
		struct ctfq_dict *dict;

		if (ctfq_dict_open(&opener, &bytes, &dict) ||
		    ctfq_catalog_add(&catalog, dict, &opener.quota, false))
			errx(1, "%s: %s", paths[i % nr_paths], opener.message);
		if (catalog != old)
			ctfq_memory_free(old);
	}
	return catalog;
}

static void report_children(const struct ctfq_catalog *catalog)
{
	size_t memory = catalog->memory;
	const struct ctfq_dict *dict;

	ctfq_catalog_for_each(catalog, dict)
		memory += dict->memory;
	print_result("children", memory, catalog->main->memory, "bytes", "no children");
}

static void bench_misses(struct workload *workload, const char *parent, char **paths, int nr_paths)
{
	struct ours crowded = { workload, { open_with_children(parent, paths, nr_paths) } };
	struct ours alone = { workload, { open_ours(read_whole(parent)) } };
	struct contestant contestants[] = {
		{ "ctfq", our_misses, &crowded, NR_QUERIES },
		{ "no children", our_misses, &alone, NR_QUERIES },
	};

	/* No name in a kernel has a dollar sign. */
	workload_draw(workload, NR_QUERIES);
	for (size_t i = 0; i < workload->count; i++) {
		struct query *query = &workload->queries[i];

		query->type[strlen(KEYWORD) + i % (query->type_length - strlen(KEYWORD))] = '$';
	}
	compare("modules", contestants, ARRAY_SIZE(contestants));
	report_children(crowded.view.kernel);
}

int main(int argc, char **argv)
{
	struct workload workload;

	if (argc < 3)
		errx(2, "usage: bench-native PARENT CHILD...");
	/* Freed memory is kept, so that nobody pays for page faults: a kernel takes none. */
	mallopt(M_MMAP_MAX, 0);
	mallopt(M_TRIM_THRESHOLD, -1);
	bench_open();
	workload_open(&workload);
	bench_lookups(&workload);
	bench_misses(&workload, argv[1], argv + 2, argc - 2);
	return 0;
}
