// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * clang drops the unused parameters and result of a static function, and keeps its
 * name.  gcc renames what it changes, and its locations at a function's entry are
 * not all true, so of those only one in another argument register counts.
 */
#include <elf.h>

#include "dwarf_places.h"

/* The first clang that marks a function that it has changed, with DW_CC_nocall. */
#define CLANG_WITH_NOCALL	15
#define MAX_PARAMETERS		64
/* The most that a landing pad and the tracer's call or NOPs take at a function's start. */
#define MAX_ENTRY_PAD		24

struct location {
	enum {
		/* The parameter is unused, or its value is a constant. */
		NOWHERE,
		/* The code has it somewhere, but DWARF does not say where it arrives. */
		ONLY_LATER,
		IN_MEMORY_OR_PIECES,
		IN_REGISTER,
	} kind;
	/* Among the convention's argument registers, from 1. */
	u32 number;
	/* A single location may hold only after the prologue. */
	bool from_list;
};

void note_code(struct dwarf_reader *reader, u32 node, Dwarf_Die *code)
{
	map_set(&reader->code_of_node, node, vector_add(&reader->codes, *code) + 1);
}

/* From DWARF's number of a register.  0 if no argument is passed in it. */
static u32 argument_register(u16 machine, u32 number)
{
	/* rax, rdx, rcx, rbx, rsi, rdi, rbp, rsp, r8, r9 */
	static const u8 x86_64[] = { 0, 3, 4, 0, 2, 1, 0, 0, 5, 6 };

	if (machine == EM_X86_64)
		return number < ARRAY_SIZE(x86_64) ? x86_64[number] : 0;
	return number < 8 ? number + 1 : 0;
}

static bool is_constant(const Dwarf_Op *operations, size_t count)
{
	u8 first = operations->atom;

	return first == DW_OP_implicit_value || first == DW_OP_implicit_pointer ||
	       (operations[count - 1].atom == DW_OP_stack_value &&
		(first == DW_OP_addr || first == DW_OP_addrx ||
		 (first >= DW_OP_const1u && first <= DW_OP_consts) ||
		 (first >= DW_OP_lit0 && first <= DW_OP_lit31)));
}

static struct location locate(const struct dwarf_reader *reader, Dwarf_Die *parameter,
			      Dwarf_Addr entry)
{
	struct location location = { ONLY_LATER };
	Dwarf_Attribute attribute;
	Dwarf_Op *operations;
	size_t count;

	if (!dwarf_attr(parameter, DW_AT_location, &attribute))
		return (struct location){ NOWHERE };
	if (dwarf_getlocation_addr(&attribute, entry, &operations, &count, 1) != 1 || !count)
		return location;
	if (is_constant(operations, count))
		return (struct location){ NOWHERE };
	location.from_list = attribute.form == DW_FORM_sec_offset ||
			     attribute.form == DW_FORM_loclistx;
	if (count == 1 && operations->atom >= DW_OP_reg0 && operations->atom <= DW_OP_reg31)
		location.number = argument_register(reader->machine, operations->atom - DW_OP_reg0);
	location.kind = location.number ? IN_REGISTER : IN_MEMORY_OR_PIECES;
	return location;
}

/* The entry among @code's that is @parameter, or has it as its origin. */
static bool find_instance(struct dwarf_reader *reader, Dwarf_Die *code, Dwarf_Die *parameter,
			  Dwarf_Die *instance)
{
	for_each_child(reader, code, instance) {
		Dwarf_Attribute attribute;
		Dwarf_Die origin;

		if (instance->addr == parameter->addr ||
		    (dwarf_formref_die(dwarf_attr(instance, DW_AT_abstract_origin, &attribute),
				       &origin) && origin.addr == parameter->addr))
			return true;
	}
	return false;
}

/* clang starts its lists after that pad, which is where the first of them starts. */
static Dwarf_Addr skip_pad(struct dwarf_reader *reader, Dwarf_Die *code, Dwarf_Addr entry)
{
	Dwarf_Addr first = entry + MAX_ENTRY_PAD + 1, base, start, end;
	Dwarf_Attribute attribute;
	Dwarf_Op *operations;
	Dwarf_Die child;
	size_t count;

	for_each_child(reader, code, &child)
		if (dwarf_tag(&child) == DW_TAG_formal_parameter &&
		    dwarf_getlocations(dwarf_attr(&child, DW_AT_location, &attribute), 0, &base, &start,
				       &end, &operations, &count) > 0 && start >= entry && start < first)
			first = start;
	return first <= entry + MAX_ENTRY_PAD ? first : entry;
}

/* Returns how many parameters there are, or -1 if the code's entry is unknown. */
static int locate_all(struct dwarf_reader *reader, struct entry *entry, Dwarf_Die *code,
		      struct location locations[MAX_PARAMETERS])
{
	Dwarf_Addr start, base, end;
	Dwarf_Die parameter, instance;
	int count = 0;

	if (dwarf_entrypc(code, &start) && dwarf_ranges(code, 0, &base, &start, &end) <= 0)
		return -1;
	if (reader->from_clang)
		start = skip_pad(reader, code, start);
	for_each_child(reader, &entry->die, &parameter) {
		if (dwarf_tag(&parameter) != DW_TAG_formal_parameter)
			continue;
		if (count == MAX_PARAMETERS)
			return -1;
		locations[count] = (struct location){ NOWHERE };
		if (code->addr == entry->die.addr)
			locations[count] = locate(reader, &parameter, start);
		else if (find_instance(reader, code, &parameter, &instance))
			locations[count] = locate(reader, &instance, start);
		count++;
	}
	return count;
}

static u64 convention_of(Dwarf_Die *code)
{
	Dwarf_Attribute attribute;
	Dwarf_Word convention;

	if (dwarf_formudata(dwarf_attr_integrate(code, DW_AT_calling_convention, &attribute),
			    &convention))
		return DW_CC_normal;
	return convention;
}

static bool takes_struct(struct dwarf_reader *reader, struct entry *entry)
{
	Dwarf_Die parameter, type;
	Dwarf_Attribute attribute;

	for_each_child(reader, &entry->die, &parameter)
		if (dwarf_tag(&parameter) == DW_TAG_formal_parameter &&
		    dwarf_formref_die(dwarf_attr(&parameter, DW_AT_type, &attribute), &type) &&
		    !dwarf_peel_type(&type, &type) &&
		    (dwarf_tag(&type) == DW_TAG_structure_type || dwarf_tag(&type) == DW_TAG_union_type))
			return true;
	return false;
}

/*
 * Few of gcc's functions get facts: those with another convention, such as ms_abi, and
 * on arm64 those that take a struct, for which the mark says that alignments are known.
 */
static void add_gcc_places(struct dwarf_reader *reader, struct entry *entry,
			   const struct location *locations, int count)
{
	bool by_value = takes_struct(reader, entry), changed = false;

	/* A struct takes any number of registers, so the index says nothing after one. */
	for (int i = 0; i < count && !by_value; i++)
		changed |= locations[i].kind == IN_REGISTER && locations[i].number != i + 1;
	for (int i = 0; i < count && changed; i++)
		add_fact(reader, entry, i, CTFQ_FACT_PLACE,
			 locations[i].from_list && locations[i].number ? locations[i].number :
									 CTFQ_REGISTER_UNKNOWN);
	if (changed || (by_value && reader->machine == EM_AARCH64))
		add_fact(reader, entry, CTFQ_WHOLE_TYPE, CTFQ_FACT_PLACE, 0);
}

static void add_clang_places(struct dwarf_reader *reader, struct entry *entry, Dwarf_Die *code,
			     const struct location *locations, int count)
{
	bool is_static = !die_flag(&entry->attributes, AT_EXTERNAL);
	bool unmarked = is_static && reader->clang_version < CLANG_WITH_NOCALL;
	bool changed = unmarked || convention_of(code) != DW_CC_normal;

	/* No clang marks a function whose pointer it has replaced by what that points to. */
	for (int i = 0; i < count; i++)
		changed |= is_static && locations[i].kind <= ONLY_LATER;
	for (int i = 0; i < count; i++) {
		const struct location *location = &locations[i];

		/* Callers pass nothing for an unused parameter, even of a global function. */
		if (location->kind == IN_REGISTER ? location->number != i + 1 || changed :
						    location->kind == NOWHERE || changed)
			add_fact(reader, entry, i, CTFQ_FACT_PLACE,
				 location->number ?: CTFQ_REGISTER_UNKNOWN);
	}
	add_fact(reader, entry, CTFQ_WHOLE_TYPE, CTFQ_FACT_PLACE,
		 unmarked || convention_of(code) == DW_CC_nocall);
}

void read_places(struct dwarf_reader *reader, struct entry *entry)
{
	u32 number = map_get(&reader->code_of_node, entry->id);
	struct location locations[MAX_PARAMETERS];
	Dwarf_Die code;
	int count;

	if (!number || (reader->machine != EM_X86_64 && reader->machine != EM_AARCH64))
		return;
	code = reader->codes.at[number - 1];
	count = locate_all(reader, entry, &code, locations);
	if (count < 0)
		return;
	if (reader->from_clang)
		add_clang_places(reader, entry, &code, locations, count);
	else
		add_gcc_places(reader, entry, locations, count);
}
