// SPDX-License-Identifier: GPL-2.0-or-later
/* Dispatching the ioctls: one table, one copy in and one copy out. */
#include "core/query/find.h"
#include "report.h"
#include "dispatch.h"

/* A query's text is kept on the stack up to this length. */
#define SHORT_QUERY 96

/* No padding, so 32-bit callers agree and nothing unset is copied out. */
static_assert(sizeof(struct ctfq_info) == 16);
static_assert(sizeof(struct ctfq_hop) == 16);
static_assert(sizeof(struct ctfq_answer) == 48);
static_assert(sizeof(struct ctfq_query) == 96);
static_assert(sizeof(struct ctfq_batch) == 32);
static_assert(sizeof(struct ctfq_description) == 56);
static_assert(sizeof(struct ctfq_report) == 72);
static_assert(sizeof(struct ctfq_record) == 32);
static_assert(sizeof(struct ctfq_dict_record) == 48);
static_assert(sizeof(struct ctfq_load) == 272);
static_assert(sizeof(struct ctfq_event) == 96);

struct request {
	struct ctfq_view view;
	struct ctfq_session *session;
	unsigned int command;
};

/* How every argument starts. */
struct preamble {
	u32 size;
	u32 flags;
};

struct command {
	int (*run)(const struct request *request, void *argument);
	u16 size;
	/* Where the outputs start; they run to the end. */
	u16 outputs;
};

/* Reads an argument of @size bytes, as its own first field said. */
static __always_inline int copy_in(const struct command *command, void *argument,
				   const void __user *from, u32 size)
{
	const struct preamble *preamble = argument;
	int err;

	if (likely(size == command->size))
		err = copy_from_user(argument, from, command->outputs) ? -EFAULT : 0;
	else if (size < command->size)
		err = -EINVAL;
	else if (size > CTFQ_MAX_ARGUMENT)
		err = -E2BIG;
	else
		err = copy_struct_from_user(argument, command->size, from, size);
	/* The size was read twice, and another thread may have changed it. */
	return err ?: preamble->size != size || preamble->flags ? -EINVAL : 0;
}

static __always_inline int copy_out(const struct command *command, const void *argument,
				    void __user *to)
{
	return copy_to_user(to + command->outputs, argument + command->outputs,
			    command->size - command->outputs) ? -EFAULT : 0;
}

static __always_inline int serve(const struct request *request, const struct command *command,
				 void *argument, void __user *user)
{
	u32 size;
	int err;

	if (get_user(size, (u32 __user *)user))
		return -EFAULT;
	err = copy_in(command, argument, user, size);
	if (err)
		return err;
	memset(argument + command->outputs, 0, command->size - command->outputs);
	/* A load that could not be reported must not stay. */
	if (request->command == CTFQ_IOC_LOAD && copy_out(command, argument, user))
		return -EFAULT;
	err = command->run(request, argument);
	return copy_out(command, argument, user) ?: err;
}

static __always_inline int ask(const struct ctfq_view *view, struct ctfq_query *query, char *text)
{
	struct ctfq_query_input question = {
		text, query->text_len, query->scope, query->what, query->from,
	};
	struct ctfq_sink hops __uninitialized;

	if (copy_from_user(text, u64_to_user_ptr(query->text), query->text_len))
		return -EFAULT;
	if (query->max_hops) {
		hops = (struct ctfq_sink){
			.user = u64_to_user_ptr(query->hops),
			.capacity = min_t(u32, query->max_hops, CTFQ_MAX_HOPS) *
				    sizeof(struct ctfq_hop),
		};
		question.hops = &hops;
	}
	return ctfq_find(view, &question, &query->answer);
}

static noinline int ask_long(const struct ctfq_view *view, struct ctfq_query *query)
{
	char *text;
	int err;

	if (query->text_len > CTFQ_MAX_QUERY)
		return -ENAMETOOLONG;
	text = ctfq_memory_alloc(query->text_len, true);
	err = text ? ask(view, query, text) : -ENOMEM;
	ctfq_memory_free(text);
	return err;
}

static __always_inline bool has_stray_input(const struct ctfq_query *query)
{
	if (query->what == CTFQ_FIND_PATH)
		return query->from && query->scope;
	return query->what > CTFQ_FIND_ENUMERATOR || query->from || query->hops || query->max_hops;
}

static int run_find(const struct request *request, void *argument)
{
	char text[SHORT_QUERY] __uninitialized;
	struct ctfq_query *query = argument;
	int err;

	if (has_stray_input(query))
		err = -EINVAL;
	else if (likely(query->text_len <= sizeof(text)))
		err = ask(&request->view, query, text);
	else
		err = ask_long(&request->view, query);
	query->answer.error.code = -err;
	return err;
}

#define COMMAND(handler, type, first_output) \
	{ handler, sizeof(struct type), offsetof(struct type, first_output) }

static const struct command find = COMMAND(run_find, ctfq_query, answer);

static int run_batch(const struct request *request, void *argument)
{
	struct ctfq_batch *batch = argument;
	void __user *user = u64_to_user_ptr(batch->queries);

	if (batch->query_size < sizeof(struct ctfq_query))
		return -EINVAL;
	if (batch->query_size > CTFQ_MAX_ARGUMENT)
		return -E2BIG;
	if (batch->count > CTFQ_MAX_BATCH)
		return -EOVERFLOW;

	for (; batch->done < batch->count; batch->done++, user += batch->query_size) {
		struct ctfq_query query __uninitialized;
		int err = copy_in(&find, &query, user, batch->query_size);

		if (err == -EFAULT)
			return err;
		query.answer = (struct ctfq_answer){ .error.code = -err };
		err = err ?: run_find(request, &query);
		if (copy_out(&find, &query, user))
			return -EFAULT;
		batch->failed += !!err;
		if (ctfq_yield())
			return -EINTR;
	}
	return 0;
}

static int run_info(const struct request *request, void *argument)
{
	struct ctfq_info *info = argument;

	info->kernel = request->view.kernel->main->id;
	info->source = request->view.kernel->main->source;
	return 0;
}

static int run_describe(const struct request *request, void *argument)
{
	return ctfq_describe(&request->view, argument);
}

static int run_load(const struct request *request, void *argument)
{
	return ctfq_session_load(request->session, &request->view, argument);
}

static int run_report(const struct request *request, void *argument)
{
	return ctfq_report(&request->view, request->command, argument);
}

static const struct command commands[] = {
	[_IOC_NR(CTFQ_IOC_INFO)] = COMMAND(run_info, ctfq_info, kernel),
	[_IOC_NR(CTFQ_IOC_BATCH)] = COMMAND(run_batch, ctfq_batch, done),
	[_IOC_NR(CTFQ_IOC_DESCRIBE)] = COMMAND(run_describe, ctfq_description, referenced),
	[_IOC_NR(CTFQ_IOC_LOAD)] = COMMAND(run_load, ctfq_load, scope),
	[_IOC_NR(CTFQ_IOC_DICTS) ... _IOC_NR(CTFQ_IOC_FORMAT)] =
		COMMAND(run_report, ctfq_report, length),
};

static noinline int serve_from_table(const struct request *request, void __user *user)
{
	unsigned int number = request->command - _IO(CTFQ_IOC_MAGIC, 0);
	union {
		struct ctfq_info info;
		struct ctfq_batch batch;
		struct ctfq_description description;
		struct ctfq_load load;
		struct ctfq_report report;
	} argument;

	if (number >= ARRAY_SIZE(commands))
		return -ENOTTY;
	number = array_index_nospec(number, ARRAY_SIZE(commands));
	return serve(request, &commands[number], &argument, user);
}

long ctfq_ioctl(const struct ctfq_catalog *kernel, struct ctfq_session *session,
		unsigned int command, void __user *argument)
{
	struct request request = {
		/* Pairs with the release that ends a load. */
		.view = { kernel, smp_load_acquire(&session->loaded) },
		.session = session,
		.command = command,
	};
	struct ctfq_query query __uninitialized;

	/* The same steps as the others, but with constant sizes and a direct call. */
	if (likely(command == CTFQ_IOC_FIND))
		return serve(&request, &find, &query, argument);
	return serve_from_table(&request, argument);
}
