// SPDX-License-Identifier: GPL-2.0-or-later
/* The running kernel's modules and addresses, from sysfs and kallsyms.  ctfq.ko is not used. */
#include <limits.h>
#include <unistd.h>

#include "lib/file/running_build.h"
#include "running.h"

/* A module that is built in may have a folder in sysfs too, but has no state there. */
static bool is_loaded(struct ctfq_map *map, const char *module)
{
	return !strchr(module, '/') &&
	       !access(map_printf(map, "/sys/module/%s/initstate", module), F_OK);
}

bool running_has_other_build(struct ctfq_map *map, const struct object *object)
{
	char loaded[BUILD_ID_TEXT_SIZE];

	if (!map->info.running || !object->module || !is_loaded(map, object->module))
		return false;
	return !running_build_id(object->module, loaded) || strcmp(loaded, object->build_id);
}

static bool check_running(struct ctfq_map *map, const char *module, struct object *object)
{
	if (!map->info.running)
		return map_fail(map, -ESTALE,
				"%s: the code map is of build %s, which is not running",
				map->info.path, map->info.build_id);
	if (!map_find_object(map, module, object))
		return map_fail(map, -ENOENT, "the code map has no module '%s'", module);
	if (object->module && !is_loaded(map, object->module))
		return map_fail(map, -ENXIO, "the module %s is not loaded", object->module);
	if (running_has_other_build(map, object))
		return map_fail(map, -ESTALE, "the loaded %s is another build than the code map's",
				object->module);
	return true;
}

int ctfq__map_check_running(struct ctfq_map *map, const char *module,
			    struct libctfq_failure **failure)
{
	struct object object;

	map_begin(map, failure);
	check_running(map, module, &object);
	return map_end(map, 0);
}

static bool refuse_hidden(struct ctfq_map *map)
{
	return map_fail(map, -EPERM,
			"the kernel hides its addresses from this user: run as root, or give SYMBOL+OFFSET");
}

/* A line of kallsyms is "ADDRESS TYPE NAME", and for a module then a tab and "[MODULE]". */
static bool find_in_kallsyms(struct ctfq_map *map, const char *module, const char *symbol,
			     u64 *address)
{
	const char *wanted = module ? map_printf(map, "%s\t[%s]\n", symbol, module) :
				      map_printf(map, "%s\n", symbol);
	FILE *file = fopen("/proc/kallsyms", "re");
	bool found = false, shows_addresses = false;
	char *line = NULL, *rest;
	size_t room = 0;

	if (!file)
		return map_fail(map, -EIO, "/proc/kallsyms: %m");
	while (!found && getline(&line, &room, file) > 0) {
		*address = strtoull(line, &rest, 16);
		shows_addresses |= *address;
		found = strlen(rest) > strlen(" T ") && !strcmp(rest + strlen(" T "), wanted);
	}
	free(line);
	fclose(file);
	if (!found)
		return map_fail(map, -ENODATA, "/proc/kallsyms does not list %s", symbol);
	return shows_addresses || refuse_hidden(map);
}

/* Returns false, and leaves map->error alone, if the kernel did not load the section. */
static bool find_in_sysfs(struct ctfq_map *map, const char *module, const char *section,
			  u64 *address)
{
	const char *path = map_printf(map, "/sys/module/%s/sections/%s", module, section);
	FILE *file = strchr(section, '/') ? NULL : fopen(path, "re");
	bool found;

	if (!file)
		return errno == EACCES && refuse_hidden(map);
	found = fscanf(file, "%llx", address) == 1 && *address;
	fclose(file);
	return found || refuse_hidden(map);
}

static bool find_region(struct ctfq_map *map, const struct object *object,
			const struct region *region, u64 *start)
{
	if (!*region->anchor)
		return find_in_sysfs(map, object->name, region->name, start);
	if (!find_in_kallsyms(map, object->module, region->anchor, start))
		return false;
	*start -= region->anchor_offset;
	return true;
}

static bool resolve(struct ctfq_map *map, const struct libctfq_address *address, u64 *running)
{
	struct region region;
	struct object object;
	u64 start = 0;

	if (!check_running(map, address->module, &object))
		return false;
	if (!address->base) {
		*running = address->offset;
		return true;
	}
	while (object_next_region(&object, &region)) {
		if (strcmp(region.name, address->base) ||
		    !find_region(map, &object, &region, &start))
			continue;
		*running = start + address->offset;
		return true;
	}
	return map_fail(map, -ENODATA, "the kernel does not show where %s of %s is", address->base,
			object.name);
}

int ctfq__map_resolve(struct ctfq_map *map, const struct libctfq_address *address, __u64 *running,
		      struct libctfq_failure **failure)
{
	map_begin(map, failure);
	resolve(map, address, running);
	return map_end(map, 0);
}

static bool locate_in(struct ctfq_map *map, struct object object, u64 *address)
{
	struct region region;
	u64 start;

	while (object_next_region(&object, &region)) {
		/* A module's init code has been freed, and its per-CPU data is no code. */
		if (object.module &&
		    (!strncmp(region.name, ".init", strlen(".init")) || *region.anchor))
			continue;
		if (find_region(map, &object, &region, &start) && *address - start < region.size) {
			*address += region.address - start;
			return true;
		}
	}
	return false;
}

bool running_locate(struct ctfq_map *map, u64 *address, struct object *object)
{
	if (!check_running(map, NULL, object))
		return false;
	if (locate_in(map, *object, address))
		return true;
	for (u32 i = 0; i < map->nr_objects && !map->error; i++) {
		*object = map_object(map, i);
		if (object->module && is_loaded(map, object->module) &&
		    !running_has_other_build(map, object) && locate_in(map, *object, address))
			return true;
	}
	return map_fail(map, -ENOENT,
			"%#llx is neither in the running kernel nor in a loaded module that the code map has",
			*address);
}
