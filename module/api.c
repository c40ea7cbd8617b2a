// SPDX-License-Identifier: GPL-2.0-or-later
/* The functions that other modules may call. */
#include <linux/ctfq.h>
#include <linux/export.h>
#include <linux/rcupdate.h>

#include "core/query/find.h"
#include "core/output/print.h"
#include "registry/registry.h"

static int ask(struct ctfq_query_input *question, struct ctfq_answer *answer)
{
	struct ctfq_view view = {};
	int err;

	question->length = strnlen(question->text, CTFQ_MAX_QUERY + 1);
	if (question->length > CTFQ_MAX_QUERY || question->what > CTFQ_FIND_ENUMERATOR) {
		err = question->length > CTFQ_MAX_QUERY ? -ENAMETOOLONG : -EINVAL;
		*answer = (struct ctfq_answer){ .error.code = -err };
		return err;
	}
	rcu_read_lock();
	view.kernel = ctfq_registry_rcu();
	err = ctfq_find(&view, question, answer);
	rcu_read_unlock();
	return err;
}

/**
 * ctfq_lookup() - Find a type, symbol, enumerator, or path without pointers
 * @what: which of them @text is
 * @text: an expression, such as "struct task_struct.se.vruntime" or "fat:msdos_sb_info"
 * @answer: the result; after a failure, its error says what part of @text is at fault
 *
 * Context: Any.
 * Return: 0 or a negative errno.
 */
int ctfq_lookup(enum ctfq_what what, const char *text, struct ctfq_answer *answer)
{
	return ask(&(struct ctfq_query_input){ .text = text, .what = what }, answer);
}
EXPORT_SYMBOL_GPL(ctfq_lookup);

/**
 * ctfq_lookup_path() - Resolve a path, which may go through pointers
 * @from: 0, or the handle of a type to start from; @text then holds only steps
 * @text: a path, such as "file.f_inode->i_ino"
 * @hops: takes the place of each pointer that the path follows
 * @max_hops: the length of @hops
 * @answer: the leaf, and in nr_hops how many pointers there are
 *
 * Context: Any.
 * Return: 0 or a negative errno; -EMSGSIZE if @hops is too short.
 */
int ctfq_lookup_path(u64 from, const char *text, struct ctfq_hop *hops, unsigned int max_hops,
		     struct ctfq_answer *answer)
{
	struct ctfq_sink sink = {
		.kernel = (char *)hops,
		.capacity = min_t(u32, max_hops, CTFQ_MAX_HOPS) * sizeof(*hops),
	};
	struct ctfq_query_input question = {
		.text = text, .what = CTFQ_FIND_PATH, .from = from, .hops = &sink,
	};

	return ask(&question, answer);
}
EXPORT_SYMBOL_GPL(ctfq_lookup_path);

/**
 * ctfq_lookup_handle() - Describe a type
 * @type: its handle
 * @description: the result
 *
 * Context: Any.
 * Return: 0 or a negative errno.
 */
int ctfq_lookup_handle(u64 type, struct ctfq_description *description)
{
	struct ctfq_view view = {};
	int err;

	*description = (struct ctfq_description){ .size = sizeof(*description), .type = type };
	rcu_read_lock();
	view.kernel = ctfq_registry_rcu();
	err = ctfq_describe(&view, description);
	rcu_read_unlock();
	return err;
}
EXPORT_SYMBOL_GPL(ctfq_lookup_handle);

/**
 * ctfq_format_value() - Write a value on one line, by field name
 * @buffer: takes the text, which ends in a NUL whatever happens
 * @size: the size of @buffer, which also bounds the time taken
 * @type: the value's type
 * @address: where the value is; it is read with copy_from_kernel_nofault()
 *
 * Pointers in the value are not followed, and are printed unhashed: show the
 * text only to those who may see kernel addresses.
 *
 * Context: Any.
 * Return: the text's length or a negative errno; -EMSGSIZE if @buffer holds
 * only the start, -EFAULT if @address cannot be read.
 */
ssize_t ctfq_format_value(char *buffer, size_t size, u64 type, const void *address)
{
	struct ctfq_data data = { .kernel = address, .size = U64_MAX };
	struct ctfq_sink sink = { .kernel = buffer, .capacity = size - 1 };
	struct ctfq_view view = {};
	struct ctfq_match match;
	struct ctfq_error error;

	if (!size)
		return -EMSGSIZE;
	rcu_read_lock();
	view.kernel = ctfq_registry_rcu();
	sink.error = ctfq_find_definition(&view, type, &match, &error);
	if (!sink.error)
		ctfq_print_value(&sink, match.dict, match.type, &data, false);
	rcu_read_unlock();
	buffer[min(sink.length, sink.capacity)] = 0;
	return sink.error ?: (ssize_t)sink.length;
}
EXPORT_SYMBOL_GPL(ctfq_format_value);
