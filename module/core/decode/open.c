// SPDX-License-Identifier: GPL-2.0-or-later
/* Opening one dict: decode, repair, validate, mark doubts, index, compress. */
#include "btf.h"
#include "build.h"
#include "ctf.h"
#include "front_coding.h"
#include "indexing.h"
#include "losses.h"
#include "open.h"
#include "repair.h"
#include "validate.h"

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
	err = ctfq_repair_basic_types(dict);
	if (!err)
		err = ctfq_validate(opener);
	if (!err && !dict->exact)
		err = ctfq_mark_losses(opener);
	if (!err)
		err = ctfq_build_sort_facts(opener);
	if (!err)
		err = ctfq_index_build(opener);
	if (!err && !opener->shares_strings)
		err = ctfq_front_code_symbols(opener);
	if (err)
		return err;
	if (ctfq_new_id(&dict->id))
		return ctfq_open_error(opener, -EOVERFLOW, "every dict ID has been used");
	return 0;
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
	opener->facts_room = 0;
	opener->losses = 0;
	opener->stubs = false;
	opener->shares_strings = false;

	err = build(opener, input);
	if (err)
		ctfq_dict_free(opener->dict);
	else
		*dict = opener->dict;
	opener->dict = NULL;
	return err;
}
