// SPDX-License-Identifier: GPL-2.0-or-later
/* An inline function's body is the first pair of braces after "inline" that is in no brackets. */
#include "inline_bodies.h"
#include "token.h"

struct body_scanner {
	/* The nesting depth of brackets of every kind. */
	u32 depth;
	/* The declaration at file scope has had the word "inline". */
	bool is_inline;
	bool in_body;
};

static bool is_inline_keyword(const struct token *token)
{
	return token_is(token, "inline") || token_is(token, "__inline") ||
	       token_is(token, "__inline__");
}

/* Takes the next token of the source, and returns whether it is between a body's braces. */
static bool scan(struct body_scanner *scanner, const struct token *token)
{
	bool was_in_body = scanner->in_body;

	if (!scanner->depth && is_inline_keyword(token))
		scanner->is_inline = true;
	if (!scanner->depth && token->kind == '{')
		scanner->in_body = scanner->is_inline;
	if (token->kind == '(' || token->kind == '[' || token->kind == '{')
		scanner->depth++;
	if (token->kind == ')' || token->kind == ']' || token->kind == '}')
		scanner->depth -= !!scanner->depth;
	if (!scanner->depth && (token->kind == ';' || token->kind == '}'))
		*scanner = (struct body_scanner){};
	return was_in_body && scanner->in_body;
}

void blank_inline_bodies(char *text)
{
	struct body_scanner scanner = {};

	for (char *line = text; *line;) {
		char *end = strchrnul(line, '\n');
		const char *at = *line == '#' ? end : line;
		struct token token;

		while ((token = token_next(&at, end)).kind != TOKEN_END)
			if (scan(&scanner, &token))
				memset(line + (token.text - line), ' ', token.length);
		line = end + !!*end;
	}
}
