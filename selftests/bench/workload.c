// SPDX-License-Identifier: GPL-2.0-or-later
/* Seeded random queries, with libbpf's answers. */
#include <err.h>

#include "workload.h"

struct ctfq_bytes read_whole(const char *path)
{
	struct contents contents;
	int error = contents_read(&contents, path);

	if (error)
		errx(1, "%s: %s", path, strerror(-error));
	return contents.bytes;
}

ctf_dict_t *open_libctf(struct ctfq_bytes bytes)
{
	int error;
	ctf_dict_t *dict =
		ctf_simple_open((const char *)bytes.data, bytes.size, NULL, 0, 0, NULL, 0, &error);

	if (!dict)
		errx(1, "libctf: %s", ctf_errmsg(error));
	return dict;
}

void workload_open(struct workload *workload)
{
	*workload = (struct workload){
		.btf = btf__parse_raw(TYPES_BTF),
		.ctf = open_libctf(read_whole(PLAIN_CTF)),
	};
	if (!workload->btf)
		err(1, TYPES_BTF);
}

static const char *name_of(const struct btf *btf, u32 id)
{
	return btf__name_by_offset(btf, btf__type_by_id(btf, id)->name_off);
}

static const char *member_name(const struct btf *btf, const struct btf_type *type, u32 index)
{
	return btf__name_by_offset(btf, btf_members(type)[index].name_off);
}

static int member_index(const struct btf *btf, const struct btf_type *type, const char *member)
{
	for (int i = 0; i < btf_vlen(type); i++)
		if (!strcmp(member_name(btf, type, i), member))
			return i;
	return -1;
}

long libbpf_offset(const struct btf *btf, const char *name, const char *member)
{
	int id = btf__find_by_name_kind(btf, name, BTF_KIND_STRUCT);
	int index = id < 0 ? -1 : member_index(btf, btf__type_by_id(btf, id), member);

	return index < 0 ? -1L : btf_member_bit_offset(btf__type_by_id(btf, id), index);
}

/* Fails for an unnamed member, and for a struct that only pahole has, such as a function's own. */
static bool add_query(struct workload *workload, u32 id, u32 index)
{
	const struct btf_type *type = btf__type_by_id(workload->btf, id);
	const char *member = member_name(workload->btf, type, index);
	struct query *query = &workload->queries[workload->count];
	char text[CTFQ_MAX_QUERY];
	ctf_id_t ctf_id;

	query->type_length = snprintf(text, sizeof(text), KEYWORD "%s", name_of(workload->btf, id));
	ctf_id = ctf_lookup_by_name(workload->ctf, text);
	if (!*member || ctf_id == CTF_ERR)
		return false;
	if (ctf_type_size(workload->ctf, ctf_id) != type->size)
		errx(1, "libctf and libbpf disagree on the size of %s", text);
	query->type = strdup(text);
	if (!query->type || asprintf(&query->path, "%s.%s", text, member) < 0)
		errx(1, "out of memory");
	query->path_length = strlen(query->path);
	query->member = query->path + query->type_length + 1;
	query->size = type->size;
	query->bit_offset = btf_member_bit_offset(type, index);
	query->btf_id = id;
	query->ctf_id = ctf_id;
	workload->count++;
	return true;
}

/* The structs with members whose name is theirs alone: the peers cannot tell two apart. */
static size_t list_structs(const struct btf *btf, u32 *ids)
{
	struct set uses = {};
	size_t count = 0;

	for (int pass = 0; pass < 2; pass++) {
		for (u32 id = 1; id < btf__type_cnt(btf); id++) {
			const struct btf_type *type = btf__type_by_id(btf, id);
			const char *name = name_of(btf, id);
			struct set_entry *entry;

			if (!btf_is_struct(type) || !*name)
				continue;
			entry = set_intern(&uses, name, strlen(name));
			if (!pass)
				entry->value++;
			else if (entry->value == 1 && btf_vlen(type))
				ids[count++] = id;
		}
	}
	set_free(&uses);
	return count;
}

void workload_draw(struct workload *workload, size_t count)
{
	u32 *ids = zeroed_array(btf__type_cnt(workload->btf), sizeof(*ids));
	size_t nr_ids = list_structs(workload->btf, ids);
	unsigned short seed[3] = { 1, 2, 3 };

	workload->queries = zeroed_array(count, sizeof(*workload->queries));
	for (workload->count = 0; workload->count < count;) {
		u32 id = ids[nrand48(seed) % nr_ids];

		add_query(workload, id,
			  nrand48(seed) % btf_vlen(btf__type_by_id(workload->btf, id)));
	}
	free(ids);
}

void workload_widen(struct workload *workload, size_t count)
{
	const struct btf *btf = workload->btf;
	int id = btf__find_by_name_kind(btf, "task_struct", BTF_KIND_STRUCT);
	int index = id < 0 ? -1 : member_index(btf, btf__type_by_id(btf, id), "comm");

	workload->queries = zeroed_array(count, sizeof(*workload->queries));
	for (workload->count = 0; workload->count < count;)
		if (index < 0 || !add_query(workload, id, index))
			errx(1, "there is no task_struct.comm");
}

size_t libctf_members(void *context)
{
	const struct workload *workload = context;
	size_t wrong = 0;

	for (size_t i = 0; i < workload->count; i++) {
		const struct query *query = &workload->queries[i];
		ctf_id_t type = ctf_lookup_by_name(workload->ctf, query->type);
		ctf_membinfo_t member;

		wrong += ctf_member_info(workload->ctf, type, query->member, &member) ||
			 member.ctm_offset != query->bit_offset;
	}
	return wrong;
}
