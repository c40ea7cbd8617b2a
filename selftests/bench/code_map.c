// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Usage: bench-code-map DEBUG-FOLDER WORK-FOLDER CTFQ-LINK CTFQ
 *
 * Makes the code map (ctfq's file of source lines, inlined calls and parameter locations) from a
 * kernel's debug package.  Measures the cost of making and querying it, and at how many starts of a
 * function or inlined copy ("sites") it locates every parameter.
 */
#include <err.h>
#include <sys/stat.h>

#include <ctfq/code_map.h>

#include "command.h"
#include "measure.h"

/* ctfq and eu-addr2line both print this function's name, as the outermost frame. */
#define FUNCTION	"vfs_read"
#define PLACE		FUNCTION "+0x9c"
/* An inlined function without a symbol.  ctfq and perf both print its parameter in each probe. */
#define INLINED		"new_sync_read"
#define PARAMETER	"filp"

static const char *path_in(const char *folder, const char *name)
{
	char *path;

	if (asprintf(&path, "%s/%s", folder, name) < 0)
		err(1, "asprintf");
	return path;
}

static double size_of(const char *path)
{
	struct stat status;

	if (stat(path, &status))
		err(1, "%s", path);
	return status.st_size;
}

static void measure_making(const char *link, const char *debug, const char *archive,
			   const char *map)
{
	const char *vmlinux = path_in(debug, "vmlinux");
	const char *const without[] = { link,	 "-o",	      archive, "--kernel",
					vmlinux, "--modules", debug,   NULL };
	const char *const with[] = {
		link, "-o", archive, "--kernel", vmlinux, "--modules", debug, "--map", map, NULL
	};
	struct cost plain = run_command(without, ".ctf"), mapped = run_command(with, ".map");

	print_result("map_size", size_of(map), size_of(archive), "bytes", "the archive");
	print_result("map_time", mapped.time - plain.time, plain.time, "ns", "the archive");
	print_result("map_memory", mapped.peak_bytes, plain.peak_bytes, "bytes", "the archive");
}

static size_t run_where(void *arguments)
{
	run_command(arguments, FUNCTION);
	return 0;
}

static void measure_where(const char *ctfq, const char *vmlinux, const char *map)
{
	const char *const ours[] = { ctfq, "--map", map, "where", PLACE, NULL };
	const char *const theirs[] = {
		"/usr/bin/eu-addr2line", "-i", "-f", "-e", vmlinux, PLACE, NULL
	};
	struct contestant contestants[] = {
		{ "ctfq", run_where, (void *)ours, 1 },
		{ "eu-addr2line", run_where, (void *)theirs, 1 },
	};

	compare("where", contestants, ARRAY_SIZE(contestants));
	print_result("where_memory", run_command(ours, FUNCTION).peak_bytes,
		     run_command(theirs, FUNCTION).peak_bytes, "bytes", "eu-addr2line");
}

static size_t run_probe(void *arguments)
{
	run_command(arguments, " " PARAMETER "=%");
	return 0;
}

static void measure_probe(const char *ctfq, const char *vmlinux, const char *archive,
			  const char *map)
{
	const char *const ours[] = {
		ctfq, "--file", archive, "--map", map, "probe", INLINED, PARAMETER, NULL
	};
	const char *const theirs[] = {
		"perf", "probe", "-k", vmlinux, "-D", INLINED " " PARAMETER, NULL
	};
	struct contestant contestants[] = {
		{ "ctfq", run_probe, (void *)ours, 1 },
		{ "perf probe", run_probe, (void *)theirs, 1 },
	};

	compare("probe", contestants, ARRAY_SIZE(contestants));
}

static void count_sites(const char *path)
{
	struct libctfq_failure *failure;
	struct libctfq_site **sites;
	struct ctfq_map *map = ctfq__map_open(path, NULL, &failure);
	size_t nr_sites = 0, nr_complete = 0;

	if (!map)
		errx(1, "%s", failure->message);
	/* Use three globs, since listing all the sites at once takes much memory. */
	for (const char *const *glob = (const char *[]){ "_*", "[a-h]*", "[!_a-h]*", NULL }; *glob;
	     glob++) {
		if (ctfq__sites(map, *glob, &sites, &failure) < 0)
			errx(1, "%s", failure->message);
		libctfq_for_each(sites, site) {
			nr_sites++;
			nr_complete += site->complete;
		}
		ctfq__free(sites);
	}
	ctfq__map_close(map);
	print_result("map_complete", nr_complete, nr_sites, "sites", "all sites");
}

int main(int argc, char **argv)
{
	const char *vmlinux, *archive, *map;

	if (argc != 5)
		errx(2, "usage: bench-code-map DEBUG-FOLDER WORK-FOLDER CTFQ-LINK CTFQ");
	vmlinux = path_in(argv[1], "vmlinux");
	archive = path_in(argv[2], "code.ctf");
	map = path_in(argv[2], "code.map");
	count_children();
	measure_making(argv[3], argv[1], archive, map);
	measure_where(argv[4], vmlinux, map);
	measure_probe(argv[4], vmlinux, archive, map);
	count_sites(map);
	return 0;
}
