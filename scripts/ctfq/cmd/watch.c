// SPDX-License-Identifier: GPL-2.0-or-later
/* ctfq watch: dicts as they come and go. */
#include "ctfq/query/source.h"
#include "watch.h"

static void show_event(const struct ctfq_event *event, u64 previous)
{
	const char *change = event->change == CTFQ_DICT_ADDED ? "added" : "removed";
	const char *name = pool_printf("%.*s", CTFQ_NAME_SIZE, event->name);
	u64 missed = previous ? event->sequence - previous - 1 : 0;

	json_string("event", change);
	json_string("name", name);
	json_number("id", event->dict);
	json_number("sequence", event->sequence);
	json_number("missed", missed);
	if (missed)
		say("missed %llu events\n", missed);
	say("%s %s\n", change, printable(name));
}

enum exit_status do_watch(const struct command *table, const struct arguments *arguments)
{
	struct libctfq_failure *failure = NULL;
	u64 count = ~0ULL, previous = 0;

	if (arguments->count && !parse_number(arguments->text, &count))
		fail(EINVAL, "'%s' is not a number of events", arguments->text);
	ctfq__event_fd(source, &failure);
	setup_succeeded(failure);

	while (!failed() && count--) {
		struct ctfq_event event;

		if (ctfq__next_event(source, &event, &failure)) {
			setup_succeeded(failure);
			break;
		}
		show_event(&event, previous);
		previous = event.sequence;
		reply_end();
		if (fflush(stdout))
			return STATUS_FAILED;
		reply_begin();
	}
	return failed() ? reply_end() : STATUS_ANSWERED;
}
