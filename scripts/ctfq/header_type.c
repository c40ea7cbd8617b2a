// SPDX-License-Identifier: GPL-2.0-or-later
/* How a generated header refers to a type.  What C cannot spell becomes bytes. */
#include "header.h"

#define MAX_ALIGNMENT 16

/* NULL if C has none of that size. */
const char *integer_spelling(u64 size, bool is_signed)
{
	static const char *const names[][2] = {
		[1] = { "unsigned char", "signed char" },
		[2] = { "unsigned short", "short" },
		[4] = { "unsigned int", "int" },
		[8] = { "unsigned long long", "long long" },
		[16] = { "unsigned __int128", "__int128" },
	};

	return size < ARRAY_SIZE(names) ? names[size][is_signed] : NULL;
}

/* Whether a compiler can give the enum both its size and its values. */
bool enum_fits(struct node *node)
{
	u64 size = node->is.type_size;

	if (size > 8 || !integer_spelling(size, false))
		return false;
	ctfq_for_each_record(node_members(node), enumerator) {
		u64 bias = node->is.traits & CTFQ_SIGNED ? BIT_ULL(size * 8 - 1) : 0;

		if (size < 8 && (enumerator->value + bias) >> size * 8)
			return false;
	}
	return true;
}

/* A name such as "sizetype" is not C, so the size decides and the name only breaks ties. */
static const char *spell_integer(const struct header *header, const struct node *node)
{
	const char *first_long = strstr(node->name, "long");
	bool is_signed = node->is.traits & CTFQ_SIGNED;
	u64 size = node->is.type_size;

	if (size == 1 && node->is.encoding == CTFQ_ENCODING_BOOL)
		return "_Bool";
	if (size == 1 && !strcmp(node->name, "char"))
		return "char";
	if (size == header->pointer_size && first_long && !strstr(first_long + 1, "long"))
		return is_signed ? "long" : "unsigned long";
	return integer_spelling(size, is_signed);
}

static const char *spell_float(const struct node *node)
{
	bool complex = node->is.encoding == CTFQ_ENCODING_COMPLEX;
	u64 size = node->is.type_size >> complex;
	const char *real = size == 4 ? "float" : size == 8 ? "double" : NULL;

	if ((size == 12 || size == 16) && strstr(node->name, "long double"))
		real = "long double";
	if (!real || strstr(node->name, "_Decimal"))
		return NULL;
	return complex ? pool_printf("_Complex %s", real) : real;
}

/* NULL for a type that has a declarator, or that C cannot spell. */
static const char *specifier_of(const struct header *header, const struct node *node)
{
	switch (node->is.kind) {
	case CTFQ_KIND_VOID:
		return "void";
	case CTFQ_KIND_INTEGER:
		return spell_integer(header, node);
	case CTFQ_KIND_FLOAT:
		return spell_float(node);
	default:
		return node->spelling;
	}
}

static const char *bind_tightly(const char *declarator)
{
	return *declarator == '*' ? pool_printf("(%s)", declarator) : declarator;
}

static const char *spell_parameters(struct header *header, struct node *function)
{
	const char *list = "";

	if (++header->depth > CTFQ_MAX_DEPTH * CTFQ_MAX_DEPTH)
		header_spend(header, U32_MAX);
	ctfq_for_each_record(node_members(function), parameter) {
		struct node *type = node_of(header, parameter->type);
		bool is_void = node_resolved(header, type)->is.kind == CTFQ_KIND_VOID;

		if (!header_spend(header, strlen(list) / 8))
			break;
		list = pool_printf("%s%s%s", list, *list ? ", " : "",
				   is_void ? "struct " UNKNOWN_TAG : spell(header, type, ""));
	}
	header->depth--;
	if (function->is.traits & CTFQ_VARARGS)
		return *list ? pool_printf("%s, ...", list) : "";
	return *list ? list : "void";
}

static const char *qualifier_text(u32 kinds)
{
	static const char *const texts[] = { "", "volatile ", "const ", "const volatile " };

	return texts[kinds >> CTFQ_KIND_VOLATILE & 3];
}

/* Declares @declarator, which may be empty, as a @node. */
const char *spell(struct header *header, struct node *node, const char *declarator)
{
	const char *specifier;
	u32 qualifiers = 0;

	for (; header_spend(header, 1); node = node_of(header, node->is.referenced)) {
		unsigned int kind = node->is.kind;

		if (kind == CTFQ_KIND_POINTER) {
			declarator = pool_printf("*%s%s", qualifier_text(qualifiers), declarator);
			qualifiers = 0;
		} else if (kind == CTFQ_KIND_ARRAY && is_sized(node) && node->is.referenced) {
			declarator = pool_printf("%s[%u]", bind_tightly(declarator), node->is.count);
		} else if (kind == CTFQ_KIND_FUNCTION) {
			declarator = pool_printf("%s(%s)", bind_tightly(declarator),
						 spell_parameters(header, node));
			qualifiers = 0;
		} else if (kind > CTFQ_KIND_TYPEDEF || (kind == CTFQ_KIND_TYPEDEF && !node->spelling)) {
			qualifiers |= BIT(kind);
		} else {
			break;
		}
	}

	specifier = specifier_of(header, node);
	if (!specifier && is_sized(node)) {
		specifier = "unsigned char";
		declarator = pool_printf("%s[%llu]", bind_tightly(declarator), node->is.type_size);
	}
	return pool_printf("%s%s%s%s", qualifier_text(qualifiers), specifier ?: "struct " UNKNOWN_TAG,
			   *declarator ? " " : "", declarator);
}

/* No target aligns the type, as spell() writes it, more strictly than this. */
u32 alignment_of(struct header *header, struct node *node)
{
	u64 size;

	node = node_resolved(header, node);
	while (node->is.kind == CTFQ_KIND_ARRAY && node->is.referenced)
		node = node_resolved(header, node_of(header, node->is.referenced));
	if (has_members(node->is.kind))
		return node->alignment ?: 1;
	if (node->is.kind != CTFQ_KIND_POINTER && !specifier_of(header, node))
		return 1;
	size = node->is.type_size >> (node->is.encoding == CTFQ_ENCODING_COMPLEX);
	return min_t(u64, size & -size, MAX_ALIGNMENT) ?: 1;
}
