// SPDX-License-Identifier: GPL-2.0-or-later
/* Turning a number into the names of its flags.  Where several names fit, all are shown. */
#include "flag_decode.h"

/* Which names a value is matched against. */
enum reading {
	AS_NUMBER,
	AS_FLAGS,
	AS_POSSIBLE_FLAGS,
};

/* Returns the bits of @value that @flag accounts for in that reading, or 0 if it does not match. */
static u64 matched_bits(const struct flag *flag, enum reading reading, u64 value)
{
	if (reading == AS_POSSIBLE_FLAGS && flag->may_be_flag)
		return value & flag->bits;
	if (flag->is_number != (reading == AS_NUMBER) || (value & flag->mask) != flag->bits)
		return 0;
	return flag->mask;
}

/* Whether flag @index is the first with its name.  Several modules may define one name. */
static bool is_first_of_name(const struct flag_names *names, size_t index)
{
	for (size_t i = 0; i < index; i++)
		if (!strcmp(names->flags[i].name, names->flags[index].name))
			return false;
	return true;
}

/* Adds flag @first, joined by "/" to each later flag that has the same bits and also matches. */
static void add_alternatives(const struct flag_names *names, size_t first, enum reading reading,
			     u64 value, struct decoded_flags *decoded)
{
	const struct flag *flag = &names->flags[first];
	const char *text = flag->name;

	decoded->doubts |= flag->doubts;
	for (size_t i = first + 1; !names->has_aliases && i < names->count; i++) {
		const struct flag *other = &names->flags[i];

		if (other->bits != flag->bits || !matched_bits(other, reading, value) ||
		    !is_first_of_name(names, i))
			continue;
		text = pool_printf("%s/%s", text, other->name);
		decoded->doubts |= other->doubts;
	}
	decoded->names[decoded->count++] = text;
}

/* Each matching flag uses up at least one bit, so @decoded gets at most 64 names. */
static void match(const struct flag_names *names, enum reading reading, u64 value,
		  struct decoded_flags *decoded)
{
	u64 taken = 0;

	decoded->count = 0;
	decoded->doubts = 0;
	for (size_t i = 0; i < names->count; i++) {
		u64 bits = matched_bits(&names->flags[i], reading, value);

		if (!bits || bits & taken)
			continue;
		add_alternatives(names, i, reading, value, decoded);
		taken |= bits;
	}
	decoded->rest = value & ~taken;
}

static const char *join_names(const struct decoded_flags *decoded)
{
	const char *text = "";

	for (size_t i = 0; i < decoded->count; i++)
		text = pool_printf("%s%s%s", text, i ? "|" : "", decoded->names[i]);
	return text;
}

void flags_decode(const struct flag_names *names, u64 value, struct decoded_flags *decoded)
{
	struct decoded_flags flags;

	match(names, AS_NUMBER, value, decoded);
	if (!decoded->count) {
		match(names, AS_FLAGS, value, decoded);
		return;
	}
	/* A glob can match a family of numbers and one of flags, and either may be meant. */
	match(names, value & (value - 1) ? AS_POSSIBLE_FLAGS : AS_FLAGS, value, &flags);
	if (!flags.count || flags.rest)
		return;
	decoded->names[0] = pool_printf(flags.count > 1 ? "%s/(%s)" : "%s/%s", decoded->names[0],
					join_names(&flags));
	decoded->doubts |= flags.doubts;
}

const char *flags_text(const struct decoded_flags *decoded)
{
	const char *text = printable(join_names(decoded));

	if (decoded->rest || !decoded->count)
		text = pool_printf("%s%s%#llx", text, decoded->count ? "|" : "", decoded->rest);
	return text;
}
