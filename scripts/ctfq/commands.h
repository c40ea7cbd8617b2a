/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The commands, and what several of them share. */
#ifndef CTFQ_COMMANDS_H
#define CTFQ_COMMANDS_H

#include "ask.h"

#define SPACES " \t\n\v\f\r"

/* What follows a command's name: as words, and as one text. */
struct arguments {
	char **words;
	int count;
	const char *text;
};

/*
 * A command has either @run, which fills the reply that has been begun, or @serve,
 * which ends or cancels it and writes its own.
 */
struct command {
	const char *name;
	const char *usage;
	const char *help;
	int min_words;
	int max_words;
	void (*run)(const struct arguments *arguments);
	enum exit_status (*serve)(const struct arguments *arguments);
	bool reads_input;
};

/* commands.c */
const struct command *command_find(const char *name, const struct arguments *arguments);
void commands_print_help(void);
struct arguments split_words(const char *text);
const char *join_words(char *const *words, int count);
bool parse_number(const char *text, u64 *number);

/* find.c */
bool find_kind(const struct command *command, const struct arguments *arguments,
	       enum ctfq_what *what);
void find_reply(const char *text, const struct ctfq_query *query);
bool find(enum ctfq_what what, const char *text, struct ctfq_answer *answer);
u64 find_type(const char *text);
const char *bare_name(const char *text);
const char *size_text(u32 traits, u64 size);
const char *value_text(u32 traits, u64 value);
const char *place_text(u64 bit_offset, u32 bit_size);
void json_size(u32 traits, u64 size);
void json_handle(const char *key, u64 type);
void do_type(const struct arguments *arguments);
void do_offset(const struct arguments *arguments);
void do_symbol(const struct arguments *arguments);
void do_enum(const struct arguments *arguments);

/* explain.c */
void explain(enum ctfq_what what, const char *text, const struct ctfq_answer *answer);
void show_candidates(enum ctfq_what what, const struct ctfq_result *candidates, const char *indent);

/* suggest.c */
void suggest(const char *part, const struct ctfq_answer *answer);
void suggest_forget(void);

/* inspect.c */
void do_describe(const struct arguments *arguments);
void do_members(const struct arguments *arguments);
void do_at(const struct arguments *arguments);
void do_layout(const struct arguments *arguments);
void do_print(const struct arguments *arguments);

/* list.c */
bool dict_is_chosen(const struct ctfq_dict_record *dict, const char *name);
bool check_dict_name(const char *name);
void do_candidates(const struct arguments *arguments);
void do_names(const struct arguments *arguments);
void do_dicts(const struct arguments *arguments);
void do_labels(const struct arguments *arguments);
void do_types(const struct arguments *arguments);
void do_status(const struct arguments *arguments);

void do_header(const struct arguments *arguments);
void do_probe(const struct arguments *arguments);
enum exit_status do_batch(const struct arguments *arguments);
enum exit_status do_watch(const struct arguments *arguments);

#endif /* CTFQ_COMMANDS_H */
