// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Opening a code map, and finding the one that is installed for a kernel.  The code map is a file
 * that says where a kernel's functions, lines and variables are.
 */
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <unistd.h>

#include "lib/base/sized.h"
#include "lib/file/running_build.h"
#include "open.h"
#include "running.h"

/* Where ctfq setup puts a map, by build ID; and where ctfq-kbuild does, by release. */
#define SETUP_PATH	"%s/lib/firmware/ctfq/vmlinux-%s.map"
#define KBUILD_PATH	"%s/lib/modules/%s/ctfq.map"
#define HOW_TO_MAKE_ONE	"install the kernel's debug package and run ctfq setup"

static const char *keep(struct ctfq_map *map, const char *text)
{
	char *copy = strdup(text);

	if (!copy)
		map_fail(map, -ENOMEM, "out of memory");
	return copy;
}

static void read_kernel(struct ctfq_map *map)
{
	struct cursor record = map_record(map, MAP_KERNEL, 0);
	struct libctfq_map_info *info = &map->info;
	char running[BUILD_ID_TEXT_SIZE];

	map->kernel_object = take_u32(&record);
	info->machine = take_u32(&record);
	map->kernel_flags = take_u32(&record);
	info->release = keep(map, take_string(&record));
	info->version = keep(map, take_string(&record));
	map->nr_objects = take_u32(&record);
	map->nr_functions = take_u32(&record);
	map->nr_buckets = take_u32(&record);
	if (map->kernel_object >= map->nr_objects || !map->nr_buckets)
		map_damaged(map, "it has no kernel, or no index");
	info->nr_modules = map->nr_objects - 1;
	info->build_id = keep(map, map_object(map, map->kernel_object).build_id);
	info->running = !map->error && running_build_id(NULL, running) &&
			!strcmp(running, info->build_id);
}

/* @build_id may be NULL. */
static struct ctfq_map *open_path(const char *path, const char *build_id,
				  struct libctfq_failure **failure)
{
	/* A FIFO must not make open() wait. */
	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK), error;
	struct ctfq_map *map;

	if (fd < 0) {
		failure_in_file(failure, -errno, path, strerror(errno));
		return NULL;
	}
	map = calloc(1, sizeof(*map));
	if (!map) {
		close(fd);
		failure_no_memory(failure);
		return NULL;
	}
	map->fd = fd;
	pthread_mutex_init(&map->lock, NULL);
	map_begin(map, failure);
	map->info.path = keep(map, path);
	if (!map->error && blocks_open(map))
		read_kernel(map);
	if (!map->error && build_id && strcasecmp(build_id, map->info.build_id))
		map_fail(map, -ESTALE,
			 "%s: the code map is of build %s, and the kernel is build %s", path,
			 map->info.build_id, build_id);
	error = map_end(map, 0);
	if (!error)
		return map;
	ctfq__map_close(map);
	errno = -error;
	return NULL;
}

bool kernel_name_fits(struct kernel_name name, const char *release, const char *version)
{
	size_t length = strcspn(version, " ");

	if (*name.release && *release && strcmp(name.release, release))
		return false;
	return !*name.build_number || !length ||
	       (strlen(name.build_number) == length &&
		!strncmp(name.build_number, version, length));
}

/* What is sought among the installed maps: a build ID, or else a name. */
struct search {
	const char *build_id;
	struct kernel_name name;
	struct ctfq_map *found;
	/* The map of another build has the same release and build number. */
	bool is_ambiguous;
	/* The error from the first map that could not be opened. */
	struct libctfq_failure *unreadable;
};

static void consider(struct search *search, const char *path)
{
	struct ctfq_map *map =
		open_path(path, NULL, search->unreadable ? NULL : &search->unreadable);
	bool fits;

	if (!map)
		return;
	if (search->build_id)
		fits = !strcasecmp(search->build_id, map->info.build_id);
	else
		fits = *map->info.release &&
		       kernel_name_fits(search->name, map->info.release, map->info.version);
	if (fits && !search->found) {
		search->found = map;
		return;
	}
	search->is_ambiguous |= fits && strcmp(map->info.build_id, search->found->info.build_id);
	ctfq__map_close(map);
}

static void consider_all(struct search *search, const char *root)
{
	char literal[2 * PATH_MAX], pattern[3 * PATH_MAX], *end = literal;
	glob_t paths;

	for (; *root; root++) {
		if (strchr("*?[\\", *root))
			*end++ = '\\';
		*end++ = *root;
	}
	*end = 0;
	snprintf(pattern, sizeof(pattern), SETUP_PATH, literal, "*");
	glob(pattern, 0, NULL, &paths);
	snprintf(pattern, sizeof(pattern), KBUILD_PATH, literal, "*");
	glob(pattern, GLOB_APPEND, NULL, &paths);
	for (size_t i = 0; i < paths.gl_pathc; i++)
		consider(search, paths.gl_pathv[i]);
	globfree(&paths);
}

static struct ctfq_map *search_installed(struct search *search, const char *root, const char *whose,
					 struct libctfq_failure **failure)
{
	int error = -ENOENT;

	consider_all(search, root);
	if (search->found && !search->is_ambiguous) {
		ctfq__free(search->unreadable);
		return search->found;
	}
	ctfq__map_close(search->found);
	if (search->is_ambiguous)
		error = failure_set(failure, -ENOTUNIQ,
				    "several builds of %s have a code map: name one", whose);
	else if (search->unreadable)
		failure_set(failure, error, "no code map that opens is installed for %s (%s)",
			    whose, search->unreadable->message);
	else
		failure_set(failure, error, "no code map is installed for %s: " HOW_TO_MAKE_ONE,
			    whose);
	ctfq__free(search->unreadable);
	errno = -error;
	return NULL;
}

static bool check_root(const char *root, struct libctfq_failure **failure)
{
	if (!root || strlen(root) < PATH_MAX)
		return true;
	failure_set(failure, -ENAMETOOLONG, "the root's name is too long");
	return false;
}

struct ctfq_map *map_open_named(struct kernel_name name, const char *root,
				struct libctfq_failure **failure)
{
	char whose[NAME_MAX];

	if (!check_root(root, failure))
		return NULL;
	snprintf(whose, sizeof(whose), "Linux %s%s%s", name.release, *name.build_number ? " " : "",
		 name.build_number);
	return search_installed(&(struct search){ .name = name }, root ?: "", whose, failure);
}

static struct ctfq_map *open_build(const char *build_id, const char *root,
				   struct libctfq_failure **failure)
{
	char running[BUILD_ID_TEXT_SIZE], whose[NAME_MAX] = "the running kernel", path[2 * PATH_MAX];

	if (!check_root(root, failure))
		return NULL;
	if (build_id) {
		snprintf(whose, sizeof(whose), "build %s", build_id);
	} else if (running_build_id(NULL, running)) {
		build_id = running;
	} else {
		failure_set(failure, -ENOENT,
			    "/sys/kernel/notes shows no build ID, by which to find the running kernel's code map");
		return NULL;
	}
	snprintf(path, sizeof(path), SETUP_PATH, root, build_id);
	if (!access(path, F_OK))
		return open_path(path, build_id, failure);
	return search_installed(&(struct search){ build_id }, root, whose, failure);
}

struct ctfq_map *ctfq__map_open(const char *path, const struct libctfq_map_opts *given,
				struct libctfq_failure **failure)
{
	struct libctfq_map_opts opts = {};

	if (given && read_sized(&opts, sizeof(opts), given, "libctfq_map_opts", failure))
		return NULL;
	if (path)
		return open_path(path, opts.build_id, failure);
	if (opts.release && !opts.build_id)
		return map_open_named((struct kernel_name){ opts.release, "" }, opts.root, failure);
	return open_build(opts.build_id, opts.root ?: "", failure);
}

void ctfq__map_close(struct ctfq_map *map)
{
	if (!map)
		return;
	blocks_close(map);
	close(map->fd);
	free((char *)map->info.path);
	free((char *)map->info.build_id);
	free((char *)map->info.release);
	free((char *)map->info.version);
	pthread_mutex_destroy(&map->lock);
	free(map);
}

const struct libctfq_map_info *ctfq__map_info(const struct ctfq_map *map)
{
	return &map->info;
}
