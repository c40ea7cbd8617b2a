// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * What the first release's module would make of an ioctl, on top of today's.  It
 * takes a longer argument only if the rest is zero, writes only its own size,
 * refuses every flag, has no size in a record, and takes a colon for part of a glob.
 */
#include "old_module.h"

/* Numbers, so that they stay when the header changes. */
#define OLD_RECORD_SIZE	32
#define LARGEST		272

static u32 old_size(unsigned int command)
{
	switch (command) {
	case CTFQ_IOC_INFO:
		return 16;
	case CTFQ_IOC_FIND:
		return 96;
	case CTFQ_IOC_BATCH:
		return 32;
	case CTFQ_IOC_DESCRIBE:
		return 56;
	case CTFQ_IOC_LOAD:
		return LARGEST;
	default:
		return 72;
	}
}

static void shorten_records(const struct ctfq_report *report)
{
	char *at = u64_to_user_ptr(report->buffer), *end = at + report->length;

	while (at < end) {
		struct ctfq_record *record = (struct ctfq_record *)at;
		const char *name = at + record->name_offset;

		memmove(at + OLD_RECORD_SIZE, name, strlen(name) + 1);
		record->name_offset = OLD_RECORD_SIZE;
		at += record->length;
	}
}

static bool gives_records(unsigned int command)
{
	return command >= CTFQ_IOC_TYPES && command <= CTFQ_IOC_NAME;
}

static bool is_scoped_glob(unsigned int command, const struct ctfq_report *report)
{
	return command == CTFQ_IOC_NAMES &&
	       memchr(u64_to_user_ptr(report->text), ':', report->text_len);
}

int old_module_ioctl(int (*today)(int fd, unsigned int command, void *argument), int fd,
		     unsigned int command, void *argument)
{
	union {
		struct ctfq_report report;
		char bytes[LARGEST];
	} copy = {};
	/* Every argument starts with its size and flags, as a report does. */
	const u32 *given = argument;
	u32 size = old_size(command);
	int err = 0;

	if (command > CTFQ_IOC_FORMAT)
		return -ENOTTY;
	if (given[0] < size || given[1])
		return -EINVAL;
	if (memchr_inv(argument + size, 0, given[0] - size))
		return -E2BIG;

	memcpy(&copy, argument, size);
	copy.report.size = size;
	if (is_scoped_glob(command, &copy.report)) {
		copy.report.length = 0;
		copy.report.count = 0;
	} else {
		err = today(fd, command, &copy);
	}
	if (!err && gives_records(command))
		shorten_records(&copy.report);
	copy.report.size = given[0];
	memcpy(argument, &copy, size);
	return err;
}
