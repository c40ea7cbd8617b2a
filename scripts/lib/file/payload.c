// SPDX-License-Identifier: GPL-2.0-or-later
/* Finding the types in raw data, an ELF file or a kernel Image. */
#include "banner.h"
#include "builtin_dict.h"
#include "codec.h"
#include "convert.h"
#include "elf_strings.h"
#include "elf_symbols.h"
#include "flat_image.h"
#include "payload.h"

#define DEBUG_REMEDY "ask the file in its debug package, or give that to 'ctfq setup --debug'"

static const char *const format_names[] = {
	[PAYLOAD_ANY] = "CTF or BTF",
	[PAYLOAD_CTF] = "CTF",
	[PAYLOAD_BTF] = "BTF",
};

static int kernel_without_types(struct ctfq_opener *opener, const char *what,
				enum payload_format format)
{
	return ctfq_open_error(opener, -ENOEXEC, "%s without %s: " DEBUG_REMEDY, what,
			       format_names[format]);
}

static int elf_without_types(struct ctfq_opener *opener, const struct elf_file *elf,
			     enum payload_format format)
{
	if (elf->header.e_type == ET_CORE)
		return ctfq_open_error(opener, -ENOEXEC,
				       "a core dump, which holds no types: open it with drgn, and give ctfq.drgn.attach() its kernel's archive");
	if (elf->header.e_type == ET_REL && elf_module_name(elf) && !elf_file_has_dwarf(elf))
		return kernel_without_types(opener, "a module", format);
	if (elf_file_is_kernel(elf) && !elf_file_has_dwarf(elf))
		return kernel_without_types(opener, "a kernel", format);
	if (format == PAYLOAD_ANY && !elf_file_has_dwarf(elf))
		return ctfq_open_error(opener, -ENOEXEC,
				       "an ELF file without CTF, BTF or DWARF: build it with -g, or ask its separate debug file");
	return ctfq_open_error(opener, -ENOEXEC, "an ELF file without %s: %s", format_names[format],
			       elf_file_has_dwarf(elf) ?
				       "give what ctfq-link makes of its DWARF" :
				       "build it with -g, and give what ctfq-link makes of it");
}

static int read_sunw_ctf(struct ctfq_opener *opener, struct payload *payload)
{
	struct elf_file *elf = &payload->elf;
	Elf_Scn *linked = elf_section_link(elf, elf->sections[SECTION_SUNW_CTF]);

	if (elf_section_is_symbol_table(linked))
		elf->sections[SECTION_SYMTAB] = linked;
	return elf_file_read(opener, elf, SECTION_SUNW_CTF, &payload->types);
}

static int read_btf(struct ctfq_opener *opener, struct payload *payload)
{
	struct elf_file *elf = &payload->elf;
	int err = elf_file_read(opener, elf, SECTION_BTF, &payload->types);

	if (err || !elf->sections[SECTION_BTF_BASE])
		return err;
	err = elf_file_read(opener, elf, SECTION_BTF_BASE, &payload->base);
	if (!err && peek_at(payload->base).format != PAYLOAD_BTF)
		return ctfq_damaged(opener, "damaged ELF file: .BTF.base holds no BTF");
	return err;
}

/* Prefers CTF if the file has both CTF and BTF, as ctfq.ko does. */
static int choose_section(struct ctfq_opener *opener, struct payload *payload,
			  enum payload_format format)
{
	struct elf_file *elf = &payload->elf;

	if (format != PAYLOAD_BTF) {
		int err;

		if (elf->sections[SECTION_CTF])
			return elf_file_read(opener, elf, SECTION_CTF, &payload->types);
		if (elf->sections[SECTION_SUNW_CTF])
			return read_sunw_ctf(opener, payload);
		err = builtin_dict_find(opener, elf, &payload->types);
		if (err || payload->types.size)
			return err;
	}
	if (format != PAYLOAD_CTF && elf->sections[SECTION_BTF])
		return read_btf(opener, payload);
	return elf_without_types(opener, elf, format);
}

/*
 * DWARF comes before gcc's CTF and BTF, which can be wrong.  Other producers made
 * their types from DWARF, and those are much quicker to read.
 */
static int choose_types(struct ctfq_opener *opener, struct payload *payload,
			struct ctfq_bytes bytes, enum payload_format format)
{
	int err = choose_section(opener, payload, format);

	if (!payload->dwarf_options || !elf_file_has_dwarf(&payload->elf))
		return err;
	if (err ? err != -ENOEXEC : !peek_at(payload->types).from_gcc)
		return err;
	err = convert_dwarf(opener, payload->path, bytes, payload->dwarf_options,
			    &payload->converted);
	payload->types = payload->converted.bytes;
	payload->base = (struct ctfq_bytes){};
	return err;
}

static int find_in_elf(struct ctfq_opener *opener, struct payload *payload, struct ctfq_bytes bytes,
		       enum payload_format format)
{
	struct ctfq_options *options = &payload->options;
	struct elf_file *elf = &payload->elf;
	int err = elf_file_open(opener, elf, bytes);

	if (!err)
		err = choose_types(opener, payload, bytes, format);
	if (err)
		return err;

	options->byte_order = elf_file_is_big_endian(elf) ? CTFQ_ENDIAN_BIG : CTFQ_ENDIAN_LITTLE;
	options->pointer_size = elf_file_word_size(elf);
	if (peek_at(payload->types).order_is_compilers)
		options->array_order = elf_array_order(elf);
	if (elf->header.e_type == ET_REL)
		payload->module_name = elf_module_name(elf);
	err = elf_symbols_reduce(opener, elf, elf->sections[SECTION_SYMTAB], &options->symtab);
	if (err)
		return err;
	return elf_symbols_reduce(opener, elf, elf->sections[SECTION_DYNSYM], &options->dynsym);
}

static int find_in_flat_image(struct ctfq_opener *opener, struct payload *payload,
			      struct ctfq_bytes image, enum payload_format format)
{
	int err = flat_image_find(opener, image, format, &payload->types);
	struct banner banner;

	if (err || payload->types.size)
		return err;
	if (!banner_find(&banner, image))
		return ctfq_open_error(opener, -ENOEXEC,
				       "not Compact C Type Format or BTF: no magic number at offset 0, and no kernel inside");
	err = format == PAYLOAD_CTF ? 0 : flat_image_check_btf(opener, image);
	return err ?: ctfq_open_error(opener, -ENOEXEC,
				      "a kernel Image without %s, unless the file is damaged: " DEBUG_REMEDY,
				      format_names[format]);
}

/* Recognises the streams and the metadata of the other format that is called CTF. */
static bool is_common_trace_format(struct ctfq_bytes bytes)
{
	static const char *const magics[] = {
		"\xc1\x1f\xfc\xc1", "\xc1\xfc\x1f\xc1", "\x57\x1d\xd1\x75", "\x75\xd1\x1d\x57",
		"/* CTF 1", "\x1e{",
	};

	for (size_t i = 0; i < ARRAY_SIZE(magics); i++)
		if (bytes_have(bytes, 0, magics[i]))
			return true;
	return false;
}

int payload_find(struct ctfq_opener *opener, struct payload *payload, struct ctfq_bytes bytes,
		 enum payload_format format)
{
	enum payload_format raw = peek_at(bytes).format;
	int err = 0;

	/* An earlier call may have looked for another format. */
	elf_file_close(&payload->elf);
	payload->options.source = CTFQ_SOURCE_CALLER;
	payload->options.inflate = codec_inflate_dict;
	if (bytes_are_elf(bytes))
		err = find_in_elf(opener, payload, bytes, format);
	else if (raw && format && raw != format)
		err = ctfq_open_error(opener, -ENOEXEC, "this is %s, not %s", format_names[raw],
				      format_names[format]);
	else if (is_common_trace_format(bytes))
		err = ctfq_open_error(opener, -ENOEXEC,
				      "not Compact C Type Format or BTF: this is the Common Trace Format, which only shares the initials");
	else if (!raw && bytes.size)
		err = find_in_flat_image(opener, payload, bytes, format);
	else
		payload->types = raw == PAYLOAD_BTF ? btf_without_stale_tail(bytes) : bytes;
	payload->peek = peek_at(payload->types);
	return err;
}

int payload_override(struct ctfq_opener *opener, struct payload *payload, u8 pointer_size,
		     enum ctfq_array_order array_order)
{
	struct ctfq_options *options = &payload->options;

	if (pointer_size && options->pointer_size && pointer_size != options->pointer_size)
		return ctfq_open_error(opener, -EINVAL,
				       "a pointer size of %u contradicts the file, which is %u-bit ELF",
				       pointer_size, options->pointer_size * 8);
	if (array_order && options->array_order && array_order != options->array_order)
		return ctfq_open_error(opener, -EINVAL,
				       "that array order contradicts the file: the gcc that it names stores arrays %s",
				       options->array_order == CTFQ_ORDER_C ? "in C's order" :
									      "reversed");
	if (pointer_size)
		options->pointer_size = pointer_size;
	if (array_order)
		options->array_order = array_order;
	return 0;
}

int payload_use_strtab(struct ctfq_opener *opener, struct payload *payload, const char *path)
{
	int err;

	if (!path)
		return 0;
	err = contents_read(&payload->strtab, path);
	if (err)
		return contents_explain(opener, err);
	payload->options.symtab.strings = payload->strtab.bytes;
	payload->options.dynsym.strings = payload->strtab.bytes;
	return 0;
}

int payload_decode(struct ctfq_opener *opener, const struct payload *payload,
		   struct ctfq_catalog **catalog)
{
	int err;

	opener->options = payload->options;
	err = ctfq_container_open(opener, payload->types, catalog);
	if (err || !payload->module_name || (*catalog)->nr_slots != 1)
		return err;
	err = ctfq_open_string(opener, &(*catalog)->slots[0]->alias, payload->module_name);
	if (err) {
		ctfq_catalog_free(*catalog);
		*catalog = NULL;
	}
	return err;
}

void payload_close(struct payload *payload)
{
	ctfq_memory_free(payload->options.dynsym.objects);
	ctfq_memory_free(payload->options.symtab.objects);
	elf_file_close(&payload->elf);
	contents_free(&payload->converted);
	contents_free(&payload->relocated);
	contents_free(&payload->strtab);
	contents_free(&payload->file);
	*payload = (struct payload){};
}
