// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * kbuild is run once, as for an external module, with a rule that writes its compiler's
 * command to a shell script.  That needs no write access to the headers' folder.
 */
#include <err.h>
#include <unistd.h>

#include "compiler.h"
#include "inline_bodies.h"

#define PREPROCESSED_SOURCE "probe.i"
#define DWARF_OPTIONS "-c -g -gz=none -gno-split-dwarf -fno-eliminate-unused-debug-types"

/*
 * These options make the compiler report every error, briefly, at the line that uses the macro.
 * Without -no-integrated-cpp, gcc reports some errors in the macro's definition instead.
 */
#define COMMON_OPTIONS	"-w -fdiagnostics-color=never "
#define GCC_OPTIONS	COMMON_OPTIONS "-fmax-errors=0 -fno-diagnostics-show-caret -no-integrated-cpp"
#define CLANG_OPTIONS	COMMON_OPTIONS "-ferror-limit=0 -fno-caret-diagnostics -fno-spell-checking"

/*
 * obj-y selects the compiler options of built-in code.  The options for debug information and
 * link-time optimisation are removed, since they could split the DWARF, reduce it or defer it to
 * the link.
 */
static const char kbuild_file[] =
	"obj-y := command.o\n"
	"unwanted = -Wp%.d $(DEBUG_CFLAGS) $(CC_FLAGS_LTO) $(CC_FLAGS_CFI)\n"
	"$(obj)/" COMPILER_COMMAND ": FORCE\n"
	"\t$(file >$@,cd '$(CURDIR)' && exec $(CC) $(filter-out $(unwanted),$(c_flags)) \"$$@\")\n";

static bool is_in_path(const char *program)
{
	const char *folder = getenv("PATH") ?: "";
	char path[PATH_MAX];

	while (*folder && *program) {
		int length = strcspn(folder, ":");

		snprintf(path, sizeof(path), "%.*s/%s", length, folder, program);
		if (!access(path, X_OK))
			return true;
		folder += length + !!folder[length];
	}
	return false;
}

static bool user_names_toolchain(const struct header_options *options)
{
	static const char *const prefixes[] = { "CC=", "LLVM=", "CROSS_COMPILE=" };

	for (size_t i = 0; i < options->make_variables.count; i++)
		for (size_t j = 0; j < ARRAY_SIZE(prefixes); j++)
			if (!strncmp(options->make_variables.at[i], prefixes[j], strlen(prefixes[j])))
				return true;
	return *(getenv("LLVM") ?: "") || *(getenv("CROSS_COMPILE") ?: "");
}

/* make's variables for the machine and the compiler of the kernel's own build; some are empty. */
struct toolchain {
	char architecture[KDIR_TEXT_SIZE + 8];
	char compiler[KDIR_TEXT_SIZE + 8];
	char llvm[KDIR_TEXT_SIZE + 8];
};

static void choose_toolchain(struct toolchain *toolchain, const struct kdir *kdir,
			     const struct header_options *options)
{
	bool is_installed = is_in_path(kdir->compiler);

	*toolchain = (struct toolchain){};
	if (*kdir->architecture)
		sprintf(toolchain->architecture, "ARCH=%s", kdir->architecture);
	if (user_names_toolchain(options))
		return;
	if (is_installed)
		sprintf(toolchain->compiler, "CC=%s", kdir->compiler);
	if (kdir->is_clang)
		sprintf(toolchain->llvm, "LLVM=%s", is_installed ? strchr(kdir->compiler, '-') : "1");
}

static enum run_result run_make(struct compiler *compiler, const struct header_options *options)
{
	DECLARE_VECTOR(const char *, arguments) = {};
	struct toolchain toolchain;
	enum run_result result;
	char folder[PATH_MAX];
	const char *const words[] = {
		"make", "-s", "-C", compiler->kdir->path, folder, COMPILER_COMMAND,
		toolchain.architecture, toolchain.compiler, toolchain.llvm,
	};

	snprintf(folder, sizeof(folder), "M=%s", compiler->workspace.path);
	choose_toolchain(&toolchain, compiler->kdir, options);
	for (size_t i = 0; i < ARRAY_SIZE(words); i++)
		if (*words[i])
			vector_add(&arguments, words[i]);
	/* The user's variables come last, and so win. */
	for (size_t i = 0; i < options->make_variables.count; i++)
		vector_add(&arguments, options->make_variables.at[i]);
	vector_add(&arguments, NULL);
	result = workspace_run(&compiler->workspace, arguments.at);
	free(arguments.at);
	return result;
}

static bool write_file(const struct workspace *workspace, const char *name, const char *text)
{
	FILE *file = workspace_create(workspace, name);

	if (!file)
		return false;
	fputs(text, file);
	return workspace_finish(workspace, file);
}

static bool find_command(struct compiler *compiler, const struct header_options *options)
{
	struct workspace *workspace = &compiler->workspace;
	enum run_result result;

	if (!write_file(workspace, "Kbuild", kbuild_file) || !write_file(workspace, "command.c", ""))
		return false;
	result = run_make(compiler, options);
	if (result == RUN_FAILED) {
		warnx("%s: make cannot build against these headers:", compiler->kdir->path);
		workspace_show_messages(workspace);
	}
	return result == RUN_SUCCEEDED;
}

bool compiler_open(struct compiler *compiler, const struct kdir *kdir,
		   const struct header_options *options)
{
	compiler->kdir = kdir;
	if (!workspace_open(&compiler->workspace))
		return false;
	if (find_command(compiler, options))
		return true;
	compiler_close(compiler);
	return false;
}

void compiler_close(struct compiler *compiler)
{
	workspace_close(&compiler->workspace);
}

/* Turns the workspace's file @input into COMPILER_OUTPUT. */
static enum run_result run_compiler(struct compiler *compiler, const char *input, const char *options)
{
	const struct workspace *workspace = &compiler->workspace;
	char command[PATH_MAX], source[PATH_MAX], output[PATH_MAX], script[256];
	const char *const arguments[] = {
		"sh", "-c", script, "sh", workspace_path(workspace, COMPILER_COMMAND, command),
		workspace_path(workspace, input, source),
		"-o", workspace_path(workspace, COMPILER_OUTPUT, output), NULL,
	};

	snprintf(script, sizeof(script), "exec sh \"$@\" %s %s", options,
		 compiler->kdir->is_clang ? CLANG_OPTIONS : GCC_OPTIONS);
	return workspace_run(&compiler->workspace, arguments);
}

static enum run_result compile_declarations(struct compiler *compiler)
{
	enum run_result result = run_compiler(compiler, COMPILER_SOURCE, "-E");
	char *text;
	bool written;

	if (result != RUN_SUCCEEDED)
		return result;
	text = workspace_read(&compiler->workspace, COMPILER_OUTPUT);
	if (!text)
		return RUN_BROKEN;
	blank_inline_bodies(text);
	written = write_file(&compiler->workspace, PREPROCESSED_SOURCE, text);
	free(text);
	return written ? run_compiler(compiler, PREPROCESSED_SOURCE, DWARF_OPTIONS) : RUN_BROKEN;
}

enum run_result compiler_run(struct compiler *compiler, enum compiler_job job)
{
	static const char *const job_options[] = {
		[JOB_LIST] = "-E -dD",
		[JOB_EXPAND] = "-E -P",
		[JOB_CHECK] = "-fsyntax-only",
		[JOB_OBJECT] = "-c -g0",
		[JOB_DWARF] = DWARF_OPTIONS,
	};

	if (job == JOB_DECLARATIONS)
		return compile_declarations(compiler);
	return run_compiler(compiler, COMPILER_SOURCE, job_options[job]);
}
