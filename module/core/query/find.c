// SPDX-License-Identifier: GPL-2.0-or-later
/* Evaluating an expression: look up its root, then take its steps. */
#include "core/dict/walk.h"
#include "find.h"
#include "parse.h"
#include "shortcut.h"

struct finder {
	struct ctfq_parser parser;
	struct ctfq_root root;
	struct ctfq_step step;
	struct ctfq_search search;
	struct ctfq_scope scope;
	/* What the steps so far have reached. */
	const struct ctfq_dict *dict;
	u32 type;
	u32 bit_size;
	u64 bit_offset;
	u32 nr_hops;
	const struct ctfq_buffer *hops;
	/* Reported only if the path itself is sound. */
	int hops_error;
};

static noinline int fail_step(struct finder *finder, int err, enum ctfq_reason reason)
{
	return ctfq_fail(finder->parser.error, err, err == -EOVERFLOW ? CTFQ_REASON_NONE : reason,
			 finder->step.span);
}

static noinline int fail_root(struct finder *finder, int err)
{
	static const u8 missing[] = {
		[CTFQ_TYPES] = CTFQ_REASON_NO_TYPE,
		[CTFQ_SYMBOLS] = CTFQ_REASON_NO_SYMBOL,
		[CTFQ_ENUMERATORS] = CTFQ_REASON_NO_ENUMERATOR,
	};
	enum ctfq_reason reason = CTFQ_REASON_NONE;

	if (err == -ENOTUNIQ)
		reason = CTFQ_REASON_AMBIGUOUS;
	if (err == -ENOENT)
		reason = missing[finder->search.name.space];
	if (reason == CTFQ_REASON_NO_SYMBOL && finder->scope.catalog->main->lacks_variables)
		reason = CTFQ_REASON_NO_VARIABLES;
	return ctfq_fail(finder->parser.error, err, reason, finder->root.span);
}

static __always_inline void start(struct finder *finder, const struct ctfq_query_input *query,
				  struct ctfq_error *error)
{
	finder->parser = (struct ctfq_parser){ query->text, query->length, 0, error };
	finder->step.kind = CTFQ_STEP_END;
	finder->search.name.space = ctfq_space_of(query->what);
	finder->search.work = 0;
	finder->search.alike = false;
	finder->dict = NULL;
	finder->bit_size = 0;
	finder->bit_offset = 0;
	finder->nr_hops = 0;
	finder->hops = query->hops;
	finder->hops_error = 0;
}

/* The scope that @id stands for or, if @name is not empty, the dict so named in @text. */
int ctfq_choose_scope(const struct ctfq_view *view, u32 id, const char *text, struct ctfq_span name,
		      struct ctfq_scope *scope, struct ctfq_error *error)
{
	int err = ctfq_scope_by_id(view, id, scope);

	if (!err && name.length)
		err = ctfq_scope_by_name(view, text + name.start, name.length, scope);
	if (err == -ENOENT)
		return ctfq_fail(error, err, CTFQ_REASON_NO_DICT, name);
	if (err == -ENOTUNIQ)
		return ctfq_fail(error, err, CTFQ_REASON_AMBIGUOUS, name);
	if (err)
		return ctfq_fail(error, err, CTFQ_REASON_NONE, name);
	if (scope->dict && scope->dict->error)
		return ctfq_fail(error, -ENODATA, CTFQ_REASON_REFUSED, name);
	return 0;
}

static int choose_scope(struct finder *finder, const struct ctfq_view *view, u32 id)
{
	return ctfq_choose_scope(view, id, finder->parser.text, finder->root.scope, &finder->scope,
				 finder->parser.error);
}

static noinline int start_from(struct finder *finder, const struct ctfq_view *view, u64 handle)
{
	int err = ctfq_scope_by_handle(view, handle, &finder->scope);

	if (err)
		return fail_root(finder, err);
	finder->dict = finder->scope.dict;
	finder->type = handle;
	/* From one of the kernel's types, a forward's definition may be in any module. */
	if (finder->dict == finder->scope.catalog->main ||
	    finder->dict == finder->scope.catalog->main->parent)
		finder->scope.dict = NULL;
	return 0;
}

static __always_inline int search_from_here(struct finder *finder, const struct ctfq_scope *scope,
					    u32 position)
{
	int err;

	finder->search.rest = finder->parser.text + position;
	finder->search.rest_length = finder->parser.length - position;
	err = ctfq_search(&finder->search, scope);
	if (!err) {
		finder->dict = finder->search.best.dict;
		finder->type = finder->search.best.type;
	}
	return err;
}

static __always_inline int find_root(struct finder *finder, const struct ctfq_view *view, u32 scope)
{
	int err;

	if (unlikely(finder->root.has_handle))
		return start_from(finder, view, finder->root.handle);
	finder->scope = (struct ctfq_scope){ view->kernel };
	if (unlikely(scope || finder->root.scope.length)) {
		err = choose_scope(finder, view, scope);
		if (err)
			return err;
	}
	err = search_from_here(finder, &finder->scope, finder->parser.at);
	return err ? fail_root(finder, err) : 0;
}

/* Goes from a forward to its one definition: in the nearest module, or else anywhere. */
static noinline int define_forward(struct finder *finder)
{
	const struct ctfq_catalog *catalog = finder->scope.catalog;
	const struct ctfq_dict *dict = finder->dict;
	u32 given = finder->type, id = ctfq_resolve(dict, given);
	struct ctfq_name *name = &finder->search.name;
	const char *tag = ctfq_type_name(dict, id);
	struct ctfq_scope scope = finder->scope;
	int err;

	ctfq_key_init(&name->key, tag, strlen(tag));
	name->space = CTFQ_TYPES;
	name->spelling = 0;
	if (dict != catalog->main && dict != catalog->main->parent)
		scope.dict = dict;

	for (;; scope.dict = NULL) {
		/* The BSDs' forwards do not say whether they are of a struct or a union. */
		u8 kind = ctfq_type(dict, id)->tag_kind, last = kind ?: CTFQ_KIND_UNION;

		for (name->kind = kind ?: CTFQ_KIND_STRUCT; name->kind <= last; name->kind++) {
			err = search_from_here(finder, &scope, finder->parser.at);
			if (!err &&
			    ctfq_type(finder->dict, finder->type)->kind != CTFQ_KIND_FORWARD)
				return 0;
			finder->dict = dict;
			finder->type = given;
			if (err && err != -ENOENT)
				return fail_step(finder, err, CTFQ_REASON_AMBIGUOUS_TARGET);
		}
		if (!scope.dict)
			return fail_step(finder, -ENODATA, CTFQ_REASON_FORWARD);
	}
}

/* Follows the pointer reached so far. */
static noinline int hop(struct finder *finder, const struct ctfq_type *pointer)
{
	struct ctfq_hop hop = { finder->bit_offset, ctfq_handle(finder->dict, finder->type) };
	size_t at = finder->nr_hops * sizeof(hop);

	if (finder->nr_hops++ == CTFQ_MAX_HOPS)
		return fail_step(finder, -EOVERFLOW, CTFQ_REASON_NONE);
	if (!finder->hops_error && (!finder->hops || at >= finder->hops->size))
		finder->hops_error = -EMSGSIZE;
	if (!finder->hops_error)
		finder->hops_error = ctfq_buffer_write(finder->hops, at, &hop, sizeof(hop));
	finder->bit_offset = 0;
	finder->type = pointer->ref;
	return 0;
}

static noinline int explain_no_members(struct finder *finder, const struct ctfq_type *type)
{
	if (type->flags & CTFQ_WRAPPED)
		return fail_step(finder, -ENODATA, CTFQ_REASON_WRAPPED);
	if (type->kind == CTFQ_KIND_UNKNOWN)
		return fail_step(finder, -ENODATA, CTFQ_REASON_NO_SIZE);
	return fail_step(finder, -ENOTDIR,
			 type->kind == CTFQ_KIND_POINTER && finder->step.kind == CTFQ_STEP_DOT ?
			 CTFQ_REASON_IS_POINTER : CTFQ_REASON_NOT_STRUCT);
}

static __always_inline int take_member(struct finder *finder)
{
	const struct ctfq_type *type = ctfq_resolved(finder->dict, finder->type);
	struct ctfq_key *name = &finder->step.member;
	struct ctfq_item item;
	int err;

	if (finder->step.kind == CTFQ_STEP_ARROW) {
		err = type->kind == CTFQ_KIND_POINTER ? hop(finder, type) :
		      fail_step(finder, -ENOTDIR, CTFQ_REASON_NOT_POINTER);
		if (err)
			return err;
		type = ctfq_resolved(finder->dict, finder->type);
	}
	if (unlikely(type->kind == CTFQ_KIND_FORWARD)) {
		err = define_forward(finder);
		if (err)
			return err;
		type = ctfq_resolved(finder->dict, finder->type);
	}
	if (unlikely(!ctfq_has_members(type) || type->flags & CTFQ_WRAPPED))
		return explain_no_members(finder, type);

	err = ctfq_find_member(finder->dict, ctfq_resolve(finder->dict, finder->type), name,
			       &finder->search.work, &item);
	if (err) {
		finder->step.span =
			(struct ctfq_span){ name->text - finder->parser.text, name->length };
		return fail_step(finder, err,
				 err == -ENODATA ? CTFQ_REASON_OPAQUE : CTFQ_REASON_NO_MEMBER);
	}
	finder->type = item.type;
	finder->bit_offset += item.value;
	finder->bit_size = item.bit_size;
	return 0;
}

/* For a step that needs the size of what it has reached. */
static int need_size(struct finder *finder)
{
	int err = 0;
	u32 traits;

	if (ctfq_resolved(finder->dict, finder->type)->kind == CTFQ_KIND_FORWARD)
		err = define_forward(finder);
	traits = ctfq_traits(finder->dict, finder->type);
	if (err || traits & CTFQ_SIZED)
		return err;
	return fail_step(finder, -ENODATA,
			 traits & CTFQ_WRAPPED ? CTFQ_REASON_WRAPPED : CTFQ_REASON_NO_SIZE);
}

static noinline int take_index(struct finder *finder)
{
	const struct ctfq_type *type = ctfq_resolved(finder->dict, finder->type);
	u64 index = finder->step.number, offset;
	int err = 0;

	if (type->kind == CTFQ_KIND_POINTER)
		err = hop(finder, type);
	else if (type->kind != CTFQ_KIND_ARRAY)
		err = fail_step(finder, -ENOTDIR, CTFQ_REASON_NOT_ARRAY);
	else if (type->flags & CTFQ_UNORDERED)
		err = fail_step(finder, -ENODATA, CTFQ_REASON_UNORDERED);
	else if (type->count && index >= type->count)
		err = fail_step(finder, -ERANGE, CTFQ_REASON_PAST_END);
	else
		finder->type = type->ref;
	if (err || !index)
		return err;

	err = need_size(finder);
	if (err)
		return err;
	if (check_mul_overflow(index, (u64)ctfq_type(finder->dict, finder->type)->size * 8,
			       &offset) ||
	    check_add_overflow(finder->bit_offset, offset, &finder->bit_offset) ||
	    finder->bit_offset > CTFQ_MAX_TYPE_SIZE * 8)
		return fail_step(finder, -ERANGE, CTFQ_REASON_PAST_END);
	return 0;
}

static __always_inline void describe(const struct finder *finder, struct ctfq_answer *answer)
{
	ctfq_answer_type(answer, finder->dict, finder->type);
}

/* Applies a "*", "[N]" or qualifier, which makes a type that the dict need not have. */
static noinline int derive(struct finder *finder, struct ctfq_answer *answer)
{
	const struct ctfq_step *step = &finder->step;
	int err;

	if (step->kind == CTFQ_STEP_QUALIFIER) {
		answer->kind = step->number;
	} else if (step->kind == CTFQ_STEP_STAR) {
		answer->kind = CTFQ_KIND_POINTER;
		answer->size = finder->dict->pointer_size;
		answer->traits = answer->size ? CTFQ_SIZED : 0;
	} else {
		if (answer->resolved_kind == CTFQ_KIND_FORWARD) {
			err = need_size(finder);
			if (err)
				return err;
			describe(finder, answer);
		}
		if (check_mul_overflow(answer->size, step->number, &answer->size) ||
		    answer->size > CTFQ_MAX_TYPE_SIZE)
			return fail_step(finder, -EOVERFLOW, CTFQ_REASON_NONE);
		answer->kind = CTFQ_KIND_ARRAY;
		answer->traits &= step->unbounded ? CTFQ_WRAPPED : CTFQ_SIZED | CTFQ_WRAPPED;
	}
	if (step->kind != CTFQ_STEP_QUALIFIER)
		answer->resolved_kind = answer->kind;
	answer->traits |= CTFQ_DERIVED;
	return 0;
}

static __always_inline int next_step(struct finder *finder, enum ctfq_what what)
{
	if (finder->parser.at == finder->parser.length) {
		finder->step.kind = CTFQ_STEP_END;
		return 0;
	}
	return ctfq_parse_step(&finder->parser, what, &finder->step);
}

/* A malformed expression is reported as such, whatever else is wrong with it. */
static noinline int check_rest(struct finder *finder, enum ctfq_what what, int err)
{
	do {
		if (next_step(finder, what))
			return -EINVAL;
	} while (finder->step.kind != CTFQ_STEP_END);
	return err;
}

static __always_inline int take_path(struct finder *finder, struct ctfq_answer *answer)
{
	int err;

	while (!(err = next_step(finder, CTFQ_FIND_PATH)) && finder->step.kind != CTFQ_STEP_END) {
		err = finder->step.kind == CTFQ_STEP_INDEX ? take_index(finder) :
							     take_member(finder);
		if (err) {
			answer->type = ctfq_handle(finder->dict, finder->type);
			return check_rest(finder, CTFQ_FIND_PATH, err);
		}
	}
	if (err)
		return err;

	answer->nr_hops = finder->nr_hops;
	if (unlikely(finder->hops_error))
		return fail_step(finder, finder->hops_error, CTFQ_REASON_NONE);
	describe(finder, answer);
	answer->bit_offset = finder->bit_offset;
	answer->bit_size = finder->bit_size;
	return 0;
}

static __always_inline int take_declarator(struct finder *finder, enum ctfq_what what,
					   struct ctfq_answer *answer)
{
	int err;

	describe(finder, answer);
	if (unlikely(finder->root.qualifier)) {
		answer->kind = finder->root.qualifier;
		answer->traits |= CTFQ_DERIVED;
	}
	while (!(err = next_step(finder, what)) && finder->step.kind != CTFQ_STEP_END) {
		err = derive(finder, answer);
		if (err)
			return check_rest(finder, what, err);
	}
	if (err)
		return err;

	if (what == CTFQ_FIND_ENUMERATOR)
		answer->value = finder->dict->enumerators[finder->search.best.entry].value;
	if (unlikely(answer->traits & CTFQ_WRAPPED))
		return ctfq_fail(&answer->error, -ENODATA, CTFQ_REASON_WRAPPED, finder->root.span);
	if (unlikely(answer->traits & CTFQ_DERIVED))
		ctfq_fail(&answer->error, 0, CTFQ_REASON_NONE, finder->root.span);
	return 0;
}

static noinline int evaluate(const struct ctfq_view *view, const struct ctfq_query_input *query,
			     struct ctfq_answer *answer)
{
	struct finder finder __uninitialized;
	int err;

	*answer = (struct ctfq_answer){};
	start(&finder, query, &answer->error);
	if (unlikely(query->from)) {
		finder.root = (struct ctfq_root){};
		err = start_from(&finder, view, query->from);
	} else {
		err = ctfq_parse_root(&finder.parser, &finder.root, &finder.search.name);
		if (err)
			return err;
		err = find_root(&finder, view, query->scope);
	}
	if (err)
		return check_rest(&finder, query->what, err);

	answer->dict = finder.dict->id;
	if (query->what == CTFQ_FIND_PATH)
		err = take_path(&finder, answer);
	else
		err = take_declarator(&finder, query->what, answer);
	answer->traits |= finder.search.alike ? CTFQ_ALIKE : 0;
	return err;
}

int ctfq_find(const struct ctfq_view *view, const struct ctfq_query_input *query,
	      struct ctfq_answer *answer)
{
	if (query->what <= CTFQ_FIND_PATH && !query->scope && !query->from &&
	    !view->kernel->peers && ctfq_shortcut(view->kernel->main, query, answer))
		return 0;
	return evaluate(view, query, answer);
}

/* Visits each definition of the expression's root. */
int ctfq_find_candidates(const struct ctfq_view *view, const struct ctfq_query_input *query,
			 void (*visit)(void *, enum ctfq_space, const struct ctfq_match *),
			 void *context, struct ctfq_error *error)
{
	struct finder finder = {};
	int err;

	start(&finder, query, error);
	err = ctfq_parse_root(&finder.parser, &finder.root, &finder.search.name);
	if (err)
		return err;
	err = check_rest(&finder, query->what, 0);
	if (err)
		return err;
	if (finder.root.has_handle)
		return ctfq_fail(error, -EINVAL, CTFQ_REASON_WANT_NAME, finder.root.span);
	err = choose_scope(&finder, view, query->scope);
	if (err)
		return err;
	err = ctfq_search_all(&finder.search, &finder.scope, visit, context);
	return err ? fail_root(&finder, err) : 0;
}

/* The type of @handle or, if that leads to a forward, its definition. */
int ctfq_find_definition(const struct ctfq_view *view, u64 handle, struct ctfq_match *definition,
			 struct ctfq_error *error)
{
	struct finder finder = { .parser = { .text = "", .error = error } };
	int err = start_from(&finder, view, handle);

	if (!err && ctfq_resolved(finder.dict, finder.type)->kind == CTFQ_KIND_FORWARD)
		err = define_forward(&finder);
	if (!err && ctfq_traits(finder.dict, finder.type) & CTFQ_WRAPPED)
		err = fail_step(&finder, -ENODATA, CTFQ_REASON_WRAPPED);
	*definition = (struct ctfq_match){ .dict = finder.dict, .type = finder.type };
	return err;
}
