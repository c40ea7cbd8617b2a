// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Usage: trace-event FILE FUNCTION EXPR
 *
 * Shows an event as ctfq trace would, with no kernel.  Its one field has 4 bytes, and holds 7.
 */
#include <err.h>

#include "ctfq/trace/event.h"

int main(int argc, char **argv)
{
	const struct field comm = { "comm", .fetch = "$comm:string", .root = ROOT_CURRENT };
	/* The event's type and flags, the pid, the field, and a task's name that was not read. */
	const u32 words[] = { 0, 1, htole32(7), 0 };
	struct raw_event *event = pool_alloc(sizeof(*event) + sizeof(words));
	struct probe *probe = pool_alloc(sizeof(*probe));
	struct event_format *format = NULL;

	if (argc != 4)
		errx(2, "usage: trace-event FILE FUNCTION EXPR");
	event->size = sizeof(words);
	memcpy(event->data, words, sizeof(words));
	reply_begin();
	if (source_open(argv[1], &source_options) && probe_compile(probe, argv + 2, 2) &&
	    probe_add_field(probe, comm))
		format = event_format_new(probe,
					  pool_printf(" %s; offset:8; size:4; comm; offset:12; size:4;",
						      probe->fields[0].name));
	if (format)
		event_show(format, event);
	event_format_free(format);
	ctfq__close(source);
	return reply_end();
}
