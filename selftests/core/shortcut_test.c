// SPDX-License-Identifier: GPL-2.0-or-later
/* The shortcut must answer just as the full evaluation does. */
#include "core/query/find.h"
#include "fixture.h"

static const char *const texts[] = {
	"struct node", "struct node.next", "node.inner.bits", "node.unnamed_arm", "struct int.m",
	"int.member_of_int", "unsigned.m", "struct either.m", "either.m", "struct twin.m",
	"struct 1st.m", "struct odd name", "struct odd:name", "node.alias.bits",
	"struct wrapped.m", "node.wrapped", "struct exactly8", "struct sixteen_bytes_16.m",
	"struct_and_typedef", "array[2]",
};

static void open_sample(void)
{
	static const char *const names[] = {
		"int", "unsigned", "twin", "1st", "odd name", "odd:name", "exactly8",
		"sixteen_bytes_16", "struct_and_typedef", "array[2]",
	};
	u32 node = add_struct("node", 64), inner = add_struct("", 8), arms = add_union("", 8);
	u32 wrapped = add_struct("wrapped", 1);

	add_member(wrapped, "m", T_LONG, 0);
	add_item(inner, "bits", T_UINT, 3, 5);
	add_member(arms, "unnamed_arm", T_INT, 0);
	add_member(node, "next", add_pointer(node), 0);
	add_member(node, "inner", inner, 8);
	add_member(node, "", arms, 16);
	add_member(node, "alias", add_typedef("inner_t", inner), 24);
	add_member(node, "wrapped", add_pointer(wrapped), 32);
	add_member(add_union("either", 4), "m", T_INT, 0);
	add_member(add_struct("twin", 8), "m", T_LONG, 0);
	add_typedef("struct_and_typedef", T_INT);
	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		u32 type = add_struct(names[i], 8);

		add_member(type, "m", T_INT, 0);
		add_member(type, "member_of_int", T_INT, 4);
	}
	OPEN(GNU_V3);
}

/* Returns whether the shortcut answered.  The text ends where its allocation does. */
static bool check_both(const char *text, u32 length, enum ctfq_what what)
{
	const struct ctfq_view view = { .kernel = fixture.catalog };
	char *copy = memcpy(malloc(length), text, length);
	struct ctfq_query_input query = { copy, length, .what = what };
	struct ctfq_answer quick, full;
	bool answered;

	memset(&quick, 0xff, sizeof(quick));
	answered = ctfq_shortcut(view.kernel->main, &query, &quick);
	ctfq_evaluate(&view, &query, &full);
	free(copy);
	CHECK(!answered || !memcmp(&quick, &full, sizeof(full)));
	return answered;
}

TEST(the_usual_queries_take_the_shortcut)
{
	open_sample();
	CHECK(check_both("struct node", strlen("struct node"), CTFQ_FIND_TYPE));
	CHECK(check_both("node.alias.bits", strlen("node.alias.bits"), CTFQ_FIND_PATH));
}

TEST(a_member_whose_name_is_no_identifier_is_not_taken_for_one)
{
	static const char *const names[] = { "1st", "m[1]", "a:b", "longer_than_a_word`" };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		const char *text = text_of("holder.%s", names[i]);

		context = text;
		model_start(8);
		add_member(add_struct("holder", 4), names[i], T_INT, 0);
		OPEN(GNU_V3);
		CHECK(!check_both(text, strlen(text), CTFQ_FIND_PATH));
	}
}

TEST(names_about_as_long_as_what_is_hashed)
{
	for (u32 length = CTFQ_HASHED_BYTES - 9; length <= CTFQ_HASHED_BYTES + 1; length++) {
		const char *name = repeat("n", length), *path = text_of("s.%s", name);

		model_start(8);
		add_member(add_struct("s", 8), name, T_INT, 4);
		add_struct(name, 4);
		OPEN(GNU_V3);
		EQUAL(check_both(name, length, CTFQ_FIND_TYPE), length < CTFQ_HASHED_BYTES);
		EQUAL(check_both(path, length + 2, CTFQ_FIND_PATH), length + 2 < CTFQ_HASHED_BYTES);
		EQUAL(fixture.catalog->main->has_odd_members, length >= CTFQ_HASHED_BYTES);
	}
}

TEST(any_byte_anywhere_gives_the_same_answer)
{
	open_sample();
	for (size_t i = 0; i < ARRAY_SIZE(texts); i++) {
		context = texts[i];
		for (u32 at = 0, length = strlen(texts[i]); at <= length; at++) {
			char text[64];

			memcpy(text, texts[i], length);
			for (int byte = 0; byte < 256; byte++) {
				text[at] = byte;
				check_both(text, length, CTFQ_FIND_TYPE);
				check_both(text, length, CTFQ_FIND_PATH);
				check_both(text, at + 1, CTFQ_FIND_PATH);
			}
		}
	}
}
