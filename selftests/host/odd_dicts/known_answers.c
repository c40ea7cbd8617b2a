// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Writes the unusual CTF and BTF files that known_answers_test.sh reads, in the current directory.
 */
#include "support/dict_writer/write_extension.h"
#include "support/odd_dicts/save.h"

#define LABEL "ctfq-link:0123456789abcdef"

static void extend(void)
{
	extension_start(WRITE(GNU_V3, .variables = true, .label = LABEL));
}

/*
 * struct s { UNKNOWN m:WIDTH; }, where ctfq-link's extension to CTF gives the unknown type @size
 * bytes.
 */
static void unknown_bitfield(const char *path, u32 size, u32 width)
{
	u32 unknown;

	model_start(8);
	unknown = ADD(CTFQ_KIND_UNKNOWN);
	add_item(add_struct("s", 4), "m", unknown, 0, width);
	extend();
	ROW(SIZES, unknown, 0, size);
	save(path, extension_finish(EXACT).bytes);
}

/* A named type from inside a function, of a kind that C cannot define there. */
static void local_type(const char *path, struct type type)
{
	u32 id;

	model_start(8);
	type.non_root = true;
	id = add_type(type);
	add_member(add_struct("s", 8), "m", id, 4);
	extend();
	ROW(FACTS, id, WHOLE, LOCAL, 0);
	save(path, extension_finish(EXACT).bytes);
}

static void pointer_without_long(const char *path)
{
	model_start(8);
	model.types[T_LONG].name = "wide";
	model.types[T_ULONG].name = "unsigned wide";
	add_member(add_struct("s", 8), "m", add_pointer(T_INT), 0);
	save(path, WRITE(CTFQ_DIALECT_BTF, .big_endian = true).bytes);
}

static void unknown_behind_unnamed_typedef(const char *path)
{
	u32 alias;

	model_start(8);
	alias = add_typedef("", 0);
	add_member(add_struct("s", 8), "m", alias, 0);
	save(path, WRITE(GNU_V3).bytes);
}

/* struct s has a member whose type is a forward declaration of struct s, and so holds itself. */
static void holds_own_forward(const char *path)
{
	u32 forward;

	model_start(8);
	forward = add_forward("s", CTFQ_KIND_STRUCT);
	add_member(add_struct("s", 8), "m", forward, 0);
	save(path, WRITE(GNU_V3).bytes);
}

static void lone_enum_forward(const char *path)
{
	model_start(8);
	add_forward("e", CTFQ_KIND_ENUM);
	save(path, WRITE(GNU_V3).bytes);
}

/* As the BSDs write it: a forward of no kind, and a bitfield's own short "unsigned int". */
static void from_ctfconvert(const char *path)
{
	u32 pointer, narrow, id;

	model_start(8);
	pointer = add_pointer(add_forward("u", CTFQ_KIND_UNION));
	narrow = ADD(CTFQ_KIND_INTEGER, "unsigned int", .size = 1, .bits = 3);
	add_member(add_union("u", 2), "m", T_SHORT, 0);
	id = add_struct("s", 16);
	add_member(id, "p", pointer, 0);
	add_member(id, "bits", narrow, 8);
	save(path, WRITE(CTFQ_DIALECT_SUN_V2).bytes);
}

static void beyond_btf(const char *path)
{
	u32 empty;

	model_start(8);
	empty = add_enum("empty", 2);
	add_item(add_struct("s", 2), "m", empty, 0, 3);
	add_enumerator(add_enum("", 3), "THREE_BYTES", 1);
	add_symbol("huge", add_struct("", 1ULL << 32));
	save(path, WRITE(GNU_V3, .variables = true).bytes);
}

static void bitfield_of_nameless_values(const char *path)
{
	u32 type;

	model_start(8);
	type = add_enum("e", 4);
	add_enumerator(type, "", 1);
	add_item(add_struct("s", 4), "m", type, 0, 3);
	save(path, WRITE(GNU_V3).bytes);
}

static void signed_bool(const char *path)
{
	model_start(8);
	model.types[T_BOOL].is_signed = true;
	add_member(add_struct("s", 1), "m", T_BOOL, 0);
	save(path, WRITE(GNU_V3).bytes);
}

static void returns_bytes(const char *path)
{
	model_start(8);
	add_typedef("f", add_function(add_integer("_BitInt(24)", 3, true)));
	save(path, WRITE(GNU_V3).bytes);
}

static void dropped_argument(const char *path)
{
	u32 id;

	model_start(8);
	id = add_function(T_INT);
	add_item(id, "", T_INT, 0, 0);
	add_symbol("f", id);
	extend();
	ROW(FACTS, id, 0, PLACE, 1);
	ROW(FACTS, id, WHOLE, PLACE, 0);
	save(path, extension_finish(EXACT).bytes);
}

/* A function in one source file of a program, as ld leaves it. */
static void in_unit(const char *path)
{
	struct archive_member members[] = { { ".ctf" }, { "unit.c" } };

	model_start(8);
	model_start_child();
	add_symbol("f", add_function(T_INT));
	members[0].bytes = WRITE(GNU_V3).bytes;
	members[1].bytes = WRITE(GNU_V3, .child = true, .indexed = true).bytes;
	save(path, write_archive(8, members, ARRAY_SIZE(members)));
}

/* The extension gives struct s three alignments, and its member three sets of doubts, unsorted. */
static void repeated_facts(const char *path)
{
	u32 id;

	model_start(8);
	id = add_struct("s", 64);
	add_member(id, "m", T_INT, 0);
	extend();
	ROW(FACTS, id, WHOLE, ALIGNMENT, 64);
	ROW(FACTS, id, 0, DOUBT, CTFQ_DOUBT_WIDTH);
	ROW(FACTS, id, WHOLE, ALIGNMENT, 8);
	ROW(FACTS, id, 0, DOUBT, 0);
	ROW(FACTS, id, 0, DOUBT, 0);
	ROW(FACTS, id, WHOLE, ALIGNMENT, 16);
	save(path, extension_finish(EXACT).bytes);
}

int main(void)
{
	unknown_bitfield("zero-sized-bitfield.ctf", 0, 3);
	unknown_bitfield("overfull-bitfield.ctf", 1, 9);
	unknown_bitfield("full-bitfield.ctf", 1, 8);
	unknown_bitfield("wide-bitfield.ctf", 0, 259);
	local_type("local-unknown.ctf", (struct type){ CTFQ_KIND_UNKNOWN, "u" });
	local_type("local-integer.ctf",
		   (struct type){ CTFQ_KIND_INTEGER, "i", .size = 4, .bits = 32 });
	pointer_without_long("no-long.btf");
	unknown_behind_unnamed_typedef("unnamed-typedef.ctf");
	holds_own_forward("own-forward.ctf");
	lone_enum_forward("enum-forward.ctf");
	from_ctfconvert("ctfconvert.ctf");
	beyond_btf("beyond-btf.ctf");
	bitfield_of_nameless_values("nameless-values.ctf");
	signed_bool("signed-bool.ctf");
	returns_bytes("returns-bytes.ctf");
	dropped_argument("dropped-argument.ctf");
	in_unit("unit.ctfa");
	repeated_facts("repeated-facts.ctf");
	arena_release();
	return 0;
}
