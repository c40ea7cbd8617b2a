// SPDX-License-Identifier: GPL-2.0-or-later
/* Reporting which types are installed, whether ctfq.ko uses them, and how to get better ones. */
#include <unistd.h>

#include "advice.h"
#include "ctfq/output/reply.h"
#include "old_archive.h"
#include "outcome.h"

#define RELOAD "run 'sudo rmmod ctfq && sudo modprobe ctfq'"
#define BOOT_LIST "/etc/modules-load.d/ctfq.conf"

static void show_module(enum module_outcome module)
{
	static const struct {
		const char *key;
		const char *text;
	} states[] = {
		[MODULE_ELSEWHERE] = { "elsewhere" },
		[MODULE_NOT_LOADED] = { "not loaded" },
		[MODULE_NOT_INSTALLED] = { "not installed",
			"modprobe finds no ctfq.ko for this kernel: install ctfq-dkms, or run 'sudo make modules_install'" },
		[MODULE_BUSY] = { "busy",
			"The module is in use, and keeps its old types: once it is free, " RELOAD },
		[MODULE_LOADED] = { "loaded", "The module is loaded" },
	};

	json_string("module", states[module].key);
	if (states[module].text)
		say("%s.\n", states[module].text);
}

/* Only the module reads an archive, so without this step the archive is unused after a reboot. */
static void advise_loading_at_boot(void)
{
	const char *command = "echo ctfq | sudo tee " BOOT_LIST;

	if (!access(BOOT_LIST, F_OK))
		return;
	json_string("load_at_boot", command);
	say("To load it at each boot:\n  %s\n", command);
}

static const char *archive_contents(const struct installed_archive *archive)
{
	if (archive->by_hand)
		return "an archive that was installed by hand";
	if (!archive->from_dwarf)
		return "types from its BTF, with the constants, dimensions and variables of its headers";
	if (archive->from_headers)
		return "exact types from its DWARF, with the constants of its headers";
	return "exact types from its DWARF";
}

static void show_loss(const char *release, const struct outcome *outcome)
{
	json_string("would_lose", outcome->loss);
	say("Kept %s, since a new one would lack %s.\n", outcome->archive->path,
	    printable(outcome->loss));
	if (outcome->archive->by_hand)
		say("To replace it anyway, first delete it.\n");
	else
		say("To replace it anyway, first run 'sudo ctfq setup --release %s --remove'.\n",
		    release);
}

static void show_archive(const char *release, const struct outcome *outcome)
{
	const struct installed_archive *archive = outcome->archive;
	const char *map = archive_file(archive->build_id, MAP_ENDING);

	if (access(map, F_OK))
		map = NULL;
	json_string("archive", archive->path);
	json_string("map", map);
	if (!archive->by_hand) {
		json_string("types", archive->from_dwarf ? "dwarf" : "btf");
		json_bool("headers", archive->from_headers);
	}
	say("%s has %s.\n", release, archive_contents(archive));
	if (outcome->action == ACTION_INSTALLED) {
		json_number("modules", outcome->nr_modules);
		say("Installed %s, for the kernel and %zu module%s%s.\n", archive->path,
		    outcome->nr_modules, outcome->nr_modules == 1 ? "" : "s",
		    map ? ", and its code map" : "");
	} else if (outcome->loss) {
		show_loss(release, outcome);
	} else {
		say("Kept %s: nothing here makes a better one.\n", archive->path);
	}
	json_bool("private", archive_is_private(archive));
	if (archive_is_private(archive) && !archive->by_hand)
		say("Only root may read it, since not everyone may read the files that it was made from.\n");
}

static void advise(const char *key, const char *gain, const char *command, const char *again)
{
	json_string(key, command);
	if (command)
		say("%s:\n  %s && %s\n", gain, printable(command), again);
	else
		say("%s.\n", gain);
}

static void show_advice(const struct target *target, const struct installed_archive *archive,
			enum action action)
{
	const char *again = "sudo ctfq setup";

	if (archive && archive->by_hand)
		return;
	if (!target->running)
		again = pool_printf("%s --release %s", again, printable(target->release));
	if (!target->headers && !(archive && archive->from_headers))
		advise("install_headers", "Its headers would add constants such as O_CREAT",
		       command_for_headers(target->release), again);
	if (target->headers && archive && !archive->from_headers && action == ACTION_KEPT)
		say("To add the constants of its headers, give the DWARF again with --debug.\n");
	if (!archive || !archive->from_dwarf)
		advise("install_debug",
		       "Its debug package would add every variable, exact types and the code map",
		       command_for_debug_package(target->release), again);
}

void show_outcome(const struct target *target, const struct outcome *outcome)
{
	static const char *const actions[] = {
		[ACTION_INSTALLED] = "installed",
		[ACTION_KEPT] = "kept",
		[ACTION_NOT_NEEDED] = "not needed",
		[ACTION_NOTHING_TO_ADD] = "nothing to add",
	};
	const char *release = printable(target->release);

	json_string("release", target->release);
	json_string("build_id", outcome->archive ? outcome->archive->build_id : target->build_id);
	json_string("action", actions[outcome->action]);
	if (outcome->archive) {
		show_archive(release, outcome);
	} else if (outcome->action == ACTION_NOT_NEEDED) {
		json_string("types", "image");
		say("%s has CTF in its image, and needs no archive.\n", release);
	} else {
		json_string("types", "btf");
		say("%s has only its BTF, which needs no archive.\n", release);
	}
	if (outcome->archive && outcome->module == MODULE_LOADED) {
		json_string("module", "loaded");
		say("The module is loaded, and uses it.\n");
	} else {
		show_module(outcome->module);
	}
	if (outcome->module == MODULE_LOADED)
		advise_loading_at_boot();
	if (outcome->action != ACTION_NOT_NEEDED)
		show_advice(target, outcome->archive, outcome->action);
}

void show_removal(const char *release, const struct installed_archive *removed,
		  const struct installed_archive *foreign, enum module_outcome module)
{
	json_string("release", release);
	json_open("removed", '[');
	for (const struct installed_archive *archive = removed; archive; archive = archive->next) {
		json_string(NULL, archive->path);
		say("Removed %s.\n", printable(archive->path));
	}
	json_close(']');
	if (!removed)
		say("ctfq setup has installed nothing for %s.\n", printable(release));
	if (foreign) {
		json_string("kept", foreign->path);
		say("Kept %s, which was installed by hand.\n", foreign->path);
	}
	show_module(module);
}
