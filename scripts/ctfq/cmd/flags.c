// SPDX-License-Identifier: GPL-2.0-or-later
/* The commands that name a value: enum TYPE VALUE, and flags. */
#include <ctype.h>
#include <err.h>

#include "ctfq/base/options.h"
#include "ctfq/query/find.h"
#include "flags.h"

/* TYPE VALUE, from the command line. */
struct operand {
	u64 type;
	struct ctfq_description is;
	const char *number;
	bool negative;
	u64 value;
};

bool ends_in_value(const struct arguments *arguments)
{
	const char *last = arguments->words[arguments->count - 1];

	if (*last == '-')
		last++;
	return arguments->count > 1 && isdigit((u8)*last);
}

static bool parse_operand(const struct arguments *arguments, struct operand *operand)
{
	const char *number = arguments->words[arguments->count - 1];

	operand->number = number;
	operand->negative = *number == '-';
	if (!parse_number(number + operand->negative, &operand->value) ||
	    (operand->negative && operand->value > BIT_ULL(63)))
		return fail(EINVAL, "'%s' is not a 64-bit number", number);
	if (operand->negative)
		operand->value = -operand->value;
	operand->type = find_type(join_words(arguments->words, arguments->count - 1));
	if (operand->type)
		operand->is = describe_resolved(operand->type);
	return !failed();
}

/* All the bits that a value of the type has. */
static u64 mask_of(const struct ctfq_description *is)
{
	return is->type_size && is->type_size < 8 ? BIT_ULL(is->type_size * 8) - 1 : ~0ULL;
}

/* A register shows a negative value as a large one, of the type's size or in 64 bits. */
static void take_as_register(struct operand *operand)
{
	u64 mask = mask_of(&operand->is), sign = mask / 2 + 1;
	bool is_hexadecimal = !strncasecmp(operand->number, "0x", 2);

	if (operand->negative || !(operand->is.traits & CTFQ_SIGNED))
		return;
	if (mask != ~0ULL && operand->value <= mask && operand->value >= sign) {
		operand->value |= ~mask;
		operand->negative = true;
	} else if (is_hexadecimal && (s64)operand->value < 0) {
		operand->negative = true;
	}
}

/* The list is empty if no enumerator has the value. */
static struct libctfq_entry **names_of_value(u64 type, u64 value)
{
	struct libctfq_failure *failure = NULL;
	struct libctfq_entry **names;

	if (ctfq__enum_names(source, type, value, &names, &failure) != -ENOENT)
		return keep_entries(names, failure);
	ctfq__free(failure);
	return keep_entries(NULL, NULL);
}

void do_enum_value(const struct arguments *arguments)
{
	struct libctfq_entry **names;
	struct operand operand = {};
	bool is_signed;

	if (!parse_operand(arguments, &operand))
		return;
	take_as_register(&operand);
	is_signed = operand.is.traits & CTFQ_SIGNED;
	names = names_of_value(operand.type, operand.value);
	/* -1 and 2^64 - 1 have the same bits, and only one of them can be meant. */
	if (!names[0] || ((s64)operand.value < 0 && operand.negative != is_signed)) {
		fail(ENOENT, "%s: no enumerator has the value %s", c_type(operand.type),
		     operand.number);
		return;
	}
	json_string("name", names[0]->name);
	json_literal("value", "%s", value_text(operand.is.traits, operand.value));
	json_string("type", c_type(operand.type));
	json_open("names", '[');
	libctfq_for_each(names, entry) {
		reply_doubt(entry->traits & ~CTFQ_DOUBT_ENUM_SIZE);
		json_string(NULL, entry->name);
		say("%s\n", printable(entry->name));
	}
	json_close(']');
}

/* Enumerators that run 1, 2, 3, 4, 5 are not masks, though 1, 2, 3 may be two and their union. */
static bool counts_up(struct libctfq_entry **enumerators)
{
	u64 small = 0;

	libctfq_for_each(enumerators, enumerator)
		if (enumerator->value >= 1 && enumerator->value <= 5)
			small |= BIT(enumerator->value - 1);
	return small == BIT(5) - 1;
}

struct decoding {
	/* The bits that the type has, and those of the value that no name stands for yet. */
	u64 mask;
	u64 rest;
	u32 count;
};

static u64 bits_of(const struct decoding *decoding, const struct libctfq_entry *enumerator)
{
	if (option_given(OPTION_BITS))
		return enumerator->value < 64 ? BIT_ULL(enumerator->value) : 0;
	return enumerator->value & decoding->mask;
}

static void take_name(struct decoding *decoding, const struct libctfq_entry *enumerator)
{
	json_string(NULL, enumerator->name);
	say("%s%s", decoding->count++ ? "|" : "", printable(enumerator->name));
	reply_doubt(enumerator->traits & ~CTFQ_DOUBT_ENUM_SIZE);
	decoding->rest &= ~bits_of(decoding, enumerator);
}

/* Of the names for the same bits, the first is taken. */
static void take_names(struct decoding *decoding, struct libctfq_entry **enumerators, bool single)
{
	libctfq_for_each(enumerators, enumerator) {
		u64 bits = bits_of(decoding, enumerator);

		if (bits && (__builtin_popcountll(bits) == 1) == single &&
		    (decoding->rest & bits) == bits)
			take_name(decoding, enumerator);
	}
}

void do_flags(const struct arguments *arguments)
{
	struct libctfq_entry **enumerators;
	struct decoding decoding = {};
	struct operand operand = {};

	if (!parse_operand(arguments, &operand))
		return;
	enumerators = members_of(operand.type);
	if (operand.is.kind != CTFQ_KIND_ENUM && operand.is.tag_kind != CTFQ_KIND_ENUM)
		fail(ENOTDIR, "%s: the type is not an enum", c_type(operand.type));
	if (!failed() && !option_given(OPTION_BITS) && counts_up(enumerators))
		warnx("warning: these enumerators count up: if they are the numbers of bits, give --bits");

	decoding.mask = mask_of(&operand.is);
	decoding.rest = operand.negative ? operand.value & decoding.mask : operand.value;
	json_string("type", c_type(operand.type));
	json_open("names", '[');
	take_names(&decoding, enumerators, true);
	take_names(&decoding, enumerators, false);
	libctfq_for_each(enumerators, enumerator)
		if (!operand.value && !enumerator->value && !decoding.count &&
		    !option_given(OPTION_BITS))
			take_name(&decoding, enumerator);
	json_close(']');
	json_number("rest", decoding.rest);
	if (decoding.rest || !decoding.count)
		say("%s%#llx", decoding.count ? "|" : "", decoding.rest);
	say("\n");
}
