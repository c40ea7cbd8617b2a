// SPDX-License-Identifier: GPL-2.0-or-later
/* One run of a probe: each call that the kernel sees is shown, filtered out or counted as lost. */
#include <err.h>
#include <sys/utsname.h>

#include "event.h"
#include "session.h"

/* In common_flags. */
#define IN_HARDIRQ	0x08
#define IN_SOFTIRQ	0x10
#define IN_NMI		0x40

static u64 pid_of(const struct session *session, const struct raw_event *event)
{
	return raw_number(event, session->kprobes.whole.columns.pid.format);
}

/* No system call tells a process in a PID namespace its number outside, but an event does. */
static bool learn_own_pid(struct session *session)
{
	if (!instance_write(&session->instance, "trace_marker", "ctfq"))
		return false;
	ring_drain(&session->ring, instance_now(&session->instance));
	if (!session->ring.nr_due)
		return fail_setup(EPROTO, "tracefs records nothing in a new instance");
	session->own_pid = pid_of(session, session->ring.events[0]);
	return true;
}

bool session_start(struct session *session, const sig_atomic_t *stopping)
{
	lines_open(&session->lines, stopping);
	if (!instance_create(&session->instance) ||
	    !kprobes_add(&session->kprobes, &session->instance, &session->probe, session->modules) ||
	    !kprobes_filter(&session->kprobes, session->filter_text) ||
	    !ring_open(&session->ring, &session->instance) || !learn_own_pid(session) ||
	    !unload_watch(&session->unload, &session->instance, &session->probe.target,
			  session->modules))
		return false;
	session->doubts = reply_take_doubts();
	pool_pin();
	session->enabled = kprobes_enable(&session->kprobes);
	return session->enabled;
}

/*
 * Showing an event of vfs_write would cause another.  An interrupt's calls are not ctfq's,
 * whichever task it has interrupted; but a breakpoint's handler counts as an NMI in any task.
 */
static bool is_own(const struct session *session, const struct raw_event *event)
{
	u64 flags;

	if (pid_of(session, event) != session->own_pid)
		return false;
	flags = raw_number(event, session->kprobes.whole.record.common_flags);
	return !(flags & IN_SOFTIRQ) && (!(flags & IN_HARDIRQ) || flags & IN_NMI);
}

static void show(struct session *session, const struct kprobe *kprobe,
		 const struct raw_event *event)
{
	if (unload_spoils(&session->unload, event)) {
		session->nr_spoilt++;
		session->stale = true;
		return;
	}
	if (kprobe->filter && !filter_matches(kprobe->filter, &kprobe->columns, event))
		return;
	reply_send_to(session->lines.stream);
	event_show(&kprobe->columns, session->probe.target.function, event);
	json_doubt(session->doubts);
	reply_end();
	reply_begin();
	session->events_left--;
}

/* Returns whether other tasks caused any events. */
static bool show_until(struct session *session, u64 time)
{
	struct ring *ring = &session->ring;
	bool busy = false;

	ring_drain(ring, time);
	session->stale |= !unload_check(&session->unload, ring);
	for (size_t i = 0; i < ring->nr_due; i++) {
		const struct raw_event *event = ring->events[i];
		const struct kprobe *kprobe = kprobes_claim(&session->kprobes, event);

		if (!kprobe)
			continue;
		session->nr_read++;
		if (is_own(session, event))
			continue;
		busy = true;
		if (session->events_left && !failed())
			show(session, kprobe, event);
		pool_drain();
	}
	lines_flush(&session->lines);
	pool_drain();
	return busy;
}

static void report_lost(u64 count, const char *cause)
{
	if (count)
		warnx("warning: lost %llu events: %s", count, cause);
}

/* Shows the events up to the moment at which the kernel's hits are counted. */
static void count_and_show(struct session *session, bool last)
{
	if (!kprobes_count(&session->kprobes, &session->counts))
		return;
	/* After the count, since turning a probe off takes calls that it may see. */
	if (last)
		instance_write(&session->instance, "tracing_on", "0");
	show_until(session, session->counts.time);
	ring_count_overrun(&session->ring);
}

/*
 * The hits include those that a filter in the kernel has dropped, so they serve only without.
 * The overrun is in records, so it serves only where a call has one.
 * @under_way is how many hits may have been counted whose records are still to come.
 */
static void report_missing(struct session *session, u64 under_way)
{
	const struct kprobes *kprobes = &session->kprobes;
	u64 missing = kprobes->brief.event ? 0 : session->ring.overrun;

	if (!kprobes->kernel_filters && session->counts.hits > session->nr_read + under_way + missing)
		missing = session->counts.hits - session->nr_read - under_way;
	if (missing > session->nr_missing) {
		report_lost(missing - session->nr_missing,
			    session->ring.overrun ? "they came faster than they could be shown" :
						    "the kernel did not record them");
		session->nr_missing = missing;
	}
	session->overrun = session->ring.overrun;
}

bool session_poll(struct session *session)
{
	bool busy = show_until(session, instance_now(&session->instance));

	if (session->ring.overrun > session->overrun) {
		count_and_show(session, false);
		report_missing(session, session->ring.nr_cpus);
	}
	return busy;
}

bool session_is_over(const struct session *session)
{
	return !session->events_left || session->lines.error || session->stale || failed();
}

static void report_skipped(u64 count)
{
	struct utsname system;

	if (count && !uname(&system) && strverscmp(system.release, "5.14") < 0)
		warnx("warning: up to %llu events may be lost: before Linux 5.14, a probe's page faults count as calls that it skipped",
		      count);
	else
		report_lost(count,
			    "the kernel skipped them, inside another probe or among too many calls at once");
}

static void report_losses(struct session *session)
{
	int error = session->lines.error;

	report_missing(session, 0);
	report_skipped(session->counts.missed);
	report_lost(session->nr_spoilt, "their module's types are gone");
	report_lost(session->lines.lost, error == EAGAIN ? "nothing read them after the signal" :
							   "they could not be written");
}

enum exit_status session_end(struct session *session)
{
	int error;

	if (session->enabled)
		count_and_show(session, true);
	ring_close(&session->ring);
	instance_remove(&session->instance);
	kprobes_free(&session->kprobes);
	report_losses(session);
	error = session->lines.error;
	lines_close(&session->lines);
	if (error && error != EAGAIN) {
		warnx("standard output: %s", strerror(error));
		return STATUS_FAILED;
	}
	if (session->enabled)
		kprobes_check_armed();
	if (session->stale)
		fail(ESTALE, "the module %s was unloaded, so the probe's offsets no longer hold: start again",
		     session->unload.module);
	return failed() ? reply_end() : STATUS_ANSWERED;
}
