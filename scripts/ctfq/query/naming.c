// SPDX-License-Identifier: GPL-2.0-or-later
/* Names in place of numbers: errors, enumerators, flags and IP addresses. */
#include <arpa/inet.h>

#include "errors.h"
#include "find.h"
#include "flag_decode.h"
#include "naming.h"

static bool take_enum(struct naming *naming, const char *name)
{
	u64 type = find_certain_type(name);
	struct ctfq_description is;

	if (!type)
		return false;
	is = describe_resolved(type);
	if (is.kind != CTFQ_KIND_ENUM)
		return fail(ENOTDIR, "':enum %s': that type is not an enum", name);
	naming->enumerators = members_of(is.type);
	return accept_doubts(is.traits & CTFQ_DOUBT_CUT_VALUE) && !failed();
}

static void take_flags(struct naming *naming, const char *constants)
{
	naming->flags = flag_names_find(constants, false);
	for (size_t i = 0; naming->flags && i < naming->flags->count; i++)
		accept_doubts(naming->flags->flags[i].doubts & CTFQ_DOUBT_CUT_VALUE);
}

/* Names the bits of a gfp_t or fmode_t.  Without the #defines, the value stays a number. */
static void take_flags_of_type(struct naming *naming, u64 type)
{
	const char *text = c_type(type);
	struct caught caught;

	if (!strstr(text, "gfp_t") && !strstr(text, "fmode_t"))
		return;
	catch_begin(&caught);
	naming->flags = flag_names_of_type(type, false);
	if (catch_end(&caught))
		naming->kind = LIBCTFQ_NAMES_FLAGS;
}

static void take_default(struct naming *naming, u64 type)
{
	struct ctfq_description is = describe_resolved(type);

	if (is.kind == CTFQ_KIND_POINTER) {
		naming->kind = LIBCTFQ_NAMES_ERRNO;
	} else if (is.kind == CTFQ_KIND_ENUM && !(is.traits & (CTFQ_OPAQUE | CTFQ_DOUBT_CUT_VALUE))) {
		naming->kind = LIBCTFQ_NAMES_ENUM;
		naming->enumerators = members_of(is.type);
	} else if (is.kind == CTFQ_KIND_INTEGER) {
		take_flags_of_type(naming, type);
	}
}

bool naming_init(struct naming *naming, const struct libctfq_format *format, u64 type, u32 width)
{
	*naming = (struct naming){ format->names, width };
	if (format->names == LIBCTFQ_NAMES_ENUM)
		return take_enum(naming, format->constants);
	if (format->names == LIBCTFQ_NAMES_FLAGS)
		take_flags(naming, format->constants);
	if (!format->style && !format->names && type)
		take_default(naming, type);
	return !failed();
}

static const char *name_error(const struct naming *naming, u64 value)
{
	u32 unused_bits = 64 - naming->width;
	s64 number = (s64)(value << unused_bits) >> unused_bits;
	const char *name;

	if (number >= 0)
		return naming->kind == LIBCTFQ_NAMES_ANY_ERRNO ? error_name(number) : NULL;
	name = error_name(-(u64)number);
	return name ? pool_printf("-%s", name) : NULL;
}

const char *naming_name(const struct naming *naming, u64 value)
{
	struct decoded_flags decoded;

	switch (naming->kind) {
	case LIBCTFQ_NAMES_ERRNO:
	case LIBCTFQ_NAMES_ANY_ERRNO:
		return name_error(naming, value);
	case LIBCTFQ_NAMES_ENUM:
		libctfq_for_each(naming->enumerators, enumerator)
			if (enumerator->value == value)
				return enumerator->name;
		return NULL;
	case LIBCTFQ_NAMES_FLAGS:
		flags_decode(naming->flags, value & ~0ULL >> (64 - naming->width), &decoded);
		return flags_text(&decoded);
	default:
		return NULL;
	}
}

static int family_of(enum libctfq_names kind)
{
	return kind == LIBCTFQ_NAMES_IPV4 ? AF_INET : AF_INET6;
}

const char *ip_address_text(enum libctfq_names kind, const void *bytes)
{
	return inet_ntop(family_of(kind), bytes, pool_alloc(INET6_ADDRSTRLEN), INET6_ADDRSTRLEN);
}

const char *ip_address_normalize(enum libctfq_names kind, const char *text)
{
	struct in6_addr address;

	return inet_pton(family_of(kind), text, &address) == 1 ? ip_address_text(kind, &address) :
								 NULL;
}

/* Error names are tried first: they are the same in every kernel, and BTF has none of them. */
bool constant_find(const char *name, u64 *value, bool *is_negative)
{
	const struct libctfq_answer *answer;

	*value = error_number(name);
	*is_negative = false;
	if (*value)
		return true;
	answer = find(CTFQ_FIND_ENUMERATOR, name);
	if (!answer)
		return false;
	*value = answer->value;
	*is_negative = answer->traits & CTFQ_SIGNED && (s64)answer->value < 0;
	return true;
}
