// SPDX-License-Identifier: GPL-2.0-or-later
/* Reading an instance's ring buffers in their raw form: see events/header_page and header_event. */
#include <dirent.h>
#include <err.h>
#include <fcntl.h>
#include <unistd.h>

#include "ring.h"

/* So that one busy CPU cannot keep the events from being shown. */
#define MAX_PAGES	1024
#define LENGTH_MASK	(BIT(30) - 1)
#define MISSED_EVENTS	BIT(31)

/* An entry's first word has its kind or length in 5 bits, and the time since the last in 27. */
#define KIND_BITS	5
#define DELTA_BITS	27
enum { LONG_DATA = 0, PADDING = 29, TIME_EXTEND = 30, TIME_STAMP = 31 };

struct page {
	u64 time;
	u64 length_and_flags;
	u32 words[];
};

struct ring_cpu {
	int fd;
	u32 number;
	u64 lost;
};

static bool add_cpu(struct ring *ring, const char *directory, const char *name)
{
	const char *path = pool_printf("%s/%s/trace_pipe_raw", directory, name);
	int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);

	if (fd < 0)
		return fail_setup(errno, "%s: %m", path);
	ring->cpus = must_have(reallocarray(ring->cpus, ring->nr_cpus + 1, sizeof(*ring->cpus)));
	ring->cpus[ring->nr_cpus++] = (struct ring_cpu){ fd, atoi(name + strlen("cpu")) };
	return true;
}

bool ring_open(struct ring *ring)
{
	const char *path = pool_printf("%s/%s", tracefs_root(), instance_path("per_cpu"));
	DIR *directory = opendir(path);
	const struct dirent *entry;

	if (!directory)
		return fail_setup(errno, "%s: %m", path);
	while (!failed() && (entry = readdir(directory)))
		if (!strncmp(entry->d_name, "cpu", strlen("cpu")))
			add_cpu(ring, path, entry->d_name);
	closedir(directory);
	return !failed();
}

static void add_event(struct ring *ring, u64 time, const void *data, u32 size)
{
	struct raw_event *event = must_have(malloc(sizeof(*event) + size));

	event->time = time;
	event->size = size;
	memcpy(event->data, data, size);
	if (ring->count == ring->room) {
		ring->room = 2 * ring->room + 256;
		ring->events = must_have(reallocarray(ring->events, ring->room, sizeof(event)));
	}
	ring->events[ring->count++] = event;
}

static void take_page(struct ring *ring, const struct page *page, size_t size)
{
	size_t count = min_t(u64, page->length_and_flags & LENGTH_MASK, size - sizeof(*page)) / 4;
	u64 time = page->time;

	for (size_t at = 0; at + 1 < count;) {
		u32 kind = page->words[at] % BIT(KIND_BITS), delta = page->words[at] >> KIND_BITS;
		u64 next = page->words[at + 1];
		/* In words, after the first. */
		size_t length = kind == LONG_DATA || kind == PADDING ? next / 4 : kind;

		if (kind == TIME_EXTEND || kind == TIME_STAMP) {
			time = (kind == TIME_EXTEND ? time : 0) + (next << DELTA_BITS) + delta;
			at += 2;
			continue;
		}
		if ((kind == PADDING && !delta) || !length || at + 1 + length > count)
			return;
		time += delta;
		if (kind == LONG_DATA)
			add_event(ring, time, &page->words[at + 2], (length - 1) * 4);
		else if (kind != PADDING)
			add_event(ring, time, &page->words[at + 1], length * 4);
		at += 1 + length;
	}
}

static void report_lost(struct ring_cpu *cpu)
{
	const char *stats =
		tracefs_read(instance_path(pool_printf("per_cpu/cpu%u/stats", cpu->number)));
	const char *line = stats ? strstr(stats, "\noverrun: ") : NULL;
	u64 lost = line ? strtoull(line + strlen("\noverrun: "), NULL, 10) : 0;

	if (lost <= cpu->lost)
		return;
	warnx("warning: lost %llu events on CPU %u", lost - cpu->lost, cpu->number);
	cpu->lost = lost;
}

static int compare_times(const void *a, const void *b)
{
	u64 first = (*(struct raw_event *const *)a)->time;
	u64 second = (*(struct raw_event *const *)b)->time;

	return (first > second) - (first < second);
}

static void forget_events(struct ring *ring)
{
	while (ring->count)
		free(ring->events[--ring->count]);
}

void ring_drain(struct ring *ring)
{
	struct page *page = must_have(malloc(getpagesize()));

	forget_events(ring);
	for (u32 i = 0; i < ring->nr_cpus; i++) {
		for (int pages = 0; pages < MAX_PAGES; pages++) {
			ssize_t size = read(ring->cpus[i].fd, page, getpagesize());

			/* ENODEV is for a CPU that has never been online. */
			if (size < 0 && errno != EAGAIN && errno != EINTR && errno != ENODEV)
				fail_setup(errno, "the buffer of CPU %u: %m", ring->cpus[i].number);
			if (size < (ssize_t)sizeof(*page))
				break;
			if (page->length_and_flags & MISSED_EVENTS)
				report_lost(&ring->cpus[i]);
			take_page(ring, page, size);
		}
	}
	free(page);
	if (ring->count)
		qsort(ring->events, ring->count, sizeof(*ring->events), compare_times);
}

void ring_close(struct ring *ring)
{
	for (u32 i = 0; i < ring->nr_cpus; i++) {
		report_lost(&ring->cpus[i]);
		close(ring->cpus[i].fd);
	}
	forget_events(ring);
	free(ring->events);
	free(ring->cpus);
}
