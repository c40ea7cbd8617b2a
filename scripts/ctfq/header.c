// SPDX-License-Identifier: GPL-2.0-or-later
/* ctfq header: naming every type, and defining each before it is needed. */
#include <search.h>

#include "commands.h"
#include "header.h"

/* Steps that each type adds to the budget.  Valid types can take exponentially many. */
#define WORK_PER_TYPE	256
#define MAX_CHAIN	4096

/* Outside strict ISO C, compilers define these. */
static const char *const macros[] = { "linux", "unix", "i386" };

struct listing {
	const struct ctfq_result *types;
	struct listing *next;
};

bool header_spend(struct header *header, u64 work)
{
	if (work > header->work)
		return fail(EOVERFLOW, "the types nest too deeply, or fan out too far, to be written");
	header->work -= work;
	return !failed();
}

static int compare_nodes(const void *a, const void *b)
{
	u64 first = ((const struct node *)a)->is.type, second = ((const struct node *)b)->is.type;

	return (first > second) - (first < second);
}

struct node *node_of(struct header *header, u64 type)
{
	struct node key = { .is.type = type }, *node;
	struct node **known = tfind(&key, &header->nodes, compare_nodes);

	if (known)
		return *known;
	node = pool_alloc(sizeof(*node));
	node->is = describe(type);
	node->is.type = type;
	node->name = "";
	must_have(tsearch(node, &header->nodes, compare_nodes));
	return node;
}

const struct ctfq_result *node_members(struct node *node)
{
	if (!node->members)
		node->members = members_of(node->is.type);
	return node->members;
}

static void name_tag(struct header *header, struct node *node, unsigned int kind)
{
	const char *name = *node->name ? node->name :
			   pool_printf("__ctfq_anon%u", ++header->nr_unnamed);

	node->spelling = pool_printf("%s %s", ctfq_kind_name(kind),
				     identifier_claim(&header->tags, name, node));
	if (node->is.kind != CTFQ_KIND_ENUM)
		fprintf(header->out, "%s;\n", node->spelling);
}

static void name_definition(struct header *header, struct node *node)
{
	if (has_members(node->is.kind) || node->is.kind == CTFQ_KIND_ENUM)
		name_tag(header, node, node->is.kind);
	else if (node->is.kind == CTFQ_KIND_TYPEDEF && *node->name)
		node->spelling = identifier_claim(&header->ordinary, node->name, node);
}

/* A forward stands for its name's definition only if there is no other. */
static void name_forward(struct header *header, struct node *node)
{
	struct node *other;
	unsigned int kind;

	if (node->is.kind != CTFQ_KIND_FORWARD)
		return;
	other = identifier_sole_owner(&header->tags, node->name);
	kind = !other ? 0 : other->is.kind == CTFQ_KIND_FORWARD ? other->is.tag_kind : other->is.kind;
	if (other && (node->is.tag_kind ? node->is.tag_kind == kind : kind != CTFQ_KIND_ENUM))
		node->spelling = other->spelling;
	else
		name_tag(header, node, node->is.tag_kind ?: CTFQ_KIND_STRUCT);
}

static const char *enumerator_text(const struct ctfq_record *enumerator)
{
	s64 value = enumerator->value;

	if (value < 0 && !(enumerator->traits & CTFQ_SIGNED))
		return pool_printf("%lluULL", value);
	return value == INT64_MIN ? pool_printf("%lld - 1", value + 1) : pool_printf("%lld", value);
}

static void write_enum(struct header *header, struct node *node)
{
	static const char *const modes[] = { [1] = "QI", [2] = "HI", [8] = "DI" };
	u64 size = node->is.type_size;
	bool fits;

	if (node->is.kind != CTFQ_KIND_ENUM)
		return;
	fits = enum_fits(node);
	fprintf(header->out, "\n%s {\n", node->spelling);
	ctfq_for_each_record(node_members(node), enumerator) {
		const char *name = ctfq_record_name(enumerator);

		fprintf(header->out, "\t%s = %s,\n",
			identifier_claim(&header->ordinary, *name ? name : "__ctfq_unnamed", NULL),
			enumerator_text(enumerator));
	}
	/* gcc leaves out large values, and C has no empty enum. */
	if (!node_members(node)->count)
		fprintf(header->out, "\t%s\n",
			identifier_claim(&header->ordinary, "__ctfq_unnamed", NULL));
	if (fits && modes[size])
		fprintf(header->out, "} " ATTRIBUTE("mode(%s)") ";\n", modes[size]);
	else
		fputs("};\n", header->out);
	if (!fits)
		node->spelling = integer_spelling(size, node->is.traits & CTFQ_SIGNED);
}

static void need(struct header *header, u64 type, bool complete);

static void need_members(struct header *header, struct node *node, bool complete)
{
	ctfq_for_each_record(node_members(node), member)
		need(header, member->type, complete);
}

static void write_typedef(struct header *header, struct node *node)
{
	need(header, node->is.referenced, false);
	fprintf(header->out, "typedef %s;\n\n",
		spell(header, node_of(header, node->is.referenced), node->spelling));
}

/* Write whatever must come before a mention of @type or, if @complete, a value of it. */
static void need(struct header *header, u64 type, bool complete)
{
	struct node *node = node_of(header, type);
	unsigned int kind = node->is.kind;
	bool first = !node->written;

	if (!header_spend(header, header->depth < MAX_CHAIN ? 1 : ~0ULL))
		return;
	header->depth++;
	if (has_members(kind)) {
		if (first && complete && is_sized(node)) {
			node->written = true;
			need_members(header, node, true);
			write_struct(header, node);
		}
	} else if (kind == CTFQ_KIND_TYPEDEF && node->spelling) {
		node->written = true;
		if (first)
			write_typedef(header, node);
		if (complete)
			need(header, node->is.resolved, true);
	} else if (kind >= CTFQ_KIND_TYPEDEF) {
		need(header, node->is.referenced, complete);
	} else if (node->is.referenced) {
		need(header, node->is.referenced, kind == CTFQ_KIND_ARRAY);
		if (kind == CTFQ_KIND_FUNCTION)
			need_members(header, node, false);
	}
	header->depth--;
}

static void write_definition(struct header *header, struct node *node)
{
	if (has_members(node->is.kind) || node->is.kind == CTFQ_KIND_TYPEDEF)
		need(header, node->is.type, has_members(node->is.kind));
}

static void visit_types(struct header *header, const struct listing *listing,
			void (*visit)(struct header *header, struct node *node))
{
	for (; listing; listing = listing->next) {
		ctfq_for_each_record(listing->types, record) {
			struct node *node = node_of(header, record->type);

			if (failed())
				return;
			node->name = ctfq_record_name(record);
			visit(header, node);
		}
	}
}

static bool is_wanted(const struct ctfq_dict_record *dict, const char *name)
{
	return !dict->error && dict_is_chosen(dict, name);
}

/* Without a @name: the kernel and no module, or else all of the file. */
static const char *default_dict(const struct ctfq_result *dicts)
{
	ctfq_for_each_dict_record(dicts, dict)
		if (is_wanted(dict, NULL) && is_wanted(dict, "vmlinux"))
			return "vmlinux";
	return NULL;
}

static struct listing **add_dict(struct header *header, struct listing **end, u32 id)
{
	*end = pool_alloc(sizeof(**end));
	(*end)->types = ask_list(CTFQ_IOC_TYPES, id);
	header->work += (u64)(*end)->types->count * WORK_PER_TYPE;
	return &(*end)->next;
}

/* Children come before their parent, so that they keep their names, as in a query. */
static struct listing *list_types(struct header *header, const char *name)
{
	const struct ctfq_result *dicts = all_dicts();
	struct listing *first = NULL, **end = &first;
	u32 parent = 0;

	name = name ?: default_dict(dicts);
	ctfq_for_each_dict_record(dicts, dict) {
		if (!is_wanted(dict, name))
			continue;
		end = add_dict(header, end, dict->id);
		header->pointer_size = dict->pointer_size;
		parent = dict->parent ?: parent;
	}
	ctfq_for_each_dict_record(dicts, dict)
		if (dict->id == parent && !is_wanted(dict, name))
			add_dict(header, end, parent);
	return first;
}

static void write_header(struct header *header, const struct listing *listing)
{
	const char *if_bpf = "#if defined(__bpf__) && defined(__clang__) && !defined(BPF_NO_PRESERVE_ACCESS_INDEX)";

	fputs("/* Generated by ctfq header. */\n#ifndef __VMLINUX_H__\n#define __VMLINUX_H__\n\n",
	      header->out);
	for (size_t i = 0; i < ARRAY_SIZE(macros); i++)
		fprintf(header->out, "#pragma push_macro(\"%s\")\n#undef %s\n", macros[i], macros[i]);
	fprintf(header->out, "\n%s\n#pragma clang attribute push (%s, apply_to = record)\n#endif\n\n",
		if_bpf, ATTRIBUTE("preserve_access_index"));
	fprintf(header->out, "struct %s;\n", identifier_claim(&header->tags, UNKNOWN_TAG, NULL));

	visit_types(header, listing, name_definition);
	visit_types(header, listing, write_enum);
	fputs("\n", header->out);
	visit_types(header, listing, name_forward);
	fputs("\n", header->out);
	visit_types(header, listing, write_definition);

	fprintf(header->out, "%s\n#pragma clang attribute pop\n#endif\n\n", if_bpf);
	for (size_t i = 0; i < ARRAY_SIZE(macros); i++)
		fprintf(header->out, "#pragma pop_macro(\"%s\")\n", macros[i]);
	fputs("\n#endif /* __VMLINUX_H__ */\n", header->out);
}

void do_header(const struct arguments *arguments)
{
	const char *name = arguments->count ? arguments->words[0] : NULL;
	struct header header = { .work = CTFQ_MAX_WORK };
	size_t size;
	char *text;

	if (!check_dict_name(name))
		return;
	header.out = must_have(open_memstream(&text, &size));
	write_header(&header, list_types(&header, name));
	if (ferror(header.out) || fclose(header.out))
		must_have(NULL);
	json_string("text", text);
	say("%s", text);
	free(text);
	identifiers_free(&header.tags);
	identifiers_free(&header.ordinary);
	tdestroy(header.nodes, pool_leave);
}
