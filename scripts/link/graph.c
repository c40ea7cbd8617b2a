// SPDX-License-Identifier: GPL-2.0-or-later
/* Putting dicts into the graph, and merging it. */
#include <err.h>

#include "core/decode/ctf_format.h"
#include "core/dict/spelling.h"
#include "graph.h"

/* BTF counts items in 16 bits, and the graph may add one. */
#define MAX_ITEMS (UINT16_MAX - 1)

struct encoder {
	struct graph *graph;
	const struct ctfq_dict *dict;
	u32 *nodes;
	/*
	 * libbpf merges two structs only if their graphs match node for node,
	 * so one dict must not have two nodes for, say, the same array type.
	 */
	struct set derived;
};

/* What can be wrong with a type is checked first, which leaves a lack of room. */
static u32 checked(int result)
{
	if (result < 0)
		errx(EXIT_FAILURE, "libbpf cannot merge the types: %s", strerror(-result));
	return result;
}

void graph_init(struct graph *graph)
{
	*graph = (struct graph){ .btf = btf__new_empty() };
	if (!graph->btf)
		checked(-errno);
}

void graph_free(struct graph *graph)
{
	btf__free(graph->btf);
	free(graph->watched);
}

u32 graph_watch(struct graph *graph, u32 node)
{
	checked(btf__add_var(graph->btf, "watch", BTF_VAR_STATIC, node));
	return ++graph->nr_watches;
}

static u32 add_scalar(struct graph *graph, struct scalar scalar)
{
	char text[CTFQ_MAX_NAME + 64];

	snprintf(text, sizeof(text), "%u,%u,%u,%u,%s", scalar.kind, scalar.format, scalar.bits,
		 scalar.size, scalar.name);
	return checked(btf__add_int(graph->btf, text, 1, 0));
}

struct scalar graph_scalar(const struct graph *graph, const struct btf_type *node)
{
	struct scalar scalar = { .name = graph_name(graph, node->name_off) };
	u32 *fields[] = { &scalar.kind, &scalar.format, &scalar.bits, &scalar.size };

	for (size_t i = 0; i < ARRAY_SIZE(fields); i++) {
		char *comma;

		*fields[i] = strtoul(scalar.name, &comma, 10);
		scalar.name = comma + 1;
	}
	return scalar;
}

static u32 integer_format(const struct ctfq_type *type)
{
	return (type->flags & CTFQ_SIGNED ? CTF_IS_SIGNED : 0) |
	       (type->encoding == CTFQ_ENCODING_CHAR ? CTF_IS_CHAR : 0) |
	       (type->encoding == CTFQ_ENCODING_BOOL ? CTF_IS_BOOL : 0);
}

static u32 float_format(const struct ctfq_type *type)
{
	if (type->encoding == CTFQ_ENCODING_COMPLEX)
		return type->size <= 8 ? CTF_SINGLE_COMPLEX :
		       type->size <= 16 ? CTF_DOUBLE_COMPLEX : CTF_LONG_DOUBLE_COMPLEX;
	return type->size <= 4 ? CTF_SINGLE : type->size <= 8 ? CTF_DOUBLE : CTF_LONG_DOUBLE;
}

static u32 add_integer(struct graph *graph, const struct ctfq_type *type, const char *name)
{
	u32 node = add_scalar(graph, (struct scalar){ CTF_INTEGER, integer_format(type), type->bits,
						      type->size, name });

	if (!graph->long_watch && !(type->flags & CTFQ_NARROW) &&
	    (type->spelling & ~CTFQ_WORD_UNSIGNED) == (CTFQ_WORD_LONG | CTFQ_WORD_INT))
		graph->long_watch = graph_watch(graph, node);
	return node;
}

static u32 add_enum(struct encoder *encoder, u32 id, const char *name)
{
	const struct ctfq_type *type = ctfq_type(encoder->dict, id);
	struct btf *btf = encoder->graph->btf;
	u32 node = checked(btf__add_enum(btf, name, sizeof(int)));

	checked(btf__add_enum_value(btf, "sizeof", type->size));
	for (u32 i = 0; i < type->count; i++) {
		struct ctfq_item item = ctfq_item(encoder->dict, id, i);
		bool fits = type->flags & CTFQ_SIGNED ? (s64)item.value == (s32)item.value :
							item.value <= INT32_MAX;

		if (fits)
			checked(btf__add_enum_value(btf, item.name, item.value));
		else
			encoder->graph->nr_dropped++;
	}
	return node;
}

/* The members' types may lead back here, so link_members() fills them in. */
static u32 add_struct(struct encoder *encoder, u32 id, const char *name)
{
	const struct ctfq_type *type = ctfq_type(encoder->dict, id);
	struct btf *btf = encoder->graph->btf;
	u32 node = checked(type->kind == CTFQ_KIND_UNION ? btf__add_union(btf, name, type->size) :
							   btf__add_struct(btf, name, type->size));

	for (u32 i = 0; i < type->count; i++)
		checked(btf__add_field(btf, ctfq_item(encoder->dict, id, i).name, 0, 0, 0));
	return node;
}

static enum btf_fwd_kind forward_kind(const struct ctfq_type *type)
{
	return type->tag_kind == CTFQ_KIND_ENUM ? BTF_FWD_ENUM :
	       type->tag_kind == CTFQ_KIND_UNION ? BTF_FWD_UNION : BTF_FWD_STRUCT;
}

static u32 node_of(struct encoder *encoder, u32 id);

static u32 add_slice(struct encoder *encoder, u32 target, u32 width)
{
	u32 key[] = { CTFQ_KIND_SLICE, target, width };
	struct set_entry *entry = set_intern(&encoder->derived, key, sizeof(key));
	char text[16];

	if (!entry->value) {
		snprintf(text, sizeof(text), "%u", width);
		entry->value = checked(btf__add_type_tag(encoder->graph->btf, text, target));
	}
	return entry->value;
}

u32 graph_slice_width(const struct graph *graph, const struct btf_type *node)
{
	return strtoul(graph_name(graph, node->name_off), NULL, 10);
}

static int add_declarator(struct btf *btf, u32 kind, u32 target, u32 count)
{
	switch (kind) {
	case CTFQ_KIND_POINTER:
		return btf__add_ptr(btf, target);
	case CTFQ_KIND_ARRAY:
		return btf__add_array(btf, 0, target, count);
	case CTFQ_KIND_VOLATILE:
		return btf__add_volatile(btf, target);
	case CTFQ_KIND_CONST:
		return btf__add_const(btf, target);
	default:
		return btf__add_restrict(btf, target);
	}
}

static u32 add_derived(struct encoder *encoder, const struct ctfq_type *type)
{
	u32 count = type->kind == CTFQ_KIND_ARRAY ? type->count : 0;
	u32 target = node_of(encoder, type->ref), key[] = { type->kind, target, count };
	struct set_entry *entry = set_intern(&encoder->derived, key, sizeof(key));

	if (!entry->value)
		entry->value =
			checked(add_declarator(encoder->graph->btf, type->kind, target, count));
	return entry->value;
}

static u32 add_prototype(struct encoder *encoder, u32 id)
{
	const struct ctfq_type *type = ctfq_type(encoder->dict, id);
	u32 count = type->count + !!(type->flags & CTFQ_VARARGS);
	/* The kind, the result and the parameters, among which 0 stands for "...". */
	u32 *key = zeroed_array(2 + count, sizeof(*key));
	struct btf *btf = encoder->graph->btf;
	struct set_entry *entry;

	key[0] = type->kind;
	key[1] = node_of(encoder, type->ref);
	for (u32 i = 0; i < type->count; i++)
		key[2 + i] = node_of(encoder, ctfq_item(encoder->dict, id, i).type);

	entry = set_intern(&encoder->derived, key, (2 + count) * sizeof(*key));
	if (!entry->value) {
		entry->value = checked(btf__add_func_proto(btf, key[1]));
		for (u32 i = 0; i < count; i++)
			checked(btf__add_func_param(btf, NULL, key[2 + i]));
	}
	free(key);
	return entry->value;
}

static u32 add_type(struct encoder *encoder, u32 id)
{
	const struct ctfq_type *type = ctfq_type(encoder->dict, id);
	const char *name = ctfq_type_name(encoder->dict, id);
	struct graph *graph = encoder->graph;

	switch (type->kind) {
	case CTFQ_KIND_UNKNOWN:
		return add_scalar(graph, (struct scalar){ CTF_UNKNOWN, .name = name });
	case CTFQ_KIND_VOID:
		return add_scalar(graph,
				  (struct scalar){ CTF_INTEGER, CTF_IS_SIGNED, .name = "void" });
	case CTFQ_KIND_INTEGER:
		return add_integer(graph, type, name);
	case CTFQ_KIND_FLOAT:
		return add_scalar(graph, (struct scalar){ CTF_FLOAT, float_format(type),
							  type->size * 8, type->size, name });
	case CTFQ_KIND_FUNCTION:
		return add_prototype(encoder, id);
	case CTFQ_KIND_STRUCT:
	case CTFQ_KIND_UNION:
		return add_struct(encoder, id, name);
	case CTFQ_KIND_ENUM:
		return add_enum(encoder, id, name);
	case CTFQ_KIND_FORWARD:
		return checked(btf__add_fwd(graph->btf, name, forward_kind(type)));
	case CTFQ_KIND_TYPEDEF:
		return checked(btf__add_typedef(graph->btf, name, node_of(encoder, type->ref)));
	/* A member already holds what its slice says, and CTF has no tags. */
	case CTFQ_KIND_SLICE:
	case CTFQ_KIND_TAG:
		return node_of(encoder, type->ref);
	case CTFQ_KIND_NONE:
		return 0;
	default:
		return add_derived(encoder, type);
	}
}

/* Recurses only through declarators, whose depth the decoder has bounded. */
static u32 node_of(struct encoder *encoder, u32 id)
{
	if (!encoder->nodes[id])
		encoder->nodes[id] = add_type(encoder, id);
	return encoder->nodes[id];
}

static void link_members(struct encoder *encoder, u32 id)
{
	for (u32 i = 0; i < ctfq_type(encoder->dict, id)->count; i++) {
		struct ctfq_item item = ctfq_item(encoder->dict, id, i);
		u32 node = encoder->nodes[item.type];
		struct btf_member *member;

		if (item.bit_size)
			node = add_slice(encoder, node, item.bit_size);
		member = btf_members(btf__type_by_id(encoder->graph->btf, encoder->nodes[id])) + i;
		member->type = node;
		member->offset = item.value;
	}
}

/* Why the graph cannot carry a type, or NULL. */
static const char *obstacle(const struct ctfq_dict *dict, u32 id)
{
	const struct ctfq_type *type = ctfq_type(dict, id);
	bool has_items = ctfq_has_members(type) || type->kind == CTFQ_KIND_ENUM;

	if (type->flags & CTFQ_UNORDERED)
		return "the order of its dimensions is unknown: give --array-order";
	if (type->kind == CTFQ_KIND_FLOAT && type->size > UINT16_MAX / 8)
		return "it has more than 65535 bits";
	if ((type->kind == CTFQ_KIND_FORWARD || type->kind == CTFQ_KIND_TYPEDEF) &&
	    !*ctfq_type_name(dict, id))
		return "it needs a name";
	if ((has_items || type->kind == CTFQ_KIND_FUNCTION) && type->count > MAX_ITEMS)
		return "it has more than 65534 members, enumerators or parameters";
	if (!has_items)
		return NULL;
	if (type->size > U32_MAX)
		return "it is 4 GiB or larger";
	for (u32 i = 0; i < type->count; i++) {
		struct ctfq_item item = ctfq_item(dict, id, i);

		if (type->kind == CTFQ_KIND_ENUM && !*item.name)
			return "an enumerator has no name";
		if (type->kind != CTFQ_KIND_ENUM && item.value > U32_MAX)
			return "a member starts at 512 MiB or later";
	}
	return NULL;
}

/* An array has no name, so it goes by that of something that holds it. */
static const char *holder_name(const struct ctfq_dict *dict, u32 id)
{
	for (u32 i = 0; i < dict->nr_members; i++)
		if (dict->members[i].type == id)
			return ctfq_string(dict, dict->members[i].name);
	for (u32 i = 0; i < dict->nr_symbols; i++)
		if (dict->symbols[i].type == id)
			return ctfq_string(dict, dict->symbols[i].name);
	for (u32 i = 0; i < dict->nr_types; i++)
		if (dict->types[i].kind == CTFQ_KIND_TYPEDEF && dict->types[i].ref == id)
			return ctfq_string(dict, dict->types[i].name);
	return "";
}

static void refuse(const struct ctfq_dict *dict, u32 id, const char *path, const char *why)
{
	char name[128];

	snprintf(name, sizeof(name), "%s", ctfq_type_name(dict, id));
	if (!*name)
		snprintf(name, sizeof(name), "%s", holder_name(dict, id));
	for (char *at = name; *at; at++)
		if (*at < ' ' || *at > '~')
			*at = '?';
	warnx("%s: cannot link %s %s (type %u): %s", path,
	      ctfq_kind_name(ctfq_type(dict, id)->kind), *name ? name : "without a name", id, why);
}

u32 *graph_add_dict(struct graph *graph, const struct ctfq_dict *dict, const char *path)
{
	struct encoder encoder = { .graph = graph, .dict = dict };
	u32 end = dict->first_type + dict->nr_types;

	for (u32 id = 0; id < end; id++) {
		const char *why = obstacle(dict, id);

		if (why) {
			refuse(dict, id, path, why);
			return NULL;
		}
	}
	encoder.nodes = zeroed_array(end, sizeof(*encoder.nodes));
	for (u32 id = 0; id < end; id++)
		node_of(&encoder, id);
	for (u32 id = 0; id < end; id++)
		if (ctfq_has_members(ctfq_type(dict, id)))
			link_members(&encoder, id);
	set_free(&encoder.derived);
	return encoder.nodes;
}

void graph_merge(struct graph *graph, u8 pointer_size)
{
	struct scalar long_int = { CTF_INTEGER, CTF_IS_SIGNED, pointer_size * 8, pointer_size,
				   "long int" };
	u32 watch = 0;

	if (!graph->long_watch && pointer_size)
		graph->long_watch = graph_watch(graph, add_scalar(graph, long_int));
	checked(btf__dedup(graph->btf, NULL));

	graph->watched = zeroed_array(graph->nr_watches + 1, sizeof(*graph->watched));
	for (u32 id = 1; id < btf__type_cnt(graph->btf); id++) {
		const struct btf_type *node = btf__type_by_id(graph->btf, id);

		if (btf_is_var(node))
			graph->watched[++watch] = node->type;
	}
}
