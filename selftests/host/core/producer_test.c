// SPDX-License-Identifier: GPL-2.0-or-later
/* What the tools that write CTF and BTF leave out or get wrong, as docs/formats.md lists it. */
#include "fixture.h"

#define SUN CTFQ_DIALECT_SUN_V2
#define BTF CTFQ_DIALECT_BTF

static void add_grid(void)
{
	u32 id = add_struct("grid", 156);

	add_member(id, "cell", add_matrix(T_INT, 3, (u32[]){ 2, 3, 5 }), 0);
	add_member(id, "square", add_matrix(T_INT, 2, (u32[]){ 3, 3 }), 120);
}

TEST(arrays_of_unknown_order_are_not_indexed)
{
	add_grid();
	OPEN(GNU_V3, .gcc_arrays = true);
	EQUAL(PATH("grid.cell").size, 120);
	CHECK(describe(PATH("grid.cell").type).traits & CTFQ_UNORDERED);
	EQUAL(describe(PATH("grid.cell").type).count, 0);
	FAILS(PATH, "grid.cell[1]", ENODATA, UNORDERED);
	SAME_TEXT(names_in(REPORT(AT, .type = TYPE("grid").type, .value = 4)), "cell");
	EQUAL(REPORT(AT, .type = PATH("grid.cell").type, .value = 4).error, ENODATA);
	SAME_TEXT(declaration(PATH("grid.cell").type, "cell"), "int cell[?][?][?]");
	EQUAL(PATH("grid.square[2][1]").bit_offset, 8 * (120 + 28));
}

TEST(a_flag_beats_the_callers_array_order)
{
	add_grid();
	fixture.opener.options.array_order = CTFQ_ORDER_REVERSED;
	OPEN(GNU_V3);
	EQUAL(PATH("grid.cell[1]").size, 60);
}

TEST(the_linkers_label_vouches_for_the_array_order)
{
	struct image image;

	add_grid();
	image = WRITE(GNU_V3, .label = "ctfq-link:0123");
	image.bytes.data[3] &= ~0x10;
	EQUAL(open_image(image), 0);
	EQUAL(PATH("grid.cell[1]").size, 60);
}

/* ld stores a[2][3] and b[2][4] around one int[2], which here the parent holds. */
TEST(reversed_arrays_that_share_an_inner_one)
{
	u32 inner = add_array(T_INT, 2), id;

	model_start_child();
	id = add_struct("s", 56);
	add_member(id, "a", add_array(inner, 3), 0);
	add_member(id, "b", add_array(inner, 4), 24);
	fixture.opener.options.array_order = CTFQ_ORDER_REVERSED;
	OPEN(GNU_V3, .gcc_arrays = true);
	keep_as_parent();
	OPEN(GNU_V3, .gcc_arrays = true, .child = true);
	SAME_TEXT(declaration(PATH("s.a").type, "a"), "int a[2][3]");
	SAME_TEXT(declaration(PATH("s.b").type, "b"), "int b[2][4]");
}

TEST(slices_of_typedefs_enums_and_qualified_types)
{
	u32 id = add_struct("s", 4), level = add_enum("level", 4);

	add_enumerator(level, "LOW", -1);
	add_item(id, "t", add_typedef("u32", T_UINT), 8, 3);
	add_item(id, "e", level, 11, 2);
	add_item(id, "c", add_alias(CTFQ_KIND_CONST, T_INT), 13, 9);
	for (int split = 0; split < 2; split++) {
		OPEN(GNU_V3, .split_bits = split);
		EQUAL(PATH("s.t").kind, CTFQ_KIND_TYPEDEF);
		EQUAL(PATH("s.t").size, 4);
		EQUAL(PATH("s.e").bit_offset, 11);
		EQUAL(PATH("s.e").bit_size, 2);
		CHECK(PATH("s.e").traits & CTFQ_SIGNED);
		EQUAL(PATH("s.c").bit_offset, 13);
		EQUAL(PATH("s.c").bit_size, 9);
	}
}

TEST(a_bitfield_as_wide_as_its_type)
{
	add_item(add_struct("s", 5), "m", T_INT, 3, 0);
	OPEN(GNU_V3);
	EQUAL(PATH("s.m").bit_size, 32);
}

TEST(an_enum_bitfield_without_a_slice_ends_at_the_next_member)
{
	u32 id = add_struct("s", 4), level = add_enum("level", 4);

	add_enumerator(level, "LOW", 0);
	add_item(id, "e", level, 0, 0);
	add_item(id, "next", T_UINT, 3, 5);
	OPEN(SUN);
	EQUAL(PATH("s.e").bit_size, 3);
}

TEST(a_type_that_gcc_cannot_describe_has_no_size)
{
	u32 id = add_struct("s", 32), unknown = ADD(CTFQ_KIND_UNKNOWN, "unknown");

	add_member(id, "vector", unknown, 0);
	add_member(id, "vectors", add_array(unknown, 2), 8);
	add_member(id, "after", T_INT, 24);
	OPEN(GNU_V3);
	EQUAL(PATH("s.vector").traits & CTFQ_SIZED, 0);
	EQUAL(PATH("s.vectors").traits & CTFQ_SIZED, 0);
	FAILS(PATH, "s.vectors[1]", ENODATA, NO_SIZE);
	EQUAL(PATH("s.after").bit_offset, 8 * 24);
	FAILS(TYPE, "unknown", ENOENT, NO_TYPE);
}

TEST(integers_that_no_machine_has_are_unknown)
{
	add_typedef("huge", add_integer("_BitInt(256)", 32, true));
	add_typedef("empty", ADD(CTFQ_KIND_INTEGER, "none", .size = 4));
	add_typedef("no_bits", ADD(CTFQ_KIND_SLICE, .ref = T_INT));
	OPEN(GNU_V3);
	EQUAL(TYPE("huge").resolved_kind, CTFQ_KIND_UNKNOWN);
	EQUAL(TYPE("empty").resolved_kind, CTFQ_KIND_UNKNOWN);
	EQUAL(TYPE("no_bits").resolved_kind, CTFQ_KIND_UNKNOWN);
}

TEST(a_struct_whose_size_wrapped_gives_no_numbers)
{
	u32 id = add_struct("big", 600000004 - (1 << 29));

	add_member(id, "bytes", add_array(T_CHAR, 600000000), 0);
	add_member(id, "last", T_INT, 600000000 - (1 << 29));
	add_member(add_struct("holder", 600000004 - (1 << 29)), "m", add_typedef("big_t", id), 0);
	OPEN(GNU_V3);
	FAILS(PATH, "big.last", ENODATA, WRAPPED);
	FAILS(PATH, "holder.m", ENODATA, WRAPPED);
	EQUAL(find(CTFQ_FIND_TYPE, "big_t").traits & CTFQ_SIZED, 0);
	EQUAL(find(CTFQ_FIND_TYPE, "big[2]").traits & CTFQ_SIZED, 0);
	EQUAL(TYPE("big *").size, 8);
}

TEST(far_bitfields_that_share_a_word_have_not_wrapped)
{
	const u64 far = 1 << 29;
	u32 id = add_struct("big", far + 4);

	add_member(id, "low", ADD(CTFQ_KIND_SLICE, .ref = T_INT, .bits = 3), far);
	add_member(id, "high", ADD(CTFQ_KIND_SLICE, .ref = T_INT, .bits = 4, .bit_offset = 3), far);
	OPEN(GNU_V3);
	EQUAL(PATH("big.high").bit_offset, 8ULL * far + 3);
}

TEST(a_function_type_is_not_found_by_its_functions_name)
{
	add_symbol("main", ADD(CTFQ_KIND_FUNCTION, "main", .ref = T_INT));
	OPEN(GNU_V3, .indexed = true);
	FAILS(TYPE, "main", ENOENT, NO_TYPE);
	EQUAL(SYMBOL("main").kind, CTFQ_KIND_FUNCTION);
}

TEST(an_enum_without_values_is_a_forward)
{
	add_enum("later", 0);
	for_each_dialect(dialect) {
		OPEN(dialect);
		EQUAL(describe(TYPE("enum later").type).tag_kind, CTFQ_KIND_ENUM);
		EQUAL(TYPE("enum later").traits & CTFQ_SIZED, 0);
	}
}

TEST(a_forward_without_a_kind_matches_any_tag)
{
	add_forward("f", CTFQ_KIND_UNION);
	OPEN(SUN);
	EQUAL(TYPE("union f").kind, CTFQ_KIND_FORWARD);
	EQUAL(TYPE("struct f").kind, CTFQ_KIND_FORWARD);
}

TEST(non_root_basic_types_are_found)
{
	model.types[T_LONG].non_root = true;
	model.types[T_ULONG].name = "unsigned long";
	OPEN(SUN);
	EQUAL(TYPE("long").size, 8);
	EQUAL(TYPE("long unsigned int").size, 8);
}

TEST(pointers_have_no_size_without_a_long_or_an_option)
{
	model.types[T_LONG].name = "i64";
	model.types[T_ULONG].name = "u64";
	add_typedef("p", add_pointer(T_INT));
	OPEN(GNU_V3);
	EQUAL(TYPE("p").traits & CTFQ_SIZED, 0);
	EQUAL(TYPE("int *").traits & CTFQ_SIZED, 0);
	fixture.opener.options.pointer_size = 4;
	OPEN(GNU_V3);
	EQUAL(TYPE("p").size, 4);
}

TEST(a_cross_linkers_byte_order_is_not_the_targets)
{
	fixture.opener.options.byte_order = CTFQ_ENDIAN_BIG;
	OPEN(GNU_V3);
	SAME_TEXT(REPORT(FORMAT, .type = TYPE("short").type, TEXT("\1\2")).text, "258");
}

TEST(symbols_get_no_names_from_a_table_of_another_length)
{
	struct image image;

	add_symbol("a", T_INT);
	add_symbol("b", T_CHAR);
	image = WRITE(SUN);
	image.objects++;
	image.nr_objects--;
	EQUAL(open_image(image), 0);
	EQUAL(find(CTFQ_FIND_SYMBOL, "b").error.code, ENOENT);
}

TEST(padding_after_the_functions_is_not_an_entry)
{
	add_symbol("object", T_INT);
	add_symbol("function", add_function(T_INT));
	OPEN(SUN);
	EQUAL(SYMBOL("function").kind, CTFQ_KIND_FUNCTION);
}

TEST(gnu_v3_may_leave_out_the_last_symbols)
{
	struct image image;

	add_symbol("a", T_CHAR);
	image = WRITE(GNU_V3);
	*APPEND(image.objects, image.nr_objects) = put_string(&image.strtab, "b");
	EQUAL(open_image(image), 0);
	EQUAL(SYMBOL("a").size, 1);
	FAILS(SYMBOL, "b", ENOENT, NO_SYMBOL);
}

TEST(a_narrow_childs_last_id_is_not_a_long_size)
{
	model_start_child();
	add_typedef("last", T_FIRST + 0x7ffe);
	while (model.nr_types < T_FIRST + 0x7ffe)
		add_pointer(T_INT);
	add_struct("s", 12);
	OPEN(SUN);
	keep_as_parent();
	OPEN(SUN, .child = true);
	EQUAL(TYPE("last").size, 12);
	add_pointer(T_INT);
	REFUSED(open_image(WRITE(SUN, .child = true)), EBADMSG, "more types than IDs");
}

TEST(a_dict_with_nothing_in_it)
{
	struct blob bytes = {};

	put(&bytes, 4, 0x0002cff1);
	put_bytes(&bytes, NULL, 32);
	EQUAL(open_bytes(bytes), 0);
	EQUAL(REPORT(TYPES).count, 0);
	FAILS(TYPE, "int", ENOENT, NO_TYPE);
}

TEST(gcc_rounds_up_the_size_of_i386s_long_double)
{
	ADD(CTFQ_KIND_FLOAT, "long double", .size = 16, .bits = 96);
	OPEN(GNU_V3);
	EQUAL(TYPE("long double").size, 12);
}

TEST(complex_floats)
{
	ADD(CTFQ_KIND_FLOAT, "complex double", .size = 16, .encoding = CTFQ_ENCODING_COMPLEX);
	OPEN(GNU_V3);
	EQUAL(describe(TYPE("double _Complex").type).encoding, CTFQ_ENCODING_COMPLEX);
	EQUAL(TYPE("double").size, 8);
}

TEST(btf_has_wide_enums_and_tags)
{
	u32 wide = add_enum("wide", 8), top = add_enum("top", 4);

	add_item(wide, "ALL", wide, -1ULL, 0);
	add_enumerator(top, "TOP", 0x80000000);
	add_typedef("user_int", ADD(CTFQ_KIND_TAG, "user", .ref = T_INT));
	OPEN(BTF);
	EQUAL(ENUMERATOR("ALL").value, -1ULL);
	EQUAL(ENUMERATOR("ALL").traits & CTFQ_SIGNED, 0);
	EQUAL(ENUMERATOR("TOP").value, 0x80000000);
	EQUAL(TYPE("user_int").resolved_kind, CTFQ_KIND_INTEGER);
	FAILS(TYPE, "user", ENOENT, NO_TYPE);
}

TEST(dwarf2ctf_shrinks_a_bitfields_integer)
{
	/* Many integers in the child must not keep the parent's from being found. */
	model_start_child();
	for (int i = 0; i < 40; i++)
		add_integer(text_of("int%d", i), 4, true);
	add_item(add_struct("s", 8), "m", T_ULONG, 0, 16);
	OPEN(CTFQ_DIALECT_GNU_V2);
	keep_as_parent();
	OPEN(CTFQ_DIALECT_GNU_V2, .child = true, .split_bits = true);
	EQUAL(PATH("s.m").bit_size, 16);
	EQUAL(PATH("s.m").size, 8);
}

TEST(pointer_size_that_contradicts_the_data)
{
	for_each_dialect(dialect) {
		fixture.opener.options.pointer_size = 4;
		REFUSED(open_image(WRITE(dialect)), EINVAL, "whose long has 8 bytes");
		fixture.opener.options.pointer_size = 8;
		OPEN(dialect);
	}
}

TEST(pointer_size_that_contradicts_the_parent)
{
	model_start_child();
	add_pointer(T_INT);
	OPEN(GNU_V3);
	keep_as_parent();
	fixture.opener.options.pointer_size = 4;
	REFUSED(open_image(WRITE(GNU_V3, .child = true)), EINVAL, "contradicts the parent");
}

TEST(sizes_in_bits_are_refused)
{
	/* An 8-bit bitfield of an 8-byte type must not be taken for a size in bits. */
	add_item(add_struct("s", 8), "m", T_LONG, 0, 8);
	OPEN(CTFQ_DIALECT_SUN_V2);
	for (u32 id = T_INT; id < T_FIRST; id++)
		model.types[id].size = model.types[id].bits;
	model.nr_types = T_FIRST;
	REFUSED(open_image(WRITE(CTFQ_DIALECT_SUN_V2)), EOPNOTSUPP, "OpenBSD's ctfconv");
}
