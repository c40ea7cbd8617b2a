// SPDX-License-Identifier: GPL-2.0-or-later
/*
 *	root	= { qualifier } [ dict ":" ] [ keyword ] ( name | basic type | "@" number )
 *	path	= root { "." name | "->" name | "[" number "]" }
 *	type	= root { "*" | qualifier } { "[" [ number ] "]" }
 *
 * The dict may also follow the keyword, and a backtick may stand for the colon.
 */
#include "parse.h"
#include "core/dict/spelling.h"

/* What may go on in a name has the bit IN_NAME. */
enum { OTHER, SPACE, IN_NAME, DIGIT = IN_NAME, LETTER };

static const u8 classes[256] = {
	['\t' ... '\r'] = SPACE, [' '] = SPACE, ['0' ... '9'] = DIGIT,
	['a' ... 'z'] = LETTER, ['A' ... 'Z'] = LETTER, ['_'] = LETTER, ['$'] = LETTER,
	[0x80 ... 0xff] = LETTER,
};

static __always_inline u8 peek(const struct ctfq_parser *parser)
{
	return parser->at < parser->length ? parser->text[parser->at] : 0;
}

/* Skips spaces, and returns the byte after them. */
static __always_inline u8 next_token(struct ctfq_parser *parser)
{
	while (unlikely(classes[peek(parser)] == SPACE))
		parser->at++;
	return peek(parser);
}

static noinline int malformed(struct ctfq_parser *parser, enum ctfq_reason reason, u32 start)
{
	struct ctfq_span span = { start, parser->at > start ? parser->at - start : 0 };

	/* If nothing was taken, the byte that stands there is at fault. */
	if (!span.length && start < parser->length)
		span.length = 1;
	return ctfq_fail(parser->error, -EINVAL, reason, span);
}

static __always_inline bool take_word(struct ctfq_parser *parser, struct ctfq_key *word)
{
	const u8 *start = (const u8 *)parser->text + parser->at, *at = start;
	const u8 *end = (const u8 *)parser->text + parser->length;

	if (at == end || classes[*at] != LETTER)
		return false;
	while (end - at >= 4 &&
	       classes[at[0]] & classes[at[1]] & classes[at[2]] & classes[at[3]] & IN_NAME)
		at += 4;
	while (at < end && classes[*at] & IN_NAME)
		at++;
	ctfq_key_init(word, (const char *)start, at - start);
	parser->at += at - start;
	return true;
}

/* 16 for what is no digit in any base. */
static u32 digit_value(u8 byte)
{
	switch (byte) {
	case '0' ... '9':
		return byte - '0';
	case 'a' ... 'f':
		return byte - 'a' + 10;
	case 'A' ... 'F':
		return byte - 'A' + 10;
	default:
		return 16;
	}
}

/* As in C: decimal, octal after 0, or hexadecimal after 0x. */
static int take_number(struct ctfq_parser *parser, u64 *number)
{
	u32 start = parser->at, base = 10, digits = 0;

	if (peek(parser) == '0') {
		parser->at++;
		base = peek(parser) == 'x' || peek(parser) == 'X' ? 16 : 8;
		parser->at = base == 16 ? start + 2 : start;
	}
	for (*number = 0; classes[peek(parser)] & IN_NAME; digits++) {
		u32 digit = digit_value(parser->text[parser->at++]);

		if (digit >= base)
			return malformed(parser, CTFQ_REASON_WANT_NUMBER, start);
		if (check_mul_overflow(*number, (u64)base, number) ||
		    check_add_overflow(*number, (u64)digit, number))
			*number = ~0ULL;
	}
	return digits ? 0 : malformed(parser, CTFQ_REASON_WANT_NUMBER, start);
}

static __always_inline u64 separators_in(u64 word)
{
	return ctfq_zero_bytes(word ^ ':' * CTFQ_EVERY_BYTE) |
	       ctfq_zero_bytes(word ^ '`' * CTFQ_EVERY_BYTE);
}

/* Returns the length if there is no colon or backtick. */
static __always_inline u32 find_separator(const char *text, u32 length)
{
	u32 at = 0;

	while (at + 8 < length && !separators_in(get_unaligned_le64(text + at)))
		at += 8;
	if (length >= 8 && at + 8 >= length &&
	    !separators_in(get_unaligned_le64(text + length - 8)))
		return length;
	while (at < length && text[at] != ':' && text[at] != '`')
		at++;
	return at;
}

/* A dict may be named after a source file, so its name is any run of non-spaces. */
static struct ctfq_span word_before(const char *text, u32 end)
{
	u32 start;

	while (end && classes[(u8)text[end - 1]] == SPACE)
		end--;
	for (start = end; start && classes[(u8)text[start - 1]] != SPACE;)
		start--;
	return (struct ctfq_span){ start, end - start };
}

/* Returns what follows "dict:" in a glob.  After a wildcard, a colon is part of the pattern. */
const char *ctfq_parse_glob(const char *text, struct ctfq_span *scope)
{
	u32 length = strcspn(text, ":`*?[\\");

	if (!length || (text[length] != ':' && text[length] != '`'))
		return text;
	*scope = (struct ctfq_span){ 0, length };
	return text + length + 1;
}

static u8 keyword_kind(enum ctfq_keyword keyword)
{
	static const u8 kinds[] = {
		CTFQ_KIND_STRUCT, CTFQ_KIND_UNION, CTFQ_KIND_ENUM, CTFQ_KIND_TYPEDEF,
		CTFQ_KIND_CONST, CTFQ_KIND_VOLATILE, CTFQ_KIND_RESTRICT,
	};

	return kinds[keyword - CTFQ_WORD_STRUCT];
}

/* Takes the words after the first of a basic type, as in "long const unsigned". */
static noinline int take_basic_type(struct ctfq_parser *parser, struct ctfq_root *root,
				    struct ctfq_name *name)
{
	struct ctfq_key word;

	for (u32 end = parser->at;; end = parser->at) {
		enum ctfq_keyword keyword;

		next_token(parser);
		keyword = take_word(parser, &word) ? ctfq_keyword(&word) : CTFQ_WORD_NONE;
		if (keyword >= CTFQ_WORD_CONST) {
			root->qualifier = root->qualifier ?: keyword_kind(keyword);
		} else if (ctfq_spelling_add(&name->spelling, keyword)) {
			root->span.length = parser->at - root->span.start;
		} else {
			parser->at = end;
			name->spelling = ctfq_spelling_finish(name->spelling);
			return 0;
		}
	}
}

/* name->space says what is being named; only a type can have keywords or be a handle. */
int ctfq_parse_root(struct ctfq_parser *parser, struct ctfq_root *root, struct ctfq_name *name)
{
	u32 separator = find_separator(parser->text, parser->length);
	struct ctfq_span scope = {};

	if (unlikely(separator < parser->length))
		scope = word_before(parser->text, separator);
	*root = (struct ctfq_root){};
	name->kind = CTFQ_KIND_UNKNOWN;
	name->spelling = 0;

	for (;;) {
		bool takes_keyword = name->space == CTFQ_TYPES && !name->kind;
		u8 first = next_token(parser);
		enum ctfq_keyword keyword;
		int err;

		if (unlikely(scope.length) && parser->at == scope.start) {
			root->scope = scope;
			parser->at = separator + 1;
			continue;
		}
		if (!name->kind)
			root->span.start = parser->at;
		if (unlikely(first == '@') && takes_keyword && !root->scope.length) {
			parser->at++;
			err = take_number(parser, &root->handle);
			root->has_handle = true;
			root->span.length = parser->at - root->span.start;
			return err;
		}
		if (!take_word(parser, &name->key))
			return malformed(parser, CTFQ_REASON_WANT_NAME, parser->at);
		root->span.length = parser->at - root->span.start;

		keyword = takes_keyword ? ctfq_keyword(&name->key) : CTFQ_WORD_NONE;
		if (keyword == CTFQ_WORD_NONE)
			return 0;
		if (keyword < CTFQ_WORD_STRUCT) {
			name->spelling = keyword;
			return take_basic_type(parser, root, name);
		}
		if (keyword < CTFQ_WORD_CONST)
			name->kind = keyword_kind(keyword);
		else
			root->qualifier = root->qualifier ?: keyword_kind(keyword);
	}
}

static noinline int take_index(struct ctfq_parser *parser, enum ctfq_what what,
			       struct ctfq_step *step)
{
	int err = 0;

	parser->at++;
	/* Only the first dimension of a type may be left out. */
	step->unbounded = next_token(parser) == ']' && what == CTFQ_FIND_TYPE &&
			  step->kind != CTFQ_STEP_INDEX;
	step->kind = CTFQ_STEP_INDEX;
	step->number = 0;
	if (!step->unbounded)
		err = take_number(parser, &step->number);
	if (err)
		return err;
	if (next_token(parser) != ']')
		return malformed(parser, CTFQ_REASON_WANT_BRACKET, parser->at);
	parser->at++;
	return 0;
}

static noinline int take_declarator(struct ctfq_parser *parser, struct ctfq_step *step)
{
	/* Nothing but another dimension follows a dimension. */
	bool allowed = step->kind != CTFQ_STEP_INDEX;

	if (peek(parser) == '*' && allowed) {
		parser->at++;
		step->kind = CTFQ_STEP_STAR;
	} else if (take_word(parser, &step->member) && allowed &&
		   ctfq_keyword(&step->member) >= CTFQ_WORD_CONST) {
		step->kind = CTFQ_STEP_QUALIFIER;
		step->number = keyword_kind(ctfq_keyword(&step->member));
	} else {
		return malformed(parser, CTFQ_REASON_UNEXPECTED, step->span.start);
	}
	return 0;
}

static __always_inline int take_member(struct ctfq_parser *parser, struct ctfq_step *step)
{
	u8 first = peek(parser);

	step->kind = CTFQ_STEP_DOT;
	if (first == '-' && parser->at + 1 < parser->length &&
	    parser->text[parser->at + 1] == '>') {
		step->kind = CTFQ_STEP_ARROW;
		parser->at += 2;
	} else if (first == '.') {
		parser->at++;
	} else if (parser->at) {
		/* Only a path that starts from a handle may open with a bare name. */
		take_word(parser, &step->member);
		return malformed(parser, CTFQ_REASON_UNEXPECTED, step->span.start);
	}
	next_token(parser);
	return take_word(parser, &step->member) ? 0 :
	       malformed(parser, CTFQ_REASON_WANT_NAME, parser->at);
}

/* On entry step->kind is that of the step before, or CTFQ_STEP_END. */
int ctfq_parse_step(struct ctfq_parser *parser, enum ctfq_what what, struct ctfq_step *step)
{
	u8 first = next_token(parser);
	int err = 0;

	step->span.start = parser->at;
	if (parser->at == parser->length)
		step->kind = CTFQ_STEP_END;
	else if (what > CTFQ_FIND_PATH)
		err = malformed(parser, CTFQ_REASON_UNEXPECTED, parser->at);
	else if (first == '[')
		err = take_index(parser, what, step);
	else if (what == CTFQ_FIND_PATH)
		err = take_member(parser, step);
	else
		err = take_declarator(parser, step);
	step->span.length = parser->at - step->span.start;
	return err;
}
