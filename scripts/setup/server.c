// SPDX-License-Identifier: GPL-2.0-or-later
/* Fetches debug files from debuginfod.  libdebuginfod keeps them in its own cache. */
#include <elfutils/debuginfod.h>
#include <err.h>
#include <unistd.h>

#include "progress.h"
#include "server.h"

static struct debuginfod_client *client;
/* After one failure, each further module would only wait for the same timeout. */
static bool has_failed;

static bool server_is_usable(void)
{
	const char *urls = getenv(DEBUGINFOD_URLS_ENV_VAR);

	return urls && *urls && !has_failed;
}

static int show_progress(debuginfod_client *fetching, long done, long total)
{
	progress_show("Fetching %.24s: %ld MB", (const char *)debuginfod_get_user_data(fetching),
		      done / 1000000);
	return 0;
}

bool server_fetch(struct input_file *file, const char *build_id, const char *name)
{
	char *path;
	bool found;
	int fd;

	if (!server_is_usable() || !*build_id)
		return false;
	client = client ?: must_have(debuginfod_begin());
	debuginfod_set_progressfn(client, show_progress);
	debuginfod_set_user_data(client, (void *)name);
	fd = debuginfod_find_debuginfo(client, (const u8 *)build_id, 0, &path);
	if (fd < 0) {
		has_failed = fd != -ENOENT;
		if (has_failed)
			warnx("debuginfod cannot give %s, and is not asked again: %s", name,
			      strerror(-fd));
		return false;
	}
	close(fd);
	found = file_open_dwarf(file, path, build_id);
	free(path);
	return found;
}

void server_close(void)
{
	if (client)
		debuginfod_end(client);
	client = NULL;
}
