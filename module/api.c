// SPDX-License-Identifier: GPL-2.0-or-later
/* The functions that other modules may call. */
#include <linux/ctfq.h>
#include <linux/export.h>
#include <linux/rcupdate.h>

#include "core/output/output.h"
#include "core/query/find.h"
#include "registry/registry.h"

/*
 * Callers do not pass the size of these structs, and modules that were built against an earlier
 * header must keep working.  So the structs never grow: a function that has more to return needs a
 * new name, and a struct that starts with its size.
 */
static_assert(sizeof(struct ctfq_answer) == 48);
static_assert(sizeof(struct ctfq_hop) == 16);
static_assert(sizeof(struct ctfq_description) == CTFQ_DESCRIPTION_SIZE_V1);

int ctfq_lookup_flags(enum ctfq_what what, u32 flags, u64 from, const char *text,
		      struct ctfq_hop *hops, unsigned int max_hops, struct ctfq_answer *answer)
{
	struct ctfq_buffer buffer =
		ctfq_kernel_buffer(hops, min_t(u32, max_hops, CTFQ_MAX_HOPS) * sizeof(*hops));
	struct ctfq_question question = {
		text, strnlen(text, CTFQ_MAX_QUERY + 1), 0, what, flags, from, &buffer,
	};
	int err;

	if (what > CTFQ_FIND_ENUMERATOR || flags & ~CTFQ_QUERY_FLAGS ||
	    (what != CTFQ_FIND_PATH && (from || flags & CTFQ_QUERY_VARIABLE))) {
		*answer = (struct ctfq_answer){ .error.code = EINVAL };
		return -EINVAL;
	}
	rcu_read_lock();
	err = ctfq_find(ctfq_rcu_view(), &question, answer);
	rcu_read_unlock();
	return err;
}
EXPORT_SYMBOL_GPL(ctfq_lookup_flags);

int ctfq_lookup(enum ctfq_what what, const char *text, struct ctfq_answer *answer)
{
	return ctfq_lookup_flags(what, 0, 0, text, NULL, 0, answer);
}
EXPORT_SYMBOL_GPL(ctfq_lookup);

int ctfq_lookup_path(u64 from, const char *text, struct ctfq_hop *hops, unsigned int max_hops,
		     struct ctfq_answer *answer)
{
	return ctfq_lookup_flags(CTFQ_FIND_PATH, 0, from, text, hops, max_hops, answer);
}
EXPORT_SYMBOL_GPL(ctfq_lookup_path);

int ctfq_lookup_handle(u64 type, struct ctfq_description *description)
{
	int err;

	*description = (struct ctfq_description){ .size = sizeof(*description), .type = type };
	rcu_read_lock();
	err = ctfq_describe(ctfq_rcu_view(), type, description);
	rcu_read_unlock();
	return err;
}
EXPORT_SYMBOL_GPL(ctfq_lookup_handle);

ssize_t ctfq_format_flags(char *buffer, size_t size, u32 flags, const struct ctfq_answer *leaf,
			  const void *object)
{
	struct ctfq_sink sink = { .buffer = ctfq_kernel_buffer(buffer, size - 1) };
	struct ctfq_text_request request = {
		.kind = CTFQ_TEXT_VALUE,
		.type = leaf->type,
		.data = ctfq_kernel_buffer((void *)object + leaf->bit_offset / 8, SIZE_MAX),
		.bit_offset = leaf->bit_offset % 8,
		.bit_size = leaf->bit_size,
		.guess = flags & CTFQ_QUERY_GUESS,
	};
	struct ctfq_error error;
	int err = -EINVAL;

	if (!size)
		return -EMSGSIZE;
	rcu_read_lock();
	if (!flags || flags == CTFQ_QUERY_GUESS)
		err = ctfq_text(ctfq_rcu_view(), &request, &sink, &error);
	rcu_read_unlock();
	buffer[min(sink.length, sink.buffer.size)] = 0;
	return err ?: (ssize_t)sink.length;
}
EXPORT_SYMBOL_GPL(ctfq_format_flags);

ssize_t ctfq_format_value(char *buffer, size_t size, u64 type, const void *address)
{
	return ctfq_format_flags(buffer, size, 0, &(struct ctfq_answer){ .type = type }, address);
}
EXPORT_SYMBOL_GPL(ctfq_format_value);

ssize_t ctfq_format_member(char *buffer, size_t size, const struct ctfq_answer *member,
			   const void *object)
{
	return ctfq_format_flags(buffer, size, 0, member, object);
}
EXPORT_SYMBOL_GPL(ctfq_format_member);
