// SPDX-License-Identifier: GPL-2.0-or-later
/* The events of all CPUs, in order of time. */
#include <dirent.h>
#include <kbuffer.h>
#include <unistd.h>

#include "ring.h"

struct ring_cpu {
	int fd;
	u32 number;
	/* Of the last event that was read. */
	u64 time;
	bool after_gap;
};

static bool add_cpu(struct ring *ring, const char *name)
{
	const char *path = pool_printf("per_cpu/%s/trace_pipe_raw", name);
	int fd = tracefs_instance_file_open(ring->instance->tracefs, path,
					    O_RDONLY | O_NONBLOCK | O_CLOEXEC);

	if (fd < 0)
		return fail_setup(errno, "tracefs: %s: %m", path);
	ring->cpus = must_have(reallocarray(ring->cpus, ring->nr_cpus + 1, sizeof(*ring->cpus)));
	ring->cpus[ring->nr_cpus++] = (struct ring_cpu){ fd, atoi(name + strlen("cpu")) };
	return true;
}

bool ring_open(struct ring *ring, const struct instance *instance)
{
	char *path = must_have(tracefs_instance_get_file(instance->tracefs, "per_cpu"));
	DIR *directory = opendir(path);
	const struct dirent *entry;

	tracefs_put_tracing_file(path);
	if (!directory)
		return fail_setup(errno, "tracefs: per_cpu: %m");
	ring->instance = instance;
	ring->parser = must_have(kbuffer_alloc(KBUFFER_LSIZE_8, KBUFFER_ENDIAN_LITTLE));
	ring->page = must_have(malloc(getpagesize()));
	while (!failed() && (entry = readdir(directory)))
		if (!strncmp(entry->d_name, "cpu", strlen("cpu")))
			add_cpu(ring, entry->d_name);
	closedir(directory);
	return !failed();
}

static void add_event(struct ring *ring, struct ring_cpu *cpu, const void *data, u32 size)
{
	struct raw_event *event = must_have(malloc(sizeof(*event) + size));

	*event = (struct raw_event){ cpu->time, ring->sequence++, cpu->number, size, cpu->after_gap };
	cpu->after_gap = false;
	memcpy(event->data, data, size);
	if (ring->count == ring->room) {
		ring->room = 2 * ring->room + 256;
		ring->events = must_have(reallocarray(ring->events, ring->room, sizeof(event)));
	}
	ring->events[ring->count++] = event;
}

/* Reading may itself cause events, so it stops at a time.  Returns whether it passed a gap. */
static bool drain_cpu(struct ring *ring, struct ring_cpu *cpu, u64 until)
{
	bool gap = false;

	while (cpu->time <= until) {
		ssize_t size = read(cpu->fd, ring->page, getpagesize());
		u64 time;

		if (size < 0 && errno == EINTR)
			continue;
		/* ENODEV is for a CPU that has never been online. */
		if (size < 0 && errno != EAGAIN && errno != ENODEV)
			fail_setup(errno, "the buffer of CPU %u: %m", cpu->number);
		if (size <= 0 || kbuffer_load_subbuffer(ring->parser, ring->page))
			break;
		cpu->after_gap |= !!kbuffer_missed_events(ring->parser);
		gap |= cpu->after_gap;
		for (void *data = kbuffer_read_event(ring->parser, &time); data;
		     data = kbuffer_next_event(ring->parser, &time)) {
			cpu->time = time;
			add_event(ring, cpu, data, kbuffer_event_size(ring->parser));
		}
	}
	return gap;
}

static u64 statistic(const char *stats, const char *key)
{
	const char *line = stats ? strstr(stats, key) : NULL;

	return line ? strtoull(line + strlen(key), NULL, 10) : 0;
}

void ring_count_overrun(struct ring *ring)
{
	ring->overrun = 0;
	for (u32 i = 0; i < ring->nr_cpus; i++) {
		const char *path = pool_printf("per_cpu/cpu%u/stats", ring->cpus[i].number);
		char *stats = tracefs_instance_file_read(ring->instance->tracefs, path, NULL);

		ring->overrun += statistic(stats, "\noverrun: ") +
				 statistic(stats, "\ncommit overrun: ") +
				 statistic(stats, "\ndropped events: ");
		free(stats);
	}
}

static int compare_times(const void *left, const void *right)
{
	const struct raw_event *a = *(struct raw_event *const *)left;
	const struct raw_event *b = *(struct raw_event *const *)right;

	if (a->time != b->time)
		return a->time < b->time ? -1 : 1;
	return a->sequence < b->sequence ? -1 : 1;
}

static void forget_events(struct ring *ring, size_t count)
{
	for (size_t i = 0; i < count; i++)
		free(ring->events[i]);
	ring->count -= count;
	if (count)
		memmove(ring->events, ring->events + count, ring->count * sizeof(*ring->events));
	ring->nr_due = 0;
}

void ring_read(struct ring *ring, u64 time)
{
	bool gap = false;

	for (u32 i = 0; i < ring->nr_cpus; i++)
		gap |= drain_cpu(ring, &ring->cpus[i], time);
	if (gap)
		ring_count_overrun(ring);
	if (ring->count > ring->nr_due)
		qsort(ring->events + ring->nr_due, ring->count - ring->nr_due, sizeof(*ring->events),
		      compare_times);
}

void ring_drain(struct ring *ring, u64 time)
{
	forget_events(ring, ring->nr_due);
	ring_read(ring, time);
	while (ring->nr_due < ring->count && ring->events[ring->nr_due]->time <= time)
		ring->nr_due++;
}

void ring_close(struct ring *ring)
{
	for (u32 i = 0; i < ring->nr_cpus; i++)
		close(ring->cpus[i].fd);
	forget_events(ring, ring->count);
	free(ring->events);
	free(ring->cpus);
	free(ring->page);
	if (ring->parser)
		kbuffer_free(ring->parser);
}

/* Probes are made only for little-endian machines. */
u64 raw_element(const struct raw_event *event, const struct tep_format_field *field, u32 size,
		u32 index)
{
	u64 offset = field->offset + (u64)index * size, number = 0;

	if (size <= sizeof(number) && offset + size <= event->size)
		memcpy(&number, event->data + offset, size);
	return number;
}
