// SPDX-License-Identifier: GPL-2.0-or-later
/* ctfq trace: running a probe, and printing its events. */
#include <err.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "ctfq/base/options.h"
#include "ctfq/trace/event.h"
#include "trace.h"

#define PAUSE_MS 50

struct trace {
	struct event_format *format;
	struct ring ring;
	/* The event's name, and the file that turns it on. */
	char event[64];
	char enable[256];
	u64 events_left;
	pid_t child;
};

static sig_atomic_t stopping;

static void stop(int signal)
{
	WRITE_ONCE(stopping, 1);
}

/* Without SA_RESTART, so that a write to a full pipe ends too. */
static void catch_signals(void)
{
	static const int signals[] = { SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE };
	const struct sigaction action = { .sa_handler = stop };

	for (size_t i = 0; i < ARRAY_SIZE(signals); i++)
		sigaction(signals[i], &action, NULL);
}

/* ctfq's own calls are left out: printing an event of vfs_write would cause another. */
static bool set_filter(const char *directory)
{
	const char *path = pool_printf("%s/filter", directory), *filter = command_options.filter;
	const char *own = pool_printf("common_pid != %d", getpid()), *cause;

	if (tracefs_append(path, filter ? pool_printf("(%s) && %s", filter, own) : own))
		return true;
	cause = strstr(tracefs_read(path) ?: "", "parse_error: ") ?: "";
	return fail(EINVAL, "the kernel refuses the filter '%s': %.*s", filter ?: own,
		    (int)strcspn(cause, "\n"), cause);
}

static bool set(const char *path, const char *value)
{
	return tracefs_append(path, value) || fail_setup(errno, "tracefs: %s: %m", path);
}

static bool start(struct trace *trace, const struct probe *probe)
{
	const char *group = instance_create(), *directory, *format;

	if (!group || !instance_add_event(probe_line(probe, group)))
		return false;
	directory = instance_path(pool_printf("events/%s/%s", group, probe_event(probe)));
	format = tracefs_read(pool_printf("%s/format", directory));
	if (!format)
		return fail_setup(errno, "tracefs: %s/format: %m", directory);
	snprintf(trace->event, sizeof(trace->event), "%s", probe_event(probe));
	snprintf(trace->enable, sizeof(trace->enable), "%s/enable", directory);
	trace->format = event_format_new(probe, format);
	return trace->format && set_filter(directory) &&
	       set(instance_path("trace_clock"), "mono") && ring_open(&trace->ring) &&
	       set(trace->enable, "1");
}

static void start_command(struct trace *trace, char *const *words, int count)
{
	char **argv = memcpy(pool_alloc((count + 1) * sizeof(*argv)), words, count * sizeof(*argv));
	int error = posix_spawnp(&trace->child, argv[0], NULL, NULL, argv, environ);

	if (!error)
		return;
	trace->child = 0;
	fail_setup(error, "%s: %s", argv[0], strerror(error));
}

/* Returns whether there were any. */
static bool show_events(struct trace *trace)
{
	ring_drain(&trace->ring);
	for (size_t i = 0; i < trace->ring.count && trace->events_left && !failed(); i++) {
		event_show(trace->format, trace->ring.events[i]);
		reply_end();
		reply_begin();
		trace->events_left--;
		if (ferror(stdout))
			trace->events_left = 0;
	}
	if (fflush(stdout))
		trace->events_left = 0;
	return trace->ring.count;
}

static void stream(struct trace *trace)
{
	while (trace->events_left && !READ_ONCE(stopping) && !failed()) {
		if (trace->child && waitpid(trace->child, NULL, WNOHANG)) {
			trace->child = 0;
			break;
		}
		if (!show_events(trace))
			poll(NULL, 0, PAUSE_MS);
	}
	tracefs_append(trace->enable, "0");
	while (trace->events_left && !failed() && show_events(trace))
		;
}

/* The kernel skips a probe that is hit inside another, or has too many returns pending. */
static void report_missed(const struct trace *trace)
{
	const char *profile = tracefs_read("kprobe_profile") ?: "";
	const char *key = pool_printf("  %s ", trace->event), *line = strstr(profile, key);
	u64 hits, missed;

	/* The list has no groups, so an event of the same name could be somebody else's. */
	if (line && !strstr(line + 1, key) &&
	    sscanf(line + strlen(key), "%llu %llu", &hits, &missed) == 2 && missed)
		warnx("warning: the kernel missed %llu calls", missed);
}

enum exit_status do_trace(const struct command *table, const struct arguments *arguments)
{
	struct trace trace = {
		.events_left = option_given(OPTION_COUNT) ? command_options.count : ~0ULL,
	};
	int nr_words = arguments->count - command_options.nr_words_after_dashes;
	const struct field comm = { "ctfq_comm", .fetch = "$comm:string", .root = ROOT_CURRENT };
	struct probe *probe = pool_alloc(sizeof(*probe));

	if (!source_is_kernel())
		fail(EINVAL,
		     "trace takes no file: nothing proves that its types are the running kernel's");
	if (nr_words < 1)
		fail(EINVAL, "usage: trace FUNCTION [EXPR...] [-- COMMAND...]");
	if (failed() || !probe_compile(probe, arguments->words, nr_words) ||
	    !probe_add_field(probe, comm))
		return reply_end();

	catch_signals();
	if (start(&trace, probe)) {
		if (nr_words < arguments->count)
			start_command(&trace, arguments->words + nr_words,
				      arguments->count - nr_words);
		stream(&trace);
		report_missed(&trace);
	}
	ring_close(&trace.ring);
	instance_remove();
	event_format_free(trace.format);
	if (trace.child && !kill(trace.child, SIGTERM))
		waitpid(trace.child, NULL, 0);
	return failed() ? reply_end() : STATUS_ANSWERED;
}
