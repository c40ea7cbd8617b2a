// SPDX-License-Identifier: GPL-2.0-or-later
/* Opening one dict: decode, verify, index. */
#include "build.h"

static atomic64_t last_id;

void ctfq_set_first_id(u32 id)
{
	atomic64_set(&last_id, id);
}

/* IDs run out rather than repeat, so that an old handle stays stale. */
int ctfq_new_id(u32 *id)
{
	u64 next = atomic64_inc_return(&last_id);

	*id = next;
	return next > U32_MAX ? -EOVERFLOW : 0;
}

int ctfq_open_error(struct ctfq_opener *opener, int error, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(opener->message, sizeof(opener->message), format, arguments);
	va_end(arguments);

	/* A message may quote the input, and goes to logs and tables. */
	for (char *at = opener->message; *at; at++)
		if (*at < ' ' || *at > '~')
			*at = '?';
	return error;
}

/* @result is the address of any pointer.  The memory is not cleared. */
int ctfq_open_alloc(struct ctfq_opener *opener, u64 size, void *result)
{
	void *memory;

	if (size > opener->quota)
		return ctfq_open_error(opener, -EDQUOT,
				       "%llu more bytes would pass the limit on memory", size);
	memory = ctfq_memory_alloc(size ?: 1, opener->options.account);
	if (!memory)
		return ctfq_open_error(opener, -ENOMEM, "out of memory");
	opener->quota -= size;
	memcpy(result, &memory, sizeof(memory));
	return 0;
}

static bool starts_with(const struct ctfq_bytes *input, const char *prefix)
{
	return input->size >= strlen(prefix) && !memcmp(input->data, prefix, strlen(prefix));
}

static int explain_foreign(struct ctfq_opener *opener, const struct ctfq_bytes *input)
{
	static const char *const traces[] = {
		"\xc1\x1f\xfc\xc1", "\xc1\xfc\x1f\xc1", "\x57\x1d\xd1\x75", "\x75\xd1\x1d\x57",
		"/* CTF 1", "\x1e{",
	};
	const char *what = "no magic number at offset 0";

	for (size_t i = 0; i < ARRAY_SIZE(traces); i++)
		if (starts_with(input, traces[i]))
			what = "this is the Common Trace Format, which only shares the initials";
	if (starts_with(input, "\177ELF"))
		what = "this is an ELF file; pass its .ctf section";
	if (!input->size)
		what = "it is empty";
	return ctfq_open_error(opener, -ENOEXEC, "not Compact C Type Format or BTF: %s", what);
}

static int build(struct ctfq_opener *opener, struct ctfq_bytes *input)
{
	const struct ctfq_options *options = &opener->options;
	struct ctfq_dict *dict = opener->dict;
	int err;

	if (ctfq_is_ctf(input))
		err = ctfq_decode_ctf(opener, input);
	else if (ctfq_is_btf(input))
		err = ctfq_decode_btf(opener, input);
	else
		err = explain_foreign(opener, input);
	if (err)
		return err;

	dict->source = options->source;
	if (options->byte_order != CTFQ_ENDIAN_AS_STORED)
		dict->big_endian = options->byte_order == CTFQ_ENDIAN_BIG;
	err = ctfq_verify(opener) ?: ctfq_index_build(opener);
	if (!err && ctfq_new_id(&dict->id))
		return ctfq_open_error(opener, -EOVERFLOW, "every dict ID has been used");
	return err;
}

/**
 * ctfq_dict_open() - Open the dict at the start of some bytes
 * @opener: the options, and where a failure is explained
 * @input: moved past the dict, which keeps no reference to it
 * @dict: the result, for ctfq_dict_free()
 *
 * Return: 0 or a negative errno.
 */
int ctfq_dict_open(struct ctfq_opener *opener, struct ctfq_bytes *input, struct ctfq_dict **dict)
{
	int err = ctfq_open_alloc(opener, sizeof(**dict), &opener->dict);

	if (err)
		return err;
	*opener->dict = (struct ctfq_dict){ .memory = sizeof(**dict) };

	err = build(opener, input);
	if (err)
		ctfq_dict_free(opener->dict);
	else
		*dict = opener->dict;
	opener->dict = NULL;
	return err;
}

int ctfq_dict_rename(struct ctfq_opener *opener, struct ctfq_dict *dict, const char *name)
{
	char *copy;
	int err = ctfq_open_alloc(opener, strlen(name) + 1, &copy);

	if (err)
		return err;
	ctfq_memory_free(dict->name);
	dict->name = memcpy(copy, name, strlen(name) + 1);
	return 0;
}

static char *copy_string(const char *text)
{
	char *copy = ctfq_memory_alloc(strlen(text) + 1, false);

	return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

/* A dict without types, which says why a module has none.  NULL if out of memory. */
struct ctfq_dict *ctfq_dict_refused(const char *name, enum ctfq_source source, int error,
				    const char *message)
{
	struct ctfq_dict *dict = ctfq_memory_alloc(sizeof(*dict), false);

	if (!dict)
		return NULL;
	*dict = (struct ctfq_dict){
		.name = copy_string(name),
		.refusal = copy_string(message),
		.error = -error,
		.source = source,
	};
	if (dict->name && dict->refusal && !ctfq_new_id(&dict->id))
		return dict;
	ctfq_dict_free(dict);
	return NULL;
}
