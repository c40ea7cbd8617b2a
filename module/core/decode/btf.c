// SPDX-License-Identifier: GPL-2.0-or-later
/* BTF, whole or split, as one more dialect. */
#include <linux/btf.h>

#include "btf.h"
#include "build.h"

#define FIELD(decoder, at, type, field) get32(decoder, (at) + offsetof(struct type, field))

struct btf_decoder {
	struct ctfq_opener *opener;
	struct ctfq_dict *dict;
	struct ctfq_bytes types;
	struct ctfq_bytes strings;
	u32 last_id;
	bool big_endian;
	/* The record being read. */
	const u8 *record;
	u32 info;
	int error;
};

/* The bytes after a record's common part: a fixed number, and so many an item. */
static const struct {
	u8 kind;
	u8 fixed;
	u8 item;
} kinds[] = {
	[BTF_KIND_INT] = { CTFQ_KIND_INTEGER, sizeof(u32) },
	[BTF_KIND_PTR] = { CTFQ_KIND_POINTER },
	[BTF_KIND_ARRAY] = { CTFQ_KIND_ARRAY, sizeof(struct btf_array) },
	[BTF_KIND_STRUCT] = { CTFQ_KIND_STRUCT, 0, sizeof(struct btf_member) },
	[BTF_KIND_UNION] = { CTFQ_KIND_UNION, 0, sizeof(struct btf_member) },
	[BTF_KIND_ENUM] = { CTFQ_KIND_ENUM, 0, sizeof(struct btf_enum) },
	[BTF_KIND_FWD] = { CTFQ_KIND_FORWARD },
	[BTF_KIND_TYPEDEF] = { CTFQ_KIND_TYPEDEF },
	[BTF_KIND_VOLATILE] = { CTFQ_KIND_VOLATILE },
	[BTF_KIND_CONST] = { CTFQ_KIND_CONST },
	[BTF_KIND_RESTRICT] = { CTFQ_KIND_RESTRICT },
	[BTF_KIND_FUNC] = { CTFQ_KIND_NONE },
	[BTF_KIND_FUNC_PROTO] = { CTFQ_KIND_FUNCTION, 0, sizeof(struct btf_param) },
	[BTF_KIND_VAR] = { CTFQ_KIND_NONE, sizeof(struct btf_var) },
	[BTF_KIND_DATASEC] = { CTFQ_KIND_NONE, 0, sizeof(struct btf_var_secinfo) },
	[BTF_KIND_FLOAT] = { CTFQ_KIND_FLOAT },
	[BTF_KIND_DECL_TAG] = { CTFQ_KIND_NONE, sizeof(struct btf_decl_tag) },
	[BTF_KIND_TYPE_TAG] = { CTFQ_KIND_TAG },
	[BTF_KIND_ENUM64] = { CTFQ_KIND_ENUM, 0, sizeof(struct btf_enum64) },
};

static u32 get32(const struct btf_decoder *decoder, const u8 *at)
{
	return ctfq_get32(at, decoder->big_endian);
}

static int fail(struct btf_decoder *decoder, int error, const char *what, u32 value)
{
	if (!decoder->error)
		decoder->error =
			ctfq_open_error(decoder->opener, error, "type section, offset %td: %s %u",
					decoder->record - decoder->types.data, what, value);
	return decoder->error;
}

static u32 checked_name(struct btf_decoder *decoder, u32 offset)
{
	if (offset >= decoder->dict->first_string + decoder->strings.size)
		fail(decoder, -EBADMSG, "no name at", offset);
	return offset;
}

static u32 checked_id(struct btf_decoder *decoder, u32 id)
{
	if (id > decoder->last_id)
		fail(decoder, -EBADMSG, "no type with ID", id);
	return id;
}

static u32 record_size(u32 info)
{
	return sizeof(struct btf_type) + kinds[BTF_INFO_KIND(info)].fixed +
	       kinds[BTF_INFO_KIND(info)].item * BTF_INFO_VLEN(info);
}

static int count_types(struct btf_decoder *decoder, struct ctfq_census *census)
{
	const u8 *at = decoder->types.data;

	for (size_t left = decoder->types.size; left;) {
		u32 info, kind, count;

		decoder->record = at;
		if (left < sizeof(struct btf_type))
			return fail(decoder, -EBADMSG, "a truncated record, of length", left);
		info = FIELD(decoder, at, btf_type, info);
		kind = BTF_INFO_KIND(info);
		count = BTF_INFO_VLEN(info);
		if (!kind || kind >= ARRAY_SIZE(kinds))
			return fail(decoder, kind ? -EOPNOTSUPP : -EBADMSG, "unknown kind", kind);
		if (info & 0x60ff0000)
			return fail(decoder, -EOPNOTSUPP, "unknown bits in info word", info);
		if (record_size(info) > left)
			return fail(decoder, -EBADMSG, "a truncated record, of length", left);

		if (kind == BTF_KIND_STRUCT || kind == BTF_KIND_UNION)
			census->members += count;
		else if (kinds[kind].kind == CTFQ_KIND_ENUM)
			census->enumerators += count;
		else if (kind == BTF_KIND_FUNC_PROTO)
			census->parameters += count;
		else if (kind == BTF_KIND_FUNC || kind == BTF_KIND_VAR)
			census->symbols++;
		at += record_size(info);
		left -= record_size(info);
		if (ctfq_yield_at(census->types++))
			return -EINTR;
	}
	return 0;
}

static void read_integer(struct btf_decoder *decoder, struct ctfq_type *type, u32 size, u32 word)
{
	if (BTF_INT_ENCODING(word) & BTF_INT_SIGNED)
		type->flags |= CTFQ_SIGNED;
	if (BTF_INT_ENCODING(word) & BTF_INT_CHAR)
		type->encoding = CTFQ_ENCODING_CHAR;
	if (BTF_INT_ENCODING(word) & BTF_INT_BOOL)
		type->encoding = CTFQ_ENCODING_BOOL;
	if (!ctfq_build_integer(type, size, BTF_INT_BITS(word), BTF_INT_OFFSET(word)))
		fail(decoder, -EBADMSG, "too many bits for an integer of size", size);
}

static void read_members(struct btf_decoder *decoder, struct ctfq_type *type, const u8 *at)
{
	bool has_widths = BTF_INFO_KFLAG(decoder->info);
	struct ctfq_dict *dict = decoder->dict;

	type->first = dict->nr_members;
	type->count = BTF_INFO_VLEN(decoder->info);
	for (u32 i = 0; i < type->count; i++, at += sizeof(struct btf_member)) {
		u32 offset = FIELD(decoder, at, btf_member, offset);

		dict->members[dict->nr_members++] = (struct ctfq_member){
			.name = checked_name(decoder, FIELD(decoder, at, btf_member, name_off)),
			.type = checked_id(decoder, FIELD(decoder, at, btf_member, type)),
			.bit_offset = has_widths ? BTF_MEMBER_BIT_OFFSET(offset) : offset,
			.bit_size = has_widths ? BTF_MEMBER_BITFIELD_SIZE(offset) : 0,
		};
	}
}

static void read_enumerators(struct btf_decoder *decoder, struct ctfq_type *type, const u8 *at)
{
	bool is_signed = BTF_INFO_KFLAG(decoder->info);
	u32 kind = BTF_INFO_KIND(decoder->info);
	struct ctfq_dict *dict = decoder->dict;

	/* BTF has no forward for an enum, and writes one without values. */
	if (!BTF_INFO_VLEN(decoder->info)) {
		*type = (struct ctfq_type){ .name = type->name, .kind = CTFQ_KIND_FORWARD,
					    .tag_kind = CTFQ_KIND_ENUM, .flags = CTFQ_ROOT };
		return;
	}
	if (!type->size || type->size > 16)
		fail(decoder, -EBADMSG, "an enum of size", type->size);
	type->flags |= is_signed ? CTFQ_SIGNED : 0;
	type->first = dict->nr_enumerators;
	type->count = BTF_INFO_VLEN(decoder->info);
	for (u32 i = 0; i < type->count; i++, at += kinds[kind].item) {
		u64 value = FIELD(decoder, at, btf_enum, val);

		if (kind == BTF_KIND_ENUM64)
			value |= (u64)FIELD(decoder, at, btf_enum64, val_hi32) << 32;
		else if (is_signed)
			value = (s64)(s32)value;
		dict->enumerators[dict->nr_enumerators++] = (struct ctfq_enumerator){
			.name = checked_name(decoder, FIELD(decoder, at, btf_enum, name_off)),
			.type = dict->first_type + dict->nr_types,
			.value = value,
		};
	}
}

static void read_parameters(struct btf_decoder *decoder, struct ctfq_type *type, const u8 *at)
{
	u32 count = BTF_INFO_VLEN(decoder->info);
	struct ctfq_dict *dict = decoder->dict;

	type->first = dict->nr_parameters;
	for (u32 i = 0; i < count; i++, at += sizeof(struct btf_param)) {
		u32 id = checked_id(decoder, FIELD(decoder, at, btf_param, type));

		if (!id && i == count - 1) {
			type->flags |= CTFQ_VARARGS;
			break;
		}
		dict->parameter_names[dict->nr_parameters] =
			checked_name(decoder, FIELD(decoder, at, btf_param, name_off));
		dict->parameters[dict->nr_parameters++] = id;
		type->count++;
	}
}

/* Functions, variables, sections and their tags have IDs, but are not types. */
static void read_other(struct btf_decoder *decoder, u32 name, u32 id, const u8 *data)
{
	u32 kind = BTF_INFO_KIND(decoder->info);
	struct ctfq_dict *dict = decoder->dict;

	dict->nr_hidden_types++;
	if (kind == BTF_KIND_DATASEC)
		return;
	checked_id(decoder, id);
	if ((kind == BTF_KIND_FUNC && BTF_INFO_VLEN(decoder->info) != BTF_FUNC_EXTERN) ||
	    (kind == BTF_KIND_VAR &&
	     FIELD(decoder, data, btf_var, linkage) != BTF_VAR_GLOBAL_EXTERN))
		dict->symbols[dict->nr_symbols++] = (struct ctfq_symbol){ name, id };
}

static void read_type(struct btf_decoder *decoder, struct ctfq_type *type)
{
	const u8 *at = decoder->record, *data = at + sizeof(struct btf_type);
	u32 size = FIELD(decoder, at, btf_type, size);

	*type = (struct ctfq_type){
		.name = checked_name(decoder, FIELD(decoder, at, btf_type, name_off)),
		.kind = kinds[BTF_INFO_KIND(decoder->info)].kind,
		.flags = CTFQ_ROOT,
	};
	if (type->kind == CTFQ_KIND_FLOAT || type->kind == CTFQ_KIND_ENUM ||
	    ctfq_has_members(type)) {
		type->size = size;
		type->flags |= CTFQ_SIZED;
	}

	switch (type->kind) {
	case CTFQ_KIND_INTEGER:
		read_integer(decoder, type, size, get32(decoder, data));
		break;
	case CTFQ_KIND_FLOAT:
		type->flags |= CTFQ_SIGNED;
		break;
	case CTFQ_KIND_ARRAY:
		type->ref = checked_id(decoder, FIELD(decoder, data, btf_array, type));
		checked_id(decoder, FIELD(decoder, data, btf_array, index_type));
		type->count = FIELD(decoder, data, btf_array, nelems);
		break;
	case CTFQ_KIND_STRUCT:
	case CTFQ_KIND_UNION:
		read_members(decoder, type, data);
		break;
	case CTFQ_KIND_ENUM:
		read_enumerators(decoder, type, data);
		break;
	case CTFQ_KIND_FORWARD:
		type->tag_kind = BTF_INFO_KFLAG(decoder->info) ? CTFQ_KIND_UNION : CTFQ_KIND_STRUCT;
		break;
	case CTFQ_KIND_NONE:
		read_other(decoder, type->name, size, data);
		break;
	case CTFQ_KIND_FUNCTION:
		read_parameters(decoder, type, data);
		fallthrough;
	default:
		type->ref = checked_id(decoder, size);
	}
}

static int read_types(struct btf_decoder *decoder)
{
	const u8 *end = decoder->types.data + decoder->types.size;
	struct ctfq_dict *dict = decoder->dict;

	for (const u8 *at = decoder->types.data; at < end; at += record_size(decoder->info)) {
		decoder->record = at;
		decoder->info = FIELD(decoder, at, btf_type, info);
		read_type(decoder, &dict->types[dict->nr_types]);
		if (decoder->error)
			return decoder->error;
		/* A record has at most 65535 items. */
		if (ctfq_yield_at(dict->nr_types++) ||
		    (BTF_INFO_VLEN(decoder->info) > 16 && ctfq_yield()))
			return -EINTR;
	}
	return 0;
}

static int read_header(struct btf_decoder *decoder, struct ctfq_bytes *input)
{
	struct ctfq_opener *opener = decoder->opener;
	u64 start, types, types_end, strings, end;
	const u8 *at = input->data;

	if (input->size < sizeof(struct btf_header))
		return ctfq_damaged(opener, "header, offset %zu: truncated", input->size);
	if (at[2] != BTF_VERSION || at[3])
		return ctfq_open_error(opener, -EOPNOTSUPP,
				       "header, offset 2: BTF version %u with flags %#x is not supported",
				       at[2], at[3]);
	start = FIELD(decoder, at, btf_header, hdr_len);
	types = start + FIELD(decoder, at, btf_header, type_off);
	types_end = types + FIELD(decoder, at, btf_header, type_len);
	strings = start + FIELD(decoder, at, btf_header, str_off);
	end = strings + FIELD(decoder, at, btf_header, str_len);

	if (start < sizeof(struct btf_header) || types_end > strings)
		return ctfq_damaged(opener, "header, offset 4: the sections overlap");
	if (end > input->size)
		return ctfq_damaged(opener,
				    "string section, offset %llu: truncated; %zu of %llu bytes are there",
				    strings - start, input->size, end);
	if (end > CTFQ_MAX_DICT_SIZE)
		return ctfq_open_error(opener, -EOVERFLOW,
				       "the dict has %llu bytes, and the limit is %u", end,
				       CTFQ_MAX_DICT_SIZE);
	if (memchr_inv(at + sizeof(struct btf_header), 0, start - sizeof(struct btf_header)))
		return ctfq_open_error(opener, -EOPNOTSUPP, "header, offset %zu: unknown fields",
				       sizeof(struct btf_header));

	decoder->types = (struct ctfq_bytes){ at + types, types_end - types };
	decoder->strings = (struct ctfq_bytes){ at + strings, end - strings };
	input->data += end;
	input->size -= end;
	return 0;
}

bool ctfq_is_btf(const struct ctfq_bytes *input)
{
	return input->size >= 2 && (ctfq_get16(input->data, false) == BTF_MAGIC ||
				    ctfq_get16(input->data, true) == BTF_MAGIC);
}

int ctfq_decode_btf(struct ctfq_opener *opener, struct ctfq_bytes *input)
{
	struct ctfq_census census = { .parameter_names = true };
	struct ctfq_dict *dict = opener->dict;
	struct btf_decoder decoder = {
		.opener = opener,
		.dict = dict,
		.big_endian = ctfq_get16(input->data, true) == BTF_MAGIC,
	};
	int err;

	dict->dialect = CTFQ_DIALECT_BTF;
	dict->lacks_variables = true;
	opener->check_symbol_types = true;
	dict->big_endian = decoder.big_endian;
	/* Split BTF takes even the empty name from its base. */
	err = read_header(&decoder, input) ?:
	      ctfq_build_check_strings(opener, decoder.strings) ?:
	      ctfq_build_adopt(opener, !decoder.strings.size || decoder.strings.data[0]) ?:
	      count_types(&decoder, &census) ?:
	      ctfq_build_arrays(opener, &census, CTFQ_KIND_VOID);
	if (err)
		return err;

	dict->first_string = dict->parent ? dict->parent->strings_size : 0;
	dict->nr_stored_types = census.types;
	decoder.last_id = dict->first_type + dict->nr_types + census.types - 1;
	return read_types(&decoder) ?:
	       ctfq_build_strings(opener, decoder.strings, (struct ctfq_bytes){}) ?:
	       ctfq_dict_rename(opener, dict, opener->options.name ?: "");
}
