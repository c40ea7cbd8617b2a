// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Wrappers of libctfq's queries.  They record errors with fail(), and pool_drain() frees results.
 */
#include "type.h"

struct libctfq_entry **keep_entries(struct libctfq_entry **entries, struct libctfq_failure *failure)
{
	succeeded(failure);
	return entries ? pool_keep(entries) : pool_alloc(sizeof(*entries));
}

const char *keep_text(char *text, struct libctfq_failure *failure)
{
	succeeded(failure);
	return text ? pool_keep(text) : "";
}

struct ctfq_description describe(u64 type)
{
	struct libctfq_failure *failure = NULL;
	struct ctfq_description description;

	ctfq__describe(source, type, &description, sizeof(description), &failure);
	succeeded(failure);
	return description;
}

struct ctfq_description describe_resolved(u64 type)
{
	struct ctfq_description description = describe(type);

	return description.resolved == type ? description : describe(description.resolved);
}

struct ctfq_details details_of(u64 type, u32 flags)
{
	struct libctfq_failure *failure = NULL;
	struct ctfq_details details;

	ctfq__details(source, type, flags, &details, sizeof(details), &failure);
	succeeded(failure);
	return details;
}

struct libctfq_entry **members_of(u64 type)
{
	struct libctfq_failure *failure = NULL;
	struct libctfq_entry **members;

	ctfq__members(source, type, &members, &failure);
	return keep_entries(members, failure);
}

const char *name_of_type(u64 type)
{
	struct libctfq_failure *failure = NULL;
	char *name;

	ctfq__name(source, type, &name, &failure);
	return keep_text(name, failure);
}

const char *declaration(u64 type, const char *name)
{
	struct libctfq_failure *failure = NULL;
	char *text;

	ctfq__declare(source, type, name, &text, &failure);
	return keep_text(text, failure);
}

const char *c_type(u64 type)
{
	return declaration(type, "");
}

struct libctfq_entry **types_of(u32 dict)
{
	struct libctfq_failure *failure = NULL;
	struct libctfq_entry **types;

	ctfq__types(source, dict, &types, &failure);
	return keep_entries(types, failure);
}

struct libctfq_entry **symbols_of(u32 dict)
{
	struct libctfq_failure *failure = NULL;
	struct libctfq_entry **symbols;

	ctfq__symbols(source, dict, &symbols, &failure);
	return keep_entries(symbols, failure);
}

const struct libctfq_dict *dict_by_id(u32 id)
{
	struct libctfq_failure *failure = NULL;
	struct libctfq_dict *dict;

	ctfq__dict(source, id, &dict, &failure);
	succeeded(failure);
	return pool_keep(dict);
}

const char *dict_name(u32 id)
{
	const struct libctfq_dict *dict = dict_by_id(id);

	return dict ? dict->name : "";
}
