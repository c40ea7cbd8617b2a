// SPDX-License-Identifier: GPL-2.0-or-later
/* Requests whose results last as long as the pool. */
#include "ask.h"

static struct ctfq_result scratch;
/* Kept from one query to the next; an ID is never reused. */
static struct ctfq_result known_dicts;

/* A copy of the scratch result that is no larger than it must be. */
static const struct ctfq_result *keep(int err)
{
	struct ctfq_result *result = pool_alloc(sizeof(*result));

	*result = scratch;
	result->data = pool_string(scratch.data ?: "", scratch.length);
	result->error.code = -err;
	return result;
}

static const struct ctfq_result *required(const struct ctfq_result *result, const char *subject)
{
	if (result->error.code)
		fail(result->error.code, "%s: %s", subject, ctfq_error_text(&result->error));
	return result;
}

/* Fails the reply if @result, which is about @type, is an error. */
const struct ctfq_result *required_of(const struct ctfq_result *result, u64 type)
{
	if (!result->error.code)
		return result;
	if (ctfq_client_declare(&client, type, "", &scratch))
		return required(result, pool_printf("@%#llx", type));
	return required(result, scratch.data);
}

struct ctfq_description describe(u64 type)
{
	struct ctfq_description description;
	int err = ctfq_client_describe(&client, type, &description);

	if (!err)
		return description;
	fail(-err, "@%#llx: %s", type, ctfq_error_text(&(struct ctfq_error){ .code = -err }));
	return (struct ctfq_description){};
}

struct ctfq_description describe_resolved(u64 type)
{
	struct ctfq_description description = describe(type);

	return description.resolved == type ? description : describe(description.resolved);
}

const struct ctfq_result *try_about(unsigned int command, u64 type, u64 value)
{
	return keep(ctfq_client_about(&client, command, type, value, &scratch));
}

const struct ctfq_result *ask_about(unsigned int command, u64 type, u64 value)
{
	return required_of(try_about(command, type, value), type);
}

const struct ctfq_result *ask_list(unsigned int command, u32 scope)
{
	return required(keep(ctfq_client_list(&client, command, scope, &scratch)), "listing");
}

const struct ctfq_result *members_of(u64 type)
{
	return ask_about(CTFQ_IOC_MEMBERS, type, 0);
}

const struct ctfq_result *try_search(unsigned int command, enum ctfq_what what, const char *text)
{
	return keep(ctfq_client_search(&client, command, what, text, &scratch));
}

const char *name_of(u64 type)
{
	const struct ctfq_record *record = ctfq_result_next(ask_about(CTFQ_IOC_NAME, type, 0), NULL);

	return record ? ctfq_record_name(record) : "";
}

const char *declaration(u64 type, const char *name)
{
	return required_of(keep(ctfq_client_declare(&client, type, name, &scratch)), type)->data;
}

const char *c_type(u64 type)
{
	return declaration(type, "");
}

const char *try_c_type(u64 type)
{
	return ctfq_client_declare(&client, type, "", &scratch) ? NULL : keep(0)->data;
}

const struct ctfq_result *all_dicts(void)
{
	return ask_list(CTFQ_IOC_DICTS, 0);
}

static const struct ctfq_dict_record *known_dict(u32 id)
{
	ctfq_for_each_dict_record(&known_dicts, dict)
		if (dict->id == id)
			return dict;
	return NULL;
}

/* The record lasts until the next call.  NULL if the dict has gone. */
const struct ctfq_dict_record *dict_by_id(u32 id)
{
	const struct ctfq_dict_record *dict = known_dict(id);
	int err;

	if (dict)
		return dict;
	err = ctfq_client_list(&client, CTFQ_IOC_DICTS, 0, &known_dicts) ?: -ESTALE;
	dict = known_dict(id);
	if (!dict)
		fail(-err, "dict %u: %s", id, ctfq_error_text(&(struct ctfq_error){ .code = -err }));
	return dict;
}

const char *dict_name(u32 id)
{
	const struct ctfq_dict_record *dict = dict_by_id(id);

	return dict ? pool_printf("%s", ctfq_dict_record_name(dict)) : "";
}

void ask_forget(void)
{
	ctfq_result_free(&scratch);
	ctfq_result_free(&known_dicts);
}
