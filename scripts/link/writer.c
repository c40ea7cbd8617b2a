// SPDX-License-Identifier: GPL-2.0-or-later
/* Storing a merged graph as a GNU v3 dict. */
#include <err.h>

#include "core/decode/ctf_format.h"
#include "writer.h"

/* What libctf calls a parent.  It needs some name to see that a dict is a child. */
#define PARENT_NAME ".ctf"
/* In place of an ID, for a node that will get one. */
#define WANTED U32_MAX

struct writer {
	const struct graph *graph;
	const struct symbols *symbols;
	const struct writer_options *options;
	/* Each node's CTF ID; 0 for one that is left out. */
	u32 *ids;
	/* The nodes that this dict stores. */
	u32 *own;
	u32 nr_own;
	u32 header[CTF_NR_FIELDS];
	struct buffer body;
	struct set strings;
};

static const u8 stored_kinds[] = {
	[BTF_KIND_PTR] = CTF_POINTER,		[BTF_KIND_TYPEDEF] = CTF_TYPEDEF,
	[BTF_KIND_VOLATILE] = CTF_VOLATILE,	[BTF_KIND_CONST] = CTF_CONST,
	[BTF_KIND_RESTRICT] = CTF_RESTRICT,	[BTF_KIND_STRUCT] = CTF_STRUCT,
	[BTF_KIND_UNION] = CTF_UNION,
};

static void want(struct writer *writer, u32 node)
{
	if (!node || writer->ids[node])
		return;
	writer->ids[node] = WANTED;
	writer->own[writer->nr_own++] = node;
}

static void want_parts(struct writer *writer, const struct btf_type *node)
{
	if (btf_is_composite(node)) {
		for (u32 i = 0; i < btf_vlen(node); i++)
			want(writer, btf_members(node)[i].type);
	} else if (btf_is_array(node)) {
		want(writer, btf_array(node)->type);
	} else if (btf_is_func_proto(node)) {
		want(writer, node->type);
		for (u32 i = 0; i < btf_vlen(node); i++)
			want(writer, btf_params(node)[i].type);
	} else if (btf_is_ptr(node) || btf_is_typedef(node) || btf_is_mod(node)) {
		want(writer, node->type);
	}
}

/* Whether a query can find the node by a name, be it an enumerator's. */
static bool has_name(const struct graph *graph, const struct btf_type *node)
{
	if (btf_is_int(node))
		return *graph_scalar(graph, node).name;
	return btf_is_enum(node) || (node->name_off && !btf_is_var(node) && !btf_is_type_tag(node));
}

static u32 group_of(const struct btf_type *node)
{
	return btf_kind(node) + (node->name_off ? 0 : NR_BTF_KINDS);
}

/* Named types come first, kind by kind, so that lookups by name touch few cache lines. */
static int by_group(const void *left, const void *right, void *btf)
{
	u32 a = *(const u32 *)left, b = *(const u32 *)right;
	int order = group_of(btf__type_by_id(btf, a)) - group_of(btf__type_by_id(btf, b));

	return order ?: (a > b) - (a < b);
}

/* Stores what has a name, and what that leads to, unless the parent has it. */
static void number_nodes(struct writer *writer)
{
	const struct graph *graph = writer->graph;
	u32 count = btf__type_cnt(graph->btf);
	u32 child_bit = writer->options->parent ? CTF_WIDE_CHILD_BIT : 0;

	writer->ids = zeroed_array(count, sizeof(*writer->ids));
	writer->own = zeroed_array(count, sizeof(*writer->own));
	if (writer->options->parent)
		parent_number_nodes(writer->options->parent, graph, writer->ids);

	for (u32 node = 1; node < count; node++)
		if (has_name(graph, btf__type_by_id(graph->btf, node)))
			want(writer, node);
	for (size_t i = 0; i < symbols_count(writer->symbols); i++)
		want(writer, symbols_at(writer->symbols, i)->type);
	for (u32 i = 0; i < writer->nr_own; i++)
		want_parts(writer, btf__type_by_id(graph->btf, writer->own[i]));

	qsort_r(writer->own, writer->nr_own, sizeof(*writer->own), by_group, graph->btf);
	for (u32 i = 0; i < writer->nr_own; i++)
		writer->ids[writer->own[i]] = child_bit | (i + 1);
}

static u32 stored32(const struct writer *writer, u32 value)
{
	return writer->options->big_endian ? htobe32(value) : htole32(value);
}

static u16 stored16(const struct writer *writer, u16 value)
{
	return writer->options->big_endian ? htobe16(value) : htole16(value);
}

static void put(struct writer *writer, u32 value)
{
	value = stored32(writer, value);
	buffer_add(&writer->body, &value, sizeof(value));
}

static u32 string(struct writer *writer, const char *text)
{
	return set_intern(&writer->strings, text, strlen(text) + 1)->offset;
}

static void put_name(struct writer *writer, u32 offset)
{
	put(writer, string(writer, graph_name(writer->graph, offset)));
}

static u32 info(u32 kind, bool root, u32 count)
{
	return (kind << 1 | root) << (CTF_WIDE_KIND_SHIFT - 1) | count;
}

static void put_record(struct writer *writer, const struct btf_type *node, u32 kind, u32 count,
		       u32 size_or_id)
{
	put_name(writer, node->name_off);
	put(writer, info(kind, true, count));
	put(writer, size_or_id);
}

static void put_scalar(struct writer *writer, struct scalar scalar)
{
	put(writer, string(writer, scalar.name));
	/* A narrow integer stands for a bitfield, and is not what its name means. */
	put(writer, info(scalar.kind, scalar.bits == scalar.size * 8, 0));
	put(writer, scalar.size);
	if (scalar.kind != CTF_UNKNOWN)
		put(writer, scalar.format << CTF_FORMAT_SHIFT | scalar.bits);
}

static void put_slice(struct writer *writer, const struct btf_type *node)
{
	u32 width = graph_slice_width(writer->graph, node), size = 1;
	u16 offset_and_width[] = { 0, stored16(writer, width) };

	while (size * 8 < width)
		size *= 2;
	put(writer, 0);
	put(writer, info(CTF_SLICE, false, 0));
	put(writer, size);
	put(writer, writer->ids[node->type]);
	buffer_add(&writer->body, offset_and_width, sizeof(offset_and_width));
}

static void put_struct(struct writer *writer, const struct btf_type *node)
{
	bool large = node->size >= CTF_WIDE_LARGE_STRUCT;

	put_record(writer, node, stored_kinds[btf_kind(node)], btf_vlen(node), node->size);
	/* All ones announces a size in two words. */
	if (node->size == U32_MAX) {
		put(writer, 0);
		put(writer, node->size);
	}
	for (u32 i = 0; i < btf_vlen(node); i++) {
		const struct btf_member *member = &btf_members(node)[i];

		put_name(writer, member->name_off);
		put(writer, large ? 0 : member->offset);
		put(writer, writer->ids[member->type]);
		if (large)
			put(writer, member->offset);
	}
}

static void put_enum(struct writer *writer, const struct btf_type *node)
{
	const struct btf_enum *values = btf_enum(node);

	if (!btf_vlen(node)) {
		put_record(writer, node, CTF_FORWARD, 0, CTF_ENUM);
		return;
	}
	put_record(writer, node, CTF_ENUM, btf_vlen(node) - 1, values[0].val);
	for (u32 i = 1; i < btf_vlen(node); i++) {
		put_name(writer, values[i].name_off);
		put(writer, values[i].val);
	}
}

static void put_prototype(struct writer *writer, const struct btf_type *node)
{
	put_record(writer, node, CTF_FUNCTION, btf_vlen(node), writer->ids[node->type]);
	for (u32 i = 0; i < btf_vlen(node); i++)
		put(writer, writer->ids[btf_params(node)[i].type]);
	if (btf_vlen(node) % 2)
		put(writer, 0);
}

static void put_array(struct writer *writer, const struct btf_type *node)
{
	put_record(writer, node, CTF_ARRAY, 0, 0);
	put(writer, writer->ids[btf_array(node)->type]);
	put(writer, writer->ids[writer->graph->watched[writer->graph->long_watch]]);
	put(writer, btf_array(node)->nelems);
}

static void put_type(struct writer *writer, const struct btf_type *node)
{
	switch (btf_kind(node)) {
	case BTF_KIND_INT:
		put_scalar(writer, graph_scalar(writer->graph, node));
		break;
	case BTF_KIND_TYPE_TAG:
		put_slice(writer, node);
		break;
	case BTF_KIND_STRUCT:
	case BTF_KIND_UNION:
		put_struct(writer, node);
		break;
	case BTF_KIND_ENUM:
		put_enum(writer, node);
		break;
	case BTF_KIND_FUNC_PROTO:
		put_prototype(writer, node);
		break;
	case BTF_KIND_ARRAY:
		put_array(writer, node);
		break;
	case BTF_KIND_FWD:
		put_record(writer, node, CTF_FORWARD, 0, btf_kflag(node) ? CTF_UNION : CTF_STRUCT);
		break;
	default:
		put_record(writer, node, stored_kinds[btf_kind(node)], 0, writer->ids[node->type]);
	}
}

/* A function's name and type go to two sections, and a variable's to one. */
static void put_symbols(struct writer *writer, enum ctf_field section)
{
	writer->header[section] = writer->body.size;
	for (size_t i = 0; i < symbols_count(writer->symbols); i++) {
		const struct symbol *symbol = symbols_at(writer->symbols, i);

		if (symbol->is_function == (section == CTF_VARIABLES))
			continue;
		if (section != CTF_FUNCTIONS)
			put(writer, string(writer, symbol_name(writer->symbols, symbol)));
		if (section != CTF_FUNCTION_NAMES)
			put(writer, writer->ids[symbol->type]);
	}
}

/* The label's text is a hash of all that comes before it, so it is the last string. */
static void name_label(struct writer *writer)
{
	u32 offset = stored32(writer, writer->body.size - writer->header[CTF_STRINGS]);
	char label[sizeof(CTFQ_LINK_LABEL) + 16];

	memcpy(writer->body.data + writer->header[CTF_LABELS], &offset, sizeof(offset));
	snprintf(label, sizeof(label), CTFQ_LINK_LABEL "%016llx",
		 hash_bytes(writer->body.data, writer->body.size));
	buffer_add(&writer->body, label, sizeof(label));
}

static void put_body(struct writer *writer)
{
	const struct parent *parent = writer->options->parent;
	u32 *header = writer->header;

	string(writer, "");
	/* The types' names lie together too. */
	for (u32 i = 0; i < writer->nr_own; i++) {
		const struct btf_type *node = btf__type_by_id(writer->graph->btf, writer->own[i]);

		if (!btf_is_int(node) && !btf_is_type_tag(node))
			string(writer, graph_name(writer->graph, node->name_off));
	}
	if (parent) {
		header[CTF_PARENT_LABEL] = string(writer, parent->label);
		header[CTF_PARENT_NAME] = string(writer, PARENT_NAME);
	} else {
		put(writer, 0);
		put(writer, writer->nr_own);
	}
	header[CTF_OBJECTS] = writer->body.size;
	put_symbols(writer, CTF_FUNCTIONS);
	header[CTF_OBJECT_NAMES] = writer->body.size;
	put_symbols(writer, CTF_FUNCTION_NAMES);
	put_symbols(writer, CTF_VARIABLES);

	header[CTF_TYPES] = writer->body.size;
	for (u32 i = 0; i < writer->nr_own; i++)
		put_type(writer, btf__type_by_id(writer->graph->btf, writer->own[i]));

	header[CTF_STRINGS] = writer->body.size;
	buffer_add(&writer->body, writer->strings.keys.data, writer->strings.keys.size);
	if (!parent)
		name_label(writer);
	header[CTF_STRINGS_SIZE] = writer->body.size - header[CTF_STRINGS];
}

static void add_header(struct buffer *out, const struct writer *writer)
{
	u16 magic = stored16(writer, CTF_MAGIC_GNU);
	u8 version_and_flags[] = {
		CTF_VERSION_GNU_V3,
		CTF_FUNCTIONS_ARE_IDS | CTF_INDEXES_SORTED |
			(writer->options->compress ? CTF_COMPRESSED : 0),
	};

	buffer_add(out, &magic, sizeof(magic));
	buffer_add(out, version_and_flags, sizeof(version_and_flags));
	for (int field = 0; field < CTF_NR_FIELDS; field++) {
		u32 value = stored32(writer, writer->header[field]);

		buffer_add(out, &value, sizeof(value));
	}
}

static bool add_compressed(struct buffer *out, const struct buffer *body)
{
	uLongf size = compressBound(body->size);
	u8 *packed = zeroed_array(size, 1);
	int status = compress(packed, &size, body->data, body->size);

	if (status == Z_OK)
		buffer_add(out, packed, size);
	else
		warnx("cannot compress the dict: %s", zError(status));
	free(packed);
	return status == Z_OK;
}

bool write_dict(struct buffer *out, const struct graph *graph, const struct symbols *symbols,
		const struct writer_options *options)
{
	struct writer writer = { .graph = graph, .symbols = symbols, .options = options };
	bool ok;

	number_nodes(&writer);
	put_body(&writer);
	add_header(out, &writer);
	ok = writer.body.size <= CTFQ_MAX_DICT_SIZE;
	if (!ok)
		warnx("the dict has %zu bytes, and the limit is %u", writer.body.size,
		      CTFQ_MAX_DICT_SIZE);
	else if (options->compress)
		ok = add_compressed(out, &writer.body);
	else
		buffer_add(out, writer.body.data, writer.body.size);

	set_free(&writer.strings);
	free(writer.body.data);
	free(writer.own);
	free(writer.ids);
	return ok;
}
