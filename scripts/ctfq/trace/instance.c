// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * A run's own tracefs instance and event, which nobody else's tracing sees.
 *
 * A run keeps a file of its instance open, and the kernel removes no instance that
 * is in use.  So one that can be removed was left by a run that was killed.
 */
#include <dirent.h>
#include <err.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "instance.h"

#define PREFIX		"ctfq_trace_"
#define MAX_TRIES	100

static char name[sizeof(PREFIX "4294967295")];
static int held = -1;

static const char *directory_of(const char *instance)
{
	return pool_printf("%s/instances/%s", tracefs_root(), instance);
}

static bool is_ours(const char *word)
{
	const char *number = word + strlen(PREFIX);

	return !strncmp(word, PREFIX, strlen(PREFIX)) && *number &&
	       !number[strspn(number, "0123456789")];
}

static void remove_unused_instances(void)
{
	DIR *instances = opendir(directory_of(""));
	const struct dirent *entry;

	while (instances && (entry = readdir(instances)))
		if (is_ours(entry->d_name) && rmdir(directory_of(entry->d_name)) &&
		    errno != EBUSY && errno != ENOENT && errno != ENODEV)
			warn("warning: cannot remove %s", directory_of(entry->d_name));
	if (instances)
		closedir(instances);
}

/* A line starts with "p:GROUP/EVENT " or "r10:GROUP/EVENT ". */
static void remove_orphaned_events(void)
{
	char *rest = tracefs_read("kprobe_events"), *line;

	while (rest && (line = strtok_r(rest, "\n", &rest))) {
		const char *event = strchrnul(line, ':');
		const char *group = *event ? pool_string(event + 1, strcspn(event + 1, "/")) : "";

		if (!is_ours(group) || !access(directory_of(group), F_OK))
			continue;
		if (!tracefs_append("kprobe_events",
				    pool_printf("-%.*s\n", (int)strcspn(event, " "), event)) &&
		    errno != ENOENT)
			warn("warning: cannot remove the event of %s", group);
	}
}

static void sweep(void)
{
	remove_unused_instances();
	remove_orphaned_events();
}

void instance_remove(void)
{
	if (held < 0)
		return;
	close(held);
	held = -1;
	sweep();
}

/* A process of another PID namespace may have the number, or another run sweep it away at once. */
static bool make_and_hold(void)
{
	for (u32 number = getpid(), tries = 0; tries < MAX_TRIES; number++, tries++) {
		snprintf(name, sizeof(name), PREFIX "%u", number);
		if (!mkdir(directory_of(name), 0700))
			held = open(pool_printf("%s/tracing_on", directory_of(name)),
				    O_RDONLY | O_CLOEXEC);
		if (held >= 0)
			return true;
		if (errno != EEXIST && errno != ENOENT && errno != ENODEV)
			break;
	}
	return fail_setup(errno, "%s: %m", directory_of(name));
}

static bool check_tracefs(void)
{
	if (!tracefs_root() && errno == EACCES)
		return fail_setup(EACCES, "tracefs: no permission: tracing needs root");
	if (!tracefs_root())
		return fail_setup(ENOENT,
				  "tracefs is not there: run 'mount -t tracefs none /sys/kernel/tracing'");
	if (!tracefs_read("kprobe_events"))
		return fail_setup(errno,
				  "kprobe_events: %m: it needs root, CONFIG_KPROBE_EVENTS, and no lockdown");
	return true;
}

const char *instance_create(void)
{
	if (!check_tracefs())
		return NULL;
	sweep();
	atexit(instance_remove);
	return make_and_hold() ? name : NULL;
}

bool instance_add_event(const char *line)
{
	const char *log, *cause = NULL;
	int error;

	if (tracefs_append("kprobe_events", pool_printf("%s\n", line)))
		return true;
	error = errno;
	/* An entry has the cause, and on its next line the command. */
	log = tracefs_read("error_log") ?: "";
	for (const char *at = log; (at = strstr(at, "error: ")); at++) {
		const char *command = strchrnul(at, '\n');

		if (*command && strstr(pool_string(command, strcspn(command + 1, "\n") + 1), name))
			cause = pool_string(at, command - at);
	}
	return fail_setup(error, "the kernel refuses the probe '%s': %s", line,
			  cause ?: strerror(error));
}

const char *instance_path(const char *file)
{
	return pool_printf("instances/%s/%s", name, file);
}
