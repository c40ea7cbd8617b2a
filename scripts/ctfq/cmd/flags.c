// SPDX-License-Identifier: GPL-2.0-or-later
/* The commands that name a value: enum TYPE VALUE, and flags. */
#include <ctype.h>
#include <err.h>

#include "ctfq/base/options.h"
#include "ctfq/query/find.h"
#include "ctfq/query/flag_decode.h"
#include "flags.h"

/* The arguments TYPE and VALUE of either command, parsed. */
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

static const char *words_before_value(const struct arguments *arguments)
{
	return join_words(arguments->words, arguments->count - 1);
}

static bool parse_value(const struct arguments *arguments, struct operand *operand)
{
	const char *number = arguments->words[arguments->count - 1];

	operand->number = number;
	operand->negative = *number == '-';
	if (!parse_number(number + operand->negative, &operand->value) ||
	    (operand->negative && operand->value > BIT_ULL(63)))
		return fail(EINVAL, "'%s' is not a 64-bit number", number);
	if (operand->negative)
		operand->value = -operand->value;
	return true;
}

static bool parse_operand(const struct arguments *arguments, struct operand *operand)
{
	if (!parse_value(arguments, operand))
		return false;
	operand->type = find_certain_type(words_before_value(arguments));
	if (operand->type)
		operand->is = describe_resolved(operand->type);
	return !failed();
}

/* All the bits that a value of the type has. */
static u64 mask_of(const struct ctfq_description *is)
{
	return is->type_size && is->type_size < 8 ? BIT_ULL(is->type_size * 8) - 1 : ~0ULL;
}

/*
 * Treats a large number as negative if a register would show a negative value of this signed type
 * that way, either in the type's size or in 64 bits.
 */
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

/* Returns the enumerators of @type that have @value.  The list may be empty. */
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
	if (!accept_doubts(operand.is.traits & CTFQ_DOUBT_CUT_VALUE))
		return;
	names = names_of_value(operand.type, operand.value);
	/* -1 and 2^64 - 1 have the same bits, so the sign given must match the enum's. */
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
		accept_doubts(entry->traits & ~CTFQ_DOUBT_ENUM_SIZE);
		json_string(NULL, entry->name);
		say("%s\n", printable(entry->name));
	}
	json_close(']');
}

/* Modes and open()'s flags are written in octal, as 0644 is.  An enum's value is always decimal. */
static bool check_leading_zero(const struct flag_names *names, struct operand *operand)
{
	const char *number = operand->number;
	char *end;

	if (number[0] != '0' || !isdigit((u8)number[1]))
		return true;
	if (names->is_enum) {
		if (operand->value > 7)
			warnx("warning: %s is taken as decimal; write 0x before a hexadecimal number",
			      number);
		return true;
	}
	operand->value = strtoull(number, &end, 8);
	return !*end || fail(EINVAL, "'%s' starts with 0, but is not an octal number", number);
}

void do_flags(const struct arguments *arguments)
{
	const struct flag_names *names;
	struct decoded_flags decoded;
	struct operand operand = {};

	if (!parse_value(arguments, &operand))
		return;
	names = flag_names_find(words_before_value(arguments), option_given(OPTION_BITS));
	if (!names || !check_leading_zero(names, &operand))
		return;
	if (names->counts_up)
		warnx("warning: these enumerators count up: if they are the numbers of bits, give --bits");
	flags_decode(names, operand.negative ? operand.value & names->mask : operand.value, &decoded);

	accept_doubts(decoded.doubts);
	json_string("type", names->title);
	json_open("names", '[');
	for (size_t i = 0; i < decoded.count; i++)
		json_string(NULL, decoded.names[i]);
	json_close(']');
	json_number("rest", decoded.rest);
	say("%s\n", flags_text(&decoded));
}
