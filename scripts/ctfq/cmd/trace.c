// SPDX-License-Identifier: GPL-2.0-or-later
/* ctfq trace: running a probe until a signal, a count or a command ends it. */
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "ctfq/base/options.h"
#include "ctfq/trace/session.h"
#include "trace.h"

#define PAUSE_MS 10

static sig_atomic_t stopping;

static void stop(int signal)
{
	WRITE_ONCE(stopping, 1);
}

/* With handlers and not SIG_IGN, which the command would inherit. */
static void catch_signals(void)
{
	static const int signals[] = {
		SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM, SIGPIPE, SIGXCPU, SIGXFSZ,
	};
	const struct sigaction action = { .sa_handler = stop };

	for (size_t i = 0; i < ARRAY_SIZE(signals); i++)
		sigaction(signals[i], &action, NULL);
}

/* Returns 0 after failing the reply. */
static pid_t start_command(char *const *words, int count)
{
	char **argv = memcpy(pool_alloc((count + 1) * sizeof(*argv)), words, count * sizeof(*argv));
	pid_t child;
	int error = posix_spawnp(&child, argv[0], NULL, NULL, argv, environ);

	if (!error)
		return child;
	fail_setup(error, "%s: %s", argv[0], strerror(error));
	return 0;
}

/* Returns @child if that is still running, and else 0. */
static pid_t stream(struct session *session, pid_t child)
{
	while (!READ_ONCE(stopping) && !session_is_over(session)) {
		if (child && waitpid(child, NULL, WNOHANG))
			return 0;
		if (!session_poll(session))
			poll(NULL, 0, PAUSE_MS);
	}
	return child;
}

enum exit_status do_trace(const struct command *table, const struct arguments *arguments)
{
	int nr_words = arguments->count - command_options.nr_words_after_dashes;
	struct session *session = pool_alloc(sizeof(*session));
	enum exit_status status;
	pid_t child = 0;

	if (!source_is_kernel())
		fail(EINVAL,
		     "trace takes no file: nothing proves that its types are the running kernel's");
	if (nr_words < 1)
		fail(EINVAL, "usage: trace FUNCTION [EXPR...] [-- COMMAND...]");
	/* If it was closed, a file that ctfq has opened has its number. */
	if (fcntl(STDOUT_FILENO, F_GETFD))
		fail_setup(EBADF, "standard output is closed");
	session->events_left = option_given(OPTION_COUNT) ? command_options.count : ~0ULL;
	session->filter_text = command_options.filter;
	session->modules = modules_list();
	if (failed() || !probe_compile(&session->probe, arguments->words, nr_words))
		return reply_end();

	catch_signals();
	if (session_start(session, &stopping)) {
		if (nr_words < arguments->count)
			child = start_command(arguments->words + nr_words, arguments->count - nr_words);
		child = stream(session, child);
	}
	status = session_end(session);
	if (child && !kill(child, SIGTERM))
		waitpid(child, NULL, 0);
	return status;
}
