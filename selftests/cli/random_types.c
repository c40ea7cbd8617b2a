// SPDX-License-Identifier: GPL-2.0-or-later
/* Usage: random-types SEED TYPES ROWS.  Writes random C types, and rows about them for truth.c. */
#include <err.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NR_TYPES	40
#define MAX_MEMBERS	7
#define MAX_RANK	3
#define MAX_LEAVES	48
#define MAX_NESTING	3
#define PATH_SIZE	1024

#define ATTRIBUTE(text) " __attribute__((" text "))"

static const struct scalar {
	const char *name;
	/* The widest bitfield on every target, or 0. */
	int bits;
} scalars[] = {
	{ "char", 8 }, { "unsigned char", 8 }, { "short", 16 }, { "int", 32 }, { "unsigned int", 32 },
	{ "long", 32 }, { "unsigned long long", 64 }, { "_Bool", 1 }, { "half_t", 16 },
	{ "enum small", 8 }, { "enum plain", 32 }, { "float" }, { "double" }, { "long double" },
	{ "void *" }, { "handler_t" },
};

/* Each leaf's macro and path, as in "BITS m1.m2[3]". */
struct type {
	char name[32];
	char *leaves[2 * MAX_LEAVES];
	int nr_leaves;
};

static struct type types[NR_TYPES];
static FILE *source, *rows;
static int nr_names;

static int below(int limit)
{
	return random() % limit;
}

static bool one_in(int n)
{
	return !below(n);
}

static void add_leaf(struct type *type, const char *macro, const char *path, const char *rest)
{
	if (asprintf(&type->leaves[type->nr_leaves++], "%s %s%s%s", macro, path, *rest ? "." : "",
		     rest) < 0)
		err(1, "asprintf");
}

static void add_elements(struct type *type, const char *path, const int *counts, int rank,
			 const struct type *element)
{
	char longer[PATH_SIZE];

	for (int i = 0; rank && i < *counts; i++) {
		snprintf(longer, sizeof(longer), "%s[%d]", path, i);
		add_elements(type, longer, counts + 1, rank - 1, element);
	}
	if (!rank && !element)
		add_leaf(type, "MEMBER", path, "");
	for (int i = 0; !rank && element && i < element->nr_leaves; i++)
		add_leaf(type, *element->leaves[i] == 'B' ? "BITS" : "MEMBER", path,
			 strchr(element->leaves[i], ' ') + 1);
}

static void write_value(struct type *type, const char *name, const char *scalar,
			const struct type *element)
{
	int counts[MAX_RANK], rank = 0, leaves = element ? element->nr_leaves : 1;

	fprintf(source, "%s%s %s", one_in(8) ? "const " : "", element ? element->name : scalar, name);
	while (rank < MAX_RANK && (rank ? one_in(2) : one_in(4))) {
		counts[rank] = 1 + below(4);
		leaves *= counts[rank];
		if (type->nr_leaves + leaves > MAX_LEAVES)
			break;
		fprintf(source, "[%d]", counts[rank++]);
	}
	if (one_in(16))
		fprintf(source, ATTRIBUTE("aligned(%d)"), 2 << below(5));
	else if (one_in(16))
		fputs(ATTRIBUTE("packed"), source);
	fputs(";\n", source);
	add_elements(type, name, counts, rank, element);
}

static void write_pointer(struct type *type, const char *name, const struct type *target)
{
	const char *leaf = target->leaves[below(target->nr_leaves)];

	fprintf(source, "%s *%s;\n", target->name, name);
	add_leaf(type, "MEMBER", name, "");
	if (*leaf == 'M')
		fprintf(rows, "HOP(%s, %s, %s);\n", type->name, name, strchr(leaf, ' ') + 1);
}

static void write_body(struct type *type, int nesting);

static void write_member(struct type *type, int nesting)
{
	const struct scalar *scalar = &scalars[below(sizeof(scalars) / sizeof(*scalars))];
	const struct type *other = type > types ? &types[below(type - types)] : NULL;
	char name[16];

	snprintf(name, sizeof(name), "m%d", nr_names++);
	if (scalar->bits && one_in(3)) {
		fprintf(source, "%s %s : %d;\n", scalar->name, name, 1 + below(scalar->bits));
		/* Never first: gcc 12 gives the first named member offset 0 whatever precedes it. */
		if (one_in(4))
			fprintf(source, "%s : %d;\n", scalar->name, below(scalar->bits + 1));
		add_leaf(type, "BITS", name, "");
	} else if (nesting < MAX_NESTING && one_in(6)) {
		fputs(one_in(2) ? "union" : "struct", source);
		write_body(type, nesting + 1);
	} else if (other && one_in(8)) {
		write_pointer(type, name, other);
	} else {
		bool nest = other && type->nr_leaves + other->nr_leaves <= MAX_LEAVES && one_in(3);

		write_value(type, name, scalar->name, nest ? other : NULL);
	}
}

static void write_body(struct type *type, int nesting)
{
	int left = 1 + below(MAX_MEMBERS);

	fputs(" {\n", source);
	do {
		write_member(type, nesting);
	} while (--left && type->nr_leaves < MAX_LEAVES);
	fprintf(source, "}%s%s;\n", one_in(5) ? ATTRIBUTE("packed") : "",
		one_in(12) ? ATTRIBUTE("aligned(32)") : "");
}

static void write_type(int number)
{
	struct type *type = &types[number];
	char tag[sizeof(type->name)];

	snprintf(tag, sizeof(tag), "%s t%d", one_in(4) ? "union" : "struct", number);
	memcpy(type->name, tag, sizeof(tag));
	if (one_in(3)) {
		snprintf(type->name, sizeof(type->name), "alias%d_t", number);
		fprintf(source, "typedef %s %s;\n", tag, type->name);
	}
	fputs(tag, source);
	write_body(type, 0);
	fprintf(source, "%s variable%d;\n", type->name, number);

	fprintf(rows, "TYPE(%s);\n", type->name);
	for (int i = 0; i < type->nr_leaves; i++) {
		const char *leaf = type->leaves[i], *space = strchr(leaf, ' ');

		fprintf(rows, "%.*s(%s,%s);\n", (int)(space - leaf), leaf, type->name, space);
	}
	fprintf(rows, "COVER(%s);\n", type->name);
}

int main(int argc, char **argv)
{
	if (argc != 4)
		errx(2, "usage: random-types SEED TYPES ROWS");
	srandom(atoi(argv[1]));
	source = fopen(argv[2], "w");
	rows = fopen(argv[3], "w");
	if (!source || !rows)
		err(1, "fopen");
	fputs("typedef unsigned short half_t;\n", source);
	fputs("typedef int (*handler_t)(const char *, ...);\n", source);
	fputs("enum" ATTRIBUTE("packed") " small { SMALL };\nenum plain { PLAIN = -1 };\n", source);
	for (int i = 0; i < NR_TYPES; i++)
		write_type(i);
	return fclose(source) || fclose(rows);
}
