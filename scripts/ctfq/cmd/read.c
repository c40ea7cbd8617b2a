// SPDX-License-Identifier: GPL-2.0-or-later
/* The commands that show values: print from standard input, and read from the running kernel. */
#include <unistd.h>

#include "ctfq/base/options.h"
#include "ctfq/live/kcore.h"
#include "ctfq/live/variable.h"
#include "ctfq/query/find.h"
#include "ctfq/query/value.h"
#include "read.h"

/* No more than one value is read, so the input may be endless or hold several. */
void do_print(const struct arguments *arguments)
{
	const struct libctfq_answer *leaf = find_leaf(arguments->text);
	size_t wanted = leaf ? value_size(leaf) : 0, size = 0;
	u8 *data = pool_alloc(wanted);
	ssize_t got = 0;

	if (!leaf)
		return;
	while (size < wanted && (got = read(STDIN_FILENO, data + size, wanted - size)) > 0)
		size += got;
	if (got < 0)
		fail_setup(errno, "standard input: %m");
	else if (size < wanted)
		fail(ERANGE, "read %zu bytes, too few for %s (%s)", size, c_type(leaf->type),
		     size_text(leaf->traits, leaf->bit_size ? wanted : leaf->size));
	else
		show_value(leaf, data);
}

static const struct libctfq_answer *find_from_variable(const char *text)
{
	const char *keyword = strncmp(text, "variable ", strlen("variable ")) ? "variable " : "";
	struct libctfq_failure *failure;
	struct libctfq_answer *answer;

	if (!ctfq__find(source, CTFQ_FIND_PATH, pool_printf("%s%s", keyword, text), &answer,
			&failure))
		return pool_keep(answer);
	if (failure->reason == CTFQ_REASON_NO_VARIABLES)
		fail(ENOENT,
		     "'%.*s': no such variable: a kernel's BTF has only the per-CPU ones, and its CTF all (see ctfq-link(1))",
		     failure->length, failure->text + failure->position);
	explain(failure);
	return NULL;
}

static bool read_cpu_offset(const struct kcore *kcore, const struct variable *variable, u64 *offset)
{
	u32 nr_cpus = sysconf(_SC_NPROCESSORS_CONF);

	if (variable->nr_cpu_ids)
		kcore_read(kcore, variable->nr_cpu_ids, &nr_cpus, sizeof(nr_cpus));
	if (command_options.cpu >= nr_cpus)
		return fail(ERANGE, "there is no CPU %llu: the kernel has %u", command_options.cpu,
			    nr_cpus);
	/* A kernel for one CPU has no offsets. */
	*offset = 0;
	if (variable->per_cpu_offsets &&
	    !kcore_read(kcore, variable->per_cpu_offsets + command_options.cpu * sizeof(*offset),
			offset, sizeof(*offset)))
		return fail(EFAULT, "cannot read the offset of CPU %llu", command_options.cpu);
	return true;
}

/* The hop whose pointer is per-CPU: the one that is tagged so, or with --cpu the last; or -1. */
static int per_cpu_hop(const struct libctfq_answer *path, const struct variable *variable)
{
	for (u32 i = 0; i < path->nr_hops; i++)
		if (describe(path->hops[i].type).traits & CTFQ_PERCPU)
			return i;
	return option_given(OPTION_CPU) && !variable->per_cpu ? (int)path->nr_hops - 1 : -1;
}

/* Sets @address to that of the object in which the leaf lies. */
static bool follow(const struct kcore *kcore, const struct libctfq_answer *path,
		   const struct variable *variable, u64 *address)
{
	int per_cpu = per_cpu_hop(path, variable);
	bool needs_cpu = variable->per_cpu || per_cpu >= 0;
	u64 offset = 0;

	if (needs_cpu && !option_given(OPTION_CPU))
		return fail(EINVAL, "%s %s per-CPU: choose a CPU with --cpu", path->name,
			    variable->per_cpu ? "is" : "leads through a pointer that is");
	if (!needs_cpu && option_given(OPTION_CPU))
		return fail(EINVAL,
			    "--cpu is of no use: %s is not per-CPU, and no pointer is followed",
			    path->name);
	if (needs_cpu && !read_cpu_offset(kcore, variable, &offset))
		return false;

	*address = variable->address + (variable->per_cpu ? offset : 0);
	for (int i = 0; i < path->nr_hops; i++) {
		u64 at = *address + path->hops[i].bit_offset / 8;
		u8 byte;

		if (!kcore_read(kcore, at, address, sizeof(*address)))
			return fail(EFAULT, "no memory can be read at %#llx", at);
		if (!*address)
			return fail(EFAULT, "pointer %d of the path (%s) is NULL", i + 1,
				    c_type(path->hops[i].type));
		if (i == per_cpu)
			*address += offset;
		if (!kcore_read(kcore, *address, &byte, 1))
			return fail(EFAULT,
				    "pointer %d of the path (%s) is %#llx, which is not the kernel's memory: it may be the user's, per-CPU or an error",
				    i + 1, c_type(path->hops[i].type), *address);
	}
	return true;
}

static void read_leaf(const struct kcore *kcore, const struct libctfq_answer *path)
{
	const struct libctfq_dict *dict = dict_by_id(path->dict);
	u8 *data = pool_alloc(value_size(path));
	struct variable variable;
	u64 address = 0;

	if (!dict || !variable_locate(path->name, kallsyms_module_of(dict), &variable))
		return;
	if (variable.hidden) {
		fail_setup(EPERM,
			   "/proc/kallsyms: no permission to see addresses: it needs CAP_SYSLOG, and kernel.kptr_restrict below 2");
		return;
	}
	if (!follow(kcore, path, &variable, &address))
		return;
	address += path->bit_offset / 8;
	if (!kcore_read(kcore, address, data, value_size(path))) {
		fail(EFAULT, "no memory can be read at %#llx", address);
		return;
	}
	json_literal("address", "\"%#llx\"", address);
	reply_doubt(path->traits & ~CTFQ_DOUBT_PERCPU);
	show_value(path, data);
}

void do_read(const struct arguments *arguments)
{
	const struct libctfq_answer *path;
	struct kcore kcore;

	if (!source_is_kernel()) {
		fail(EINVAL,
		     "read takes no file: nothing proves that its types are the running kernel's");
		return;
	}
	path = find_from_variable(arguments->text);
	if (!path || !kcore_open(&kcore))
		return;
	read_leaf(&kcore, path);
	close(kcore.fd);
}
