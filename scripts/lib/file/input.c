// SPDX-License-Identifier: GPL-2.0-or-later
/* Opening a file of type data, with all that an ELF file says about it. */
#include <gelf.h>

#include "contents.h"
#include "input.h"

/* The first gcc that stores an array's dimensions in C's order. */
#define GCC_WITH_ARRAYS_IN_ORDER 14

enum section {
	SECTION_CTF,
	SECTION_SUNW_CTF,
	SECTION_BTF,
	SECTION_BTF_BASE,
	SECTION_COMMENT,
	SECTION_SYMTAB,
	SECTION_DYNSYM,
	NR_SECTIONS,
};

static const char *const section_names[NR_SECTIONS] = {
	".ctf", ".SUNW_ctf", ".BTF", ".BTF.base", ".comment", ".symtab", ".dynsym",
};

struct reader {
	struct input *input;
	struct ctfq_opener opener;
	struct contents file;
	struct contents strtab;
	/* The part of the file that holds the types. */
	struct ctfq_bytes types;
	struct Elf *elf;
	struct Elf_Scn *sections[NR_SECTIONS];
};

struct symbol_table {
	Elf_Data *entries;
	u32 count;
	struct ctfq_bytes strings;
};

static int unreadable(struct reader *reader, const char *part)
{
	return ctfq_open_error(&reader->opener, -EBADMSG, "damaged ELF file: cannot read %s", part);
}

static int read_file(struct reader *reader, struct contents *contents, const char *path,
		     const char *prefix)
{
	int err = contents_read(contents, path);

	if (err == -EOVERFLOW)
		return ctfq_open_error(&reader->opener, err, "%sa stream of more than %u bytes",
				       prefix, CTFQ_MAX_DICT_SIZE);
	return err ? ctfq_open_error(&reader->opener, err, "%s%s", prefix, strerror(-err)) : 0;
}

/* NULL if the section is damaged, or its bytes are not in the file. */
static Elf_Data *section_data(Elf_Scn *section)
{
	GElf_Shdr header;

	if (!gelf_getshdr(section, &header) || header.sh_type == SHT_NOBITS)
		return NULL;
	if (header.sh_flags & SHF_COMPRESSED && elf_compress(section, 0, 0) < 0)
		return NULL;
	return elf_getdata(section, NULL);
}

static bool section_bytes(Elf_Scn *section, struct ctfq_bytes *bytes)
{
	Elf_Data *data = section_data(section);

	if (data)
		*bytes = (struct ctfq_bytes){ data->d_buf, data->d_size };
	return data;
}

static Elf_Scn *linked_section(struct reader *reader, Elf_Scn *section)
{
	GElf_Shdr header;

	if (!gelf_getshdr(section, &header) || !header.sh_link)
		return NULL;
	return elf_getscn(reader->elf, header.sh_link);
}

static bool is_symbol_table(Elf_Scn *section)
{
	GElf_Shdr header;

	return gelf_getshdr(section, &header) &&
	       (header.sh_type == SHT_SYMTAB || header.sh_type == SHT_DYNSYM);
}

static int find_sections(struct reader *reader, const GElf_Ehdr *file_header)
{
	Elf_Scn *section = NULL;
	size_t names, count;

	/* libelf sees no sections in a file that was cut short. */
	if (elf_getshdrnum(reader->elf, &count) || (file_header->e_shoff && !count) ||
	    elf_getshdrstrndx(reader->elf, &names))
		return unreadable(reader, "the section headers");
	while ((section = elf_nextscn(reader->elf, section))) {
		const char *name = NULL;
		GElf_Shdr header;

		if (gelf_getshdr(section, &header))
			name = elf_strptr(reader->elf, names, header.sh_name);
		if (!name)
			return unreadable(reader, "a section's name");
		for (int i = 0; i < NR_SECTIONS; i++)
			if (!reader->sections[i] && !strcmp(name, section_names[i]))
				reader->sections[i] = section;
	}
	return 0;
}

static int find_types(struct reader *reader)
{
	Elf_Scn **sections = reader->sections;
	enum section chosen = SECTION_CTF;

	while (chosen <= SECTION_BTF && !sections[chosen])
		chosen++;
	if (chosen > SECTION_BTF)
		return ctfq_open_error(&reader->opener, -ENOEXEC,
				       "an ELF file without CTF or BTF: build it with gcc -gctf");
	if (chosen == SECTION_BTF && sections[SECTION_BTF_BASE])
		return ctfq_open_error(&reader->opener, -EOPNOTSUPP,
				       "BTF that builds on a .BTF.base section is not supported");
	if (chosen == SECTION_SUNW_CTF && is_symbol_table(linked_section(reader, sections[chosen])))
		sections[SECTION_SYMTAB] = linked_section(reader, sections[chosen]);
	if (!section_bytes(sections[chosen], &reader->types))
		return unreadable(reader, section_names[chosen]);
	return 0;
}

/* The 12 in "GCC: (Debian 12.2.0-14) 12.2.0"; 0 if there is no such number. */
static int gcc_major(const char *at, const char *end)
{
	int depth = 0, major = 0;

	for (; at < end && (depth || *at == ' ' || *at == '('); at++)
		depth += (*at == '(') - (*at == ')');
	for (; at < end && *at >= '0' && *at <= '9' && major < 1000; at++)
		major = major * 10 + *at - '0';
	return major;
}

/* Other tools sign .comment too, but only gcc writes CTF. */
static enum ctfq_array_order array_order(struct ctfq_bytes comment)
{
	enum ctfq_array_order order = CTFQ_ORDER_UNKNOWN;
	static const char prefix[] = "GCC:";

	for (size_t at = 0, length; at < comment.size; at += length + 1) {
		const char *text = (const char *)comment.data + at;
		enum ctfq_array_order found;
		int major;

		length = strnlen(text, comment.size - at);
		if (length < strlen(prefix) || memcmp(text, prefix, strlen(prefix)))
			continue;
		major = gcc_major(text + strlen(prefix), text + length);
		found = major < GCC_WITH_ARRAYS_IN_ORDER ? CTFQ_ORDER_REVERSED : CTFQ_ORDER_C;
		if (!major || (order && order != found))
			return CTFQ_ORDER_UNKNOWN;
		order = found;
	}
	return order;
}

static int open_table(struct reader *reader, Elf_Scn *section, struct symbol_table *table)
{
	struct ctfq_bytes *strings = &table->strings;

	table->entries = is_symbol_table(section) ? section_data(section) : NULL;
	if (!table->entries || !section_bytes(linked_section(reader, section), strings) ||
	    !strings->size || strings->data[strings->size - 1])
		return unreadable(reader, "a symbol table");
	table->count = table->entries->d_size / gelf_fsize(reader->elf, ELF_T_SYM, 1, EV_CURRENT);
	return 0;
}

static int get_symbol(struct reader *reader, const struct symbol_table *table, u32 index,
		      GElf_Sym *symbol)
{
	if (!gelf_getsym(table->entries, index, symbol) || symbol->st_name >= table->strings.size)
		return unreadable(reader, "a symbol");
	return 0;
}

/* Whether a producer gives this symbol an entry in the object or function section. */
static bool has_entry(const GElf_Sym *symbol, const char *name)
{
	if (!*name || symbol->st_shndx == SHN_UNDEF)
		return false;
	if (!strcmp(name, "_START_") || !strcmp(name, "_END_"))
		return false;
	return GELF_ST_TYPE(symbol->st_info) != STT_OBJECT || symbol->st_shndx != SHN_ABS ||
	       symbol->st_value;
}

static int reduce_table(struct reader *reader, Elf_Scn *section, struct ctfq_symtab *symtab)
{
	struct symbol_table table = {};
	u32 *objects, *functions;
	int err;

	if (!section)
		return 0;
	err = open_table(reader, section, &table) ?:
	      ctfq_open_alloc(&reader->opener, 2ULL * table.count * sizeof(u32), &objects);
	if (err)
		return err;
	functions = objects + table.count;
	*symtab = (struct ctfq_symtab){ table.strings, objects, functions };

	for (u32 i = 0; i < table.count; i++) {
		GElf_Sym symbol;

		err = get_symbol(reader, &table, i, &symbol);
		if (err)
			return err;
		if (!has_entry(&symbol, (const char *)table.strings.data + symbol.st_name))
			continue;
		if (GELF_ST_TYPE(symbol.st_info) == STT_OBJECT)
			objects[symtab->nr_objects++] = symbol.st_name;
		else if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC)
			functions[symtab->nr_functions++] = symbol.st_name;
	}
	return 0;
}

static int keep_symbols(struct reader *reader, Elf_Scn *section)
{
	struct input *input = reader->input;
	struct symbol_table table = {};
	int err;

	if (!section)
		return 0;
	err = open_table(reader, section, &table) ?:
	      ctfq_open_alloc(&reader->opener, table.strings.size, &input->symbol_names) ?:
	      ctfq_open_alloc(&reader->opener, (u64)table.count * sizeof(*input->symbols),
			      &input->symbols);
	if (err)
		return err;
	memcpy(input->symbol_names, table.strings.data, table.strings.size);

	for (u32 i = 0; i < table.count; i++) {
		GElf_Sym symbol;

		err = get_symbol(reader, &table, i, &symbol);
		if (err)
			return err;
		if (!input->symbol_names[symbol.st_name])
			continue;
		input->symbols[input->nr_symbols++] = (struct input_symbol){
			.name = input->symbol_names + symbol.st_name,
			.type = GELF_ST_TYPE(symbol.st_info),
			.binding = GELF_ST_BIND(symbol.st_info),
			.defined = symbol.st_shndx != SHN_UNDEF,
		};
	}
	return 0;
}

static int read_elf(struct reader *reader)
{
	struct ctfq_options *options = &reader->opener.options;
	Elf_Scn **sections = reader->sections;
	struct ctfq_bytes comment;
	GElf_Ehdr header;
	int err;

	elf_version(EV_CURRENT);
	reader->elf = elf_memory((char *)reader->file.bytes.data, reader->file.bytes.size);
	if (!gelf_getehdr(reader->elf, &header))
		return unreadable(reader, "the header");
	err = find_sections(reader, &header) ?: find_types(reader);
	if (err)
		return err;

	reader->input->machine = header.e_machine;
	options->byte_order = header.e_ident[EI_DATA] == ELFDATA2MSB ? CTFQ_ENDIAN_BIG :
								       CTFQ_ENDIAN_LITTLE;
	if (!options->pointer_size)
		options->pointer_size = header.e_ident[EI_CLASS] == ELFCLASS64 ? 8 : 4;
	if (!options->array_order && section_bytes(sections[SECTION_COMMENT], &comment))
		options->array_order = array_order(comment);
	return reduce_table(reader, sections[SECTION_SYMTAB], &options->symtab) ?:
	       reduce_table(reader, sections[SECTION_DYNSYM], &options->dynsym) ?:
	       keep_symbols(reader, sections[SECTION_SYMTAB] ?: sections[SECTION_DYNSYM]);
}

static int read_input(struct reader *reader, const char *path, const char *strtab_path)
{
	struct ctfq_options *options = &reader->opener.options;
	int err = read_file(reader, &reader->file, path, "");

	if (err)
		return err;
	reader->types = reader->file.bytes;
	if (reader->types.size >= SELFMAG && !memcmp(reader->types.data, ELFMAG, SELFMAG))
		err = read_elf(reader);
	if (!err && strtab_path) {
		err = read_file(reader, &reader->strtab, strtab_path, "the string table: ");
		options->symtab.strings = reader->strtab.bytes;
		options->dynsym.strings = reader->strtab.bytes;
	}
	return err ?: ctfq_container_open(&reader->opener, reader->types, &reader->input->catalog);
}

int input_open(struct input *input, const char *path, const struct input_options *options)
{
	struct reader reader = {
		.input = input,
		.opener.quota = SIZE_MAX / 2,
		.opener.options = {
			.name = options->name,
			.parent = options->parent,
			.source = CTFQ_SOURCE_CALLER,
			.array_order = options->array_order,
			.pointer_size = options->pointer_size,
		},
	};
	int err;

	*input = (struct input){};
	err = read_input(&reader, path, options->strtab_path);

	ctfq_memory_free(reader.opener.options.dynsym.objects);
	ctfq_memory_free(reader.opener.options.symtab.objects);
	elf_end(reader.elf);
	contents_free(&reader.strtab);
	contents_free(&reader.file);
	if (err) {
		input->catalog = NULL;
		input_close(input);
		snprintf(input->message, sizeof(input->message), "%s",
			 *reader.opener.message ? reader.opener.message : strerror(-err));
	}
	return err;
}

void input_close(struct input *input)
{
	if (input->catalog)
		ctfq_catalog_free(input->catalog);
	ctfq_memory_free(input->symbols);
	ctfq_memory_free(input->symbol_names);
	*input = (struct input){};
}
