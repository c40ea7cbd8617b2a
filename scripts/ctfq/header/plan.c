// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Which types a header mentions, and the order in which it must define them.  A tag can be
 * declared ahead, but a typedef, or a struct without a tag, must be defined before any mention.
 */
#include "plan.h"

#define MAX_CHAIN 4096

struct planner {
	struct header *header;
	u32 depth;
	/* Some definition would have to come before itself. */
	bool has_cycle;
};

void plan_mention(struct header *header, struct node *node)
{
	if (node->is_mentioned)
		return;
	node->is_mentioned = true;
	node->name = node->name ?: name_of_type(node->is.type);
	vector_add(&header->mentioned, node);
}

static void need(struct planner *planner, u64 type, bool complete);
static void need_parts(struct planner *planner, struct node *node);

static void need_member(struct planner *planner, const struct libctfq_entry *member)
{
	struct header *header = planner->header;
	struct node *base = node_resolved(header, node_of(header, member->type));

	plan_mention(header, base);
	/* The type of an unnamed member is written inline. */
	if (!*member->name && !*base->name && has_members(base->is.kind) && is_sized(base))
		need_parts(planner, base);
	else
		need(planner, member->type, true);
}

/* Plans what the definition of a struct, union or typedef uses. */
static void need_parts(struct planner *planner, struct node *node)
{
	planner->has_cycle |= node->parts == PARTS_OPEN;
	if (node->parts != PARTS_UNSEEN)
		return;
	node->parts = PARTS_OPEN;
	if (node->is.kind == CTFQ_KIND_TYPEDEF)
		need(planner, node->is.referenced, false);
	else
		libctfq_for_each(node_members(node), member)
			need_member(planner, member);
	node->parts = PARTS_PLANNED;
}

static void need_definition(struct planner *planner, struct node *node)
{
	need_parts(planner, node);
	if (node->is_defined || node->parts == PARTS_OPEN)
		return;
	node->is_defined = true;
	vector_add(&planner->header->definitions, node);
}

/* Plans whatever must come before a mention of @type or, if @complete, a value of it. */
static void need(struct planner *planner, u64 type, bool complete)
{
	struct header *header = planner->header;
	struct node *node = node_of(header, type);
	unsigned int kind = node->is.kind;

	if (planner->depth >= MAX_CHAIN)
		header_give_up();
	if (!header_spend(header, 1))
		return;
	plan_mention(header, node);
	planner->depth++;
	if (has_members(kind)) {
		if (is_sized(node) && (complete || !node_has_tag(header, node)))
			need_definition(planner, node);
	} else if (kind == CTFQ_KIND_TYPEDEF && *node->name) {
		need_definition(planner, node);
		if (complete)
			need(planner, node->is.resolved, true);
	} else if (kind >= CTFQ_KIND_TYPEDEF) {
		need(planner, node->is.referenced, complete);
	} else if (node->is.referenced) {
		need(planner, node->is.referenced, kind == CTFQ_KIND_ARRAY);
		if (kind == CTFQ_KIND_FUNCTION)
			libctfq_for_each(node_members(node), parameter)
				need(planner, parameter->type, false);
	}
	planner->depth--;
}

static bool plan_without_cycle(struct header *header)
{
	struct planner planner = { header };

	for (size_t i = 0; i < header->wanted.count && !failed(); i++)
		need(&planner, header->wanted.at[i]->is.type, true);
	return !planner.has_cycle;
}

void plan_definitions(struct header *header)
{
	u64 work = header->work;

	if (plan_without_cycle(header))
		return;
	/* Type data can make an unnamed struct point to itself.  In C, that takes a tag. */
	for (size_t i = 0; i < header->mentioned.count; i++) {
		header->mentioned.at[i]->parts = PARTS_UNSEEN;
		header->mentioned.at[i]->is_defined = false;
	}
	header->definitions.count = 0;
	header->work = work;
	header->tags_unnamed_types = true;
	plan_without_cycle(header);
}
