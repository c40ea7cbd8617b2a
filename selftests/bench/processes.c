// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Usage: bench-processes
 *
 * In a guest with the tools: what whole commands cost, from their start to their exit.
 * The directory has ctfq as users get it, and the kernel's vmlinux with its DWARF.
 */
#include <err.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "measure.h"

#define DRGN_SCRIPT	"print(prog['init_task'].comm)"
#define DRGN_ANSWER	"\"swapper/0\""

struct cost {
	double instructions;
	double peak_bytes;
};

static struct cost run_once(const char *const arguments[], const char *answer)
{
	FILE *output = tmpfile();
	char text[4096] = "";
	struct rusage usage;
	double start, end;
	int status;
	pid_t child;

	if (!output)
		err(1, "tmpfile");
	start = now();
	child = fork();
	if (!child) {
		dup2(fileno(output), STDOUT_FILENO);
		execvp(arguments[0], (char **)arguments);
		err(127, "%s", arguments[0]);
	}
	if (child < 0 || wait4(child, &status, 0, &usage) < 0)
		err(1, "%s", arguments[0]);
	end = now();

	if (status || pread(fileno(output), text, sizeof(text) - 1, 0) < 0 || !strstr(text, answer))
		errx(1, "%s: status %#x, and no %s in: %s", arguments[0], status, answer, text);
	fclose(output);
	return (struct cost){ end - start, usage.ru_maxrss * 1024.0 };
}

/* The first run waits for the disk, and the clock would count that. */
static struct cost run(const char *const arguments[], const char *answer)
{
	run_once(arguments, answer);
	return run_once(arguments, answer);
}

static void bench_command(void)
{
	static const char *const ctfq[] = { "./ctfq", "offset", "list_head.prev", NULL };
	static const char *const pahole[] = {
		"pahole", "-C", "list_head", "/sys/kernel/btf/vmlinux", NULL
	};

	print_result("command", run(ctfq, "offset 8:").instructions,
		     run(pahole, "/*     8     8 */").instructions, "instructions", "pahole -C");
}

static void bench_drgn(void)
{
	static const char *const with_ctfq[] = { "drgn", "-e", DRGN_SCRIPT, NULL };
	static const char *const with_dwarf[] = {
		"drgn", "-q", "-s", "vmlinux", "-e", DRGN_SCRIPT, NULL
	};
	struct cost ours = run(with_ctfq, DRGN_ANSWER), theirs;

	setenv("DRGN_DISABLE_PLUGINS", "ctfq", true);
	theirs = run(with_dwarf, DRGN_ANSWER);
	print_result("drgn_start", ours.instructions, theirs.instructions, "instructions", "DWARF");
	print_result("drgn_memory", ours.peak_bytes, theirs.peak_bytes, "bytes", "DWARF");
}

int main(void)
{
	count_instructions();
	bench_command();
	bench_drgn();
	return 0;
}
