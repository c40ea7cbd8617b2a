// SPDX-License-Identifier: GPL-2.0-or-later
/* Evaluating a query such as "file.f_inode->i_ino": look up its root name, then take each step. */
#include "find.h"
#include "ambiguity.h"

struct finder {
	struct ctfq_progress progress;
	struct ctfq_root root;
	struct ctfq_search search;
	/* This also holds where the query searches, and its count of work. */
	struct ctfq_ambiguity ambiguity;
	u32 nr_hops;
	/* A failure to store the pointers followed (hops).  It counts only if the path is valid. */
	int hops_error;
};

static noinline int fail_step(struct finder *finder, int err, enum ctfq_reason reason)
{
	const struct ctfq_parser *parser = &finder->progress.parser;
	const struct ctfq_step *step = &finder->progress.step;
	struct ctfq_span span = { step->start, step->kind ? parser->at - step->start : 0 };

	if (reason == CTFQ_REASON_NO_MEMBER) {
		span = (struct ctfq_span){ step->member.text - parser->text, step->member.length };
		if (err == -ENODATA)
			reason = CTFQ_REASON_OPAQUE;
	}
	return ctfq_fail(parser->error, err, err == -EOVERFLOW ? CTFQ_REASON_NONE : reason, span);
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
		reason = finder->root.has_handle ? CTFQ_REASON_UNLIKE : CTFQ_REASON_AMBIGUOUS;
	if (err == -ENOENT)
		reason = missing[finder->search.name.space];
	if (reason == CTFQ_REASON_NO_SYMBOL &&
	    finder->ambiguity.scope.catalog->main->lacks_variables)
		reason = CTFQ_REASON_NO_VARIABLES;
	return ctfq_fail(finder->progress.parser.error, err, reason, finder->root.span);
}

static __always_inline void start(struct finder *finder, const struct ctfq_question *query,
				  struct ctfq_error *error)
{
	finder->progress.parser = (struct ctfq_parser){ query->text, query->length, 0, error };
	finder->progress.step.kind = CTFQ_STEP_END;
	finder->progress.step.start = 0;
	finder->progress.nr_steps = 0;
	finder->progress.place = (struct ctfq_place){};
	finder->search.work = &finder->ambiguity.likeness.work;
	memset(&finder->ambiguity, 0, offsetof(struct ctfq_ambiguity, scope));
	finder->nr_hops = 0;
	finder->hops_error = 0;
}

/* Chooses what to search: by @id, or by the module's or file's name that is at @name in @text. */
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

static noinline int start_from_handle(struct finder *finder, const struct ctfq_view *view)
{
	struct ctfq_scope *scope = &finder->ambiguity.scope;
	u32 type;
	int err = ctfq_scope_by_handle(view, finder->root.handle, scope, &type);

	if (err)
		return fail_root(finder, err);
	finder->progress.place = (struct ctfq_place){ scope->dict, .root = scope->dict, .type = type,
						      .keeps_dict = scope->catalog->peers };
	/* From one of the kernel's types, a forward's definition may be in any module. */
	if (ctfq_catalog_is_base(scope->catalog, scope->dict))
		scope->dict = NULL;
	return 0;
}

static __always_inline int choose_root_scope(struct finder *finder, const struct ctfq_view *view,
					     u32 id)
{
	const struct ctfq_parser *parser = &finder->progress.parser;
	struct ctfq_scope *scope = &finder->ambiguity.scope;
	int err;

	if (likely(!id && !finder->root.scope.length)) {
		*scope = (struct ctfq_scope){ view->kernel };
		finder->search.scope = (struct ctfq_scope){ view->kernel };
		return 0;
	}
	err = ctfq_choose_scope(view, id, parser->text, finder->root.scope, scope, parser->error);
	finder->search.scope = *scope;
	return err;
}

/* If the name just sought has several definitions, checks that all give the same answer. */
static __always_inline int check_candidates(struct finder *finder, enum ctfq_what what)
{
	if (likely(!finder->search.several))
		return 0;
	if (!finder->ambiguity.checked)
		finder->ambiguity.doubts = 0;
	finder->ambiguity.checked = true;
	if (what == CTFQ_FIND_PATH)
		return ctfq_check_path_candidates(&finder->ambiguity, &finder->progress,
						  &finder->search);
	return ctfq_check_name_candidates(&finder->ambiguity, &finder->search);
}

static __always_inline int find_name(struct finder *finder, enum ctfq_what what)
{
	const struct ctfq_search *search = &finder->search;
	int err = ctfq_search(&finder->search);

	if (err)
		return err;
	finder->progress.place.dict = search->best.dict;
	finder->progress.place.root = search->best.dict;
	finder->progress.place.keeps_dict = search->scope.catalog->peers;
	finder->progress.place.type = search->best.type;
	return check_candidates(finder, what);
}

/* A path's root is a variable if the query says so, or if it is a bare name that no type has. */
static noinline int find_variable(struct finder *finder, struct ctfq_answer *answer)
{
	const struct ctfq_place *place = &finder->progress.place;
	struct ctfq_name *name = &finder->search.name;
	bool asked_for = name->space == CTFQ_SYMBOLS;
	int err;

	if (name->kind || name->spelling || finder->root.qualifier)
		return fail_root(finder, -ENOENT);
	name->space = CTFQ_SYMBOLS;
	err = find_name(finder, CTFQ_FIND_PATH);
	if (!err && ctfq_resolved(place->dict, place->type)->kind == CTFQ_KIND_FUNCTION)
		err = -ENOTDIR;
	if (!err)
		return ctfq_fail(&answer->error, 0, CTFQ_REASON_NONE, finder->root.span);
	/* Where the query did not ask for a variable, the likelier mistake is in a type's name. */
	if (!asked_for && (err == -ENOENT || err == -ENOTDIR)) {
		name->space = CTFQ_TYPES;
		return fail_root(finder, -ENOENT);
	}
	answer->value = CTFQ_FIND_SYMBOL;
	return fail_root(finder, err);
}

static __always_inline int find_root(struct finder *finder, const struct ctfq_view *view,
				     const struct ctfq_question *query, struct ctfq_answer *answer)
{
	bool is_path = query->what == CTFQ_FIND_PATH;
	int err;

	if (unlikely(finder->root.has_handle))
		return start_from_handle(finder, view);
	err = choose_root_scope(finder, view, query->scope);
	if (err)
		return err;
	if (unlikely(is_path && finder->search.name.space == CTFQ_SYMBOLS))
		return find_variable(finder, answer);
	err = find_name(finder, query->what);
	if (unlikely(err == -ENOENT && is_path))
		return find_variable(finder, answer);
	return err ? fail_root(finder, err) : 0;
}

static noinline int look_up_index(struct finder *finder, struct ctfq_answer *answer)
{
	struct ctfq_progress *progress = &finder->progress;
	const struct ctfq_key *name = &progress->step.member;
	struct ctfq_span span = { name->text - progress->parser.text, name->length };
	enum ctfq_reason reason = CTFQ_REASON_NONE;
	int err = ctfq_place_look_up_index(&progress->place, &progress->step,
					   &finder->ambiguity.scope, finder->search.work);

	if (!err)
		return 0;
	if (err == -ENOENT)
		reason = CTFQ_REASON_NO_ENUMERATOR;
	else if (err == -ENOTUNIQ)
		reason = CTFQ_REASON_AMBIGUOUS;
	else if (err == -ERANGE)
		reason = CTFQ_REASON_PAST_END;
	answer->value = CTFQ_FIND_ENUMERATOR;
	return ctfq_fail(&answer->error, err, reason, span);
}

/* Replaces a forward by its definition.  After a failure the place is still the forward. */
static noinline int define_forward(struct finder *finder, enum ctfq_what what)
{
	struct ctfq_progress *progress = &finder->progress;
	struct ctfq_place forward = progress->place;
	int err = ctfq_place_define(&progress->place, &finder->ambiguity.scope, &finder->search);

	if (err)
		return fail_step(finder, err, CTFQ_REASON_FORWARD);
	/* At a step that ambiguity.c has marked, the caller checks these definitions next. */
	if (!ctfq_step_is_marked(&finder->ambiguity, progress->nr_steps))
		err = check_candidates(finder, what);
	if (!err)
		return 0;
	progress->place = forward;
	return fail_step(finder, err, CTFQ_REASON_AMBIGUOUS_TARGET);
}

/* Enters what "->" or a subscript applies to, and reports a pointer to the caller as a hop. */
static noinline int enter(struct finder *finder, const struct ctfq_buffer *hops)
{
	struct ctfq_place *place = &finder->progress.place;
	struct ctfq_hop hop = { place->bit_offset, ctfq_handle(place->dict, place->type) };
	size_t at = finder->nr_hops * sizeof(hop);
	bool hopped;
	int err = ctfq_place_enter(place, &finder->progress.step, &hopped);

	if (err)
		return fail_step(finder, err, place->reason);
	if (!hopped)
		return 0;
	if (finder->nr_hops++ == CTFQ_MAX_HOPS)
		return fail_step(finder, -EOVERFLOW, CTFQ_REASON_NONE);
	if (!finder->hops_error && (!hops || at >= hops->size))
		finder->hops_error = -EMSGSIZE;
	if (!finder->hops_error)
		finder->hops_error = ctfq_buffer_write(hops, at, &hop, sizeof(hop));
	return 0;
}

/* The slow path for finishing a step, which handles forwards, marked steps and errors. */
static noinline int select_carefully(struct finder *finder)
{
	struct ctfq_progress *progress = &finder->progress;
	int err;

	if (ctfq_place_needs_definition(&progress->place, &progress->step)) {
		err = define_forward(finder, CTFQ_FIND_PATH);
		if (err)
			return err;
	}
	if (ctfq_step_is_marked(&finder->ambiguity, progress->nr_steps)) {
		err = ctfq_check_marked_step(&finder->ambiguity, progress);
		if (err)
			return fail_step(finder, err, CTFQ_REASON_AMBIGUOUS_TARGET);
	}
	err = ctfq_place_select(&progress->place, &progress->step, finder->search.work);
	return err ? fail_step(finder, err, progress->place.reason) : 0;
}

static __always_inline int take_step(struct finder *finder, const struct ctfq_question *query)
{
	struct ctfq_progress *progress = &finder->progress;
	struct ctfq_place *place = &progress->place;
	const struct ctfq_type *type;
	int err;
	u32 id;

	progress->nr_steps++;
	if (unlikely(progress->step.kind != CTFQ_STEP_DOT)) {
		err = enter(finder, query->hops);
		if (err || progress->step.kind == CTFQ_STEP_INDEX)
			return err ?: select_carefully(finder);
	}
	id = ctfq_resolve(place->dict, place->type);
	type = ctfq_type(place->dict, id);
	if (unlikely(!ctfq_has_members(type) || type->flags & CTFQ_WRAPPED ||
		     finder->ambiguity.any_marked))
		return select_carefully(finder);
	err = ctfq_place_select_member(place, id, &progress->step.member,
				       &finder->ambiguity.likeness.work);
	return unlikely(err) ? fail_step(finder, err, CTFQ_REASON_NO_MEMBER) : 0;
}

static __always_inline void describe(const struct finder *finder, struct ctfq_answer *answer)
{
	/* Read everything first: the compiler must assume that @answer aliases the dict. */
	const struct ctfq_place *place = &finder->progress.place;
	const struct ctfq_type *type = ctfq_type(place->dict, place->type);
	u32 kind = type->kind, resolved_kind = ctfq_resolved(place->dict, place->type)->kind;
	u64 handle = ctfq_handle(place->dict, place->type), size = ctfq_size(place->dict, type);
	u32 traits = ctfq_traits(place->dict, place->type) | place->doubts;

	answer->type = handle;
	answer->kind = kind;
	answer->resolved_kind = resolved_kind;
	answer->traits = traits;
	answer->size = traits & CTFQ_SIZED ? size : 0;
}

/* Turns the answer's type into an array of that type. */
static int derive_array(struct finder *finder, struct ctfq_answer *answer)
{
	const struct ctfq_step *step = &finder->progress.step;
	int err = step->named ? look_up_index(finder, answer) : 0;

	if (!err && answer->resolved_kind == CTFQ_KIND_FORWARD) {
		err = define_forward(finder, CTFQ_FIND_TYPE);
		if (!err)
			describe(finder, answer);
	}
	if (err)
		return err;
	if (check_mul_overflow(answer->size, step->number, &answer->size) ||
	    answer->size > CTFQ_MAX_TYPE_SIZE)
		return fail_step(finder, -EOVERFLOW, CTFQ_REASON_NONE);
	answer->kind = CTFQ_KIND_ARRAY;
	answer->resolved_kind = CTFQ_KIND_ARRAY;
	answer->traits &= step->unbounded ? CTFQ_WRAPPED : CTFQ_SIZED | CTFQ_WRAPPED | CTFQ_DOUBTS;
	/* An enumerator that gives the length may be doubtful. */
	answer->traits |= finder->progress.place.doubts;
	return 0;
}

/* Applies a "*", "[N]" or qualifier, which makes a type that the dict need not have. */
static noinline int derive(struct finder *finder, struct ctfq_answer *answer)
{
	const struct ctfq_step *step = &finder->progress.step;

	if (step->kind == CTFQ_STEP_QUALIFIER) {
		answer->kind = step->number;
	} else if (step->kind == CTFQ_STEP_STAR) {
		answer->kind = CTFQ_KIND_POINTER;
		answer->resolved_kind = CTFQ_KIND_POINTER;
		answer->size = finder->progress.place.dict->pointer_size;
		answer->traits = answer->size ? CTFQ_SIZED : 0;
	} else {
		int err = derive_array(finder, answer);

		if (err)
			return err;
	}
	answer->traits |= CTFQ_DERIVED;
	return 0;
}

/* Returns 1 with a step, 0 at the end, or -EINVAL. */
static __always_inline int next_step(struct finder *finder, enum ctfq_what what)
{
	struct ctfq_progress *progress = &finder->progress;

	if (progress->parser.at == progress->parser.length)
		return 0;
	if (ctfq_parse_step(&progress->parser, what, &progress->step))
		return -EINVAL;
	return progress->step.kind != CTFQ_STEP_END;
}

/* Parses the rest of the text after @err, since a syntax error takes precedence. */
static noinline int check_rest(struct finder *finder, enum ctfq_what what, int err)
{
	int more;

	do {
		more = next_step(finder, what);
	} while (more > 0);
	return more ?: err;
}

static __always_inline int take_path(struct finder *finder, const struct ctfq_question *query,
				     struct ctfq_answer *answer)
{
	const struct ctfq_place *place = &finder->progress.place;
	int more;

	while ((more = next_step(finder, CTFQ_FIND_PATH)) > 0) {
		int err;

		if (unlikely(ctfq_step_names_index(&finder->progress.step))) {
			err = look_up_index(finder, answer);
			if (err)
				return check_rest(finder, CTFQ_FIND_PATH, err);
		}
		err = take_step(finder, query);
		if (err) {
			answer->type = ctfq_handle(place->dict, place->type);
			return check_rest(finder, CTFQ_FIND_PATH, err);
		}
	}
	if (more)
		return more;

	answer->nr_hops = finder->nr_hops;
	if (unlikely(finder->hops_error))
		return fail_step(finder, finder->hops_error, CTFQ_REASON_NONE);
	describe(finder, answer);
	answer->bit_offset = place->bit_offset;
	answer->bit_size = place->bit_size;
	return 0;
}

static __always_inline int take_declarator(struct finder *finder, enum ctfq_what what,
					   struct ctfq_answer *answer)
{
	const struct ctfq_match *best = &finder->search.best;
	int more;

	describe(finder, answer);
	if (unlikely(finder->root.qualifier)) {
		answer->kind = finder->root.qualifier;
		answer->traits |= CTFQ_DERIVED;
	}
	while ((more = next_step(finder, what)) > 0) {
		int err = derive(finder, answer);

		if (err)
			return check_rest(finder, what, err);
	}
	if (more)
		return more;

	if (what == CTFQ_FIND_ENUMERATOR) {
		answer->value = ctfq_get(&best->dict->enumerators, best->entry, CTFQ_COL_VALUE);
		/* The value does not depend on the enum's size. */
		answer->traits &= ~CTFQ_DOUBTS;
		answer->traits |= ctfq_enumerator_doubts(best->dict, best->entry);
	}
	if (unlikely(answer->traits & CTFQ_WRAPPED))
		return ctfq_fail(&answer->error, -ENODATA, CTFQ_REASON_WRAPPED, finder->root.span);
	if (unlikely(answer->traits & CTFQ_DERIVED))
		ctfq_fail(&answer->error, 0, CTFQ_REASON_NONE, finder->root.span);
	return 0;
}

static noinline int read_root(struct finder *finder, const struct ctfq_question *query)
{
	struct ctfq_name *name = &finder->search.name;

	name->space = ctfq_space_of(query->what);
	if (query->flags & CTFQ_QUERY_VARIABLE)
		name->space = CTFQ_SYMBOLS;
	if (!query->from)
		return ctfq_parse_root(&finder->progress.parser, query->what, &finder->root, name);
	finder->root = (struct ctfq_root){ .handle = query->from, .has_handle = true };
	return 0;
}

static __always_inline int attempt(struct finder *finder, const struct ctfq_view *view,
				   const struct ctfq_question *query, struct ctfq_answer *answer,
				   bool thorough)
{
	struct ctfq_parser *parser = &finder->progress.parser;
	bool names_type = query->what <= CTFQ_FIND_PATH && !query->from &&
			  !(query->flags & CTFQ_QUERY_VARIABLE);
	int err = 0;

	if (unlikely(thorough || !names_type ||
		     !ctfq_take_struct(parser, &finder->root, &finder->search.name)))
		err = read_root(finder, query);
	if (err)
		return err;
	err = find_root(finder, view, query, answer);
	if (err)
		return check_rest(finder, query->what, err);

	answer->dict = finder->progress.place.dict->id;
	if (query->what == CTFQ_FIND_PATH)
		return take_path(finder, query, answer);
	return take_declarator(finder, query->what, answer);
}

/* Flags an answer whose definitions differ, and refuses one that may be wrong unless asked. */
static noinline int qualify(const struct finder *finder, u32 flags, struct ctfq_answer *answer)
{
	if (finder->ambiguity.checked)
		answer->traits |= finder->ambiguity.doubts;
	if (answer->traits & CTFQ_GUESSES && !(flags & CTFQ_QUERY_GUESS)) {
		*answer = (struct ctfq_answer){ .traits = answer->traits & CTFQ_GUESSES };
		return ctfq_fail(&answer->error, -ENODATA, CTFQ_REASON_DOUBTFUL,
				 (struct ctfq_span){ 0, finder->progress.parser.length });
	}
	if (finder->ambiguity.likeness.by_tag || finder->ambiguity.unlike)
		answer->traits |= CTFQ_ALIKE;
	if (finder->ambiguity.unlike)
		answer->type |= CTFQ_HANDLE_UNLIKE;
	return 0;
}

/* Work that a first attempt leaves out, since it seldom matters.  A retry adds it. */
enum {
	/* Allow for "struct MODULE:NAME", which ctfq_take_struct() cannot parse. */
	WHOLE_ROOT = BIT(0),
	/* Evaluate equal definitions in different modules one by one: see ambiguity.h. */
	EACH_DUPLICATE = BIT(1),
};

/* Fills all of @answer, and returns the negative of its error code. */
int ctfq_find(const struct ctfq_view *view, const struct ctfq_question *query,
	      struct ctfq_answer *answer)
{
	struct finder finder __uninitialized;

	if (unlikely(query->length > CTFQ_MAX_QUERY)) {
		*answer = (struct ctfq_answer){ .error.code = ENAMETOOLONG };
		return -ENAMETOOLONG;
	}
	for (unsigned int retry = 0;;) {
		unsigned int wanted = retry;
		int err;

		*answer = (struct ctfq_answer){};
		start(&finder, query, &answer->error);
		if (unlikely(retry & EACH_DUPLICATE))
			finder.ambiguity.each_duplicate = true;
		err = attempt(&finder, view, query, answer, retry & WHOLE_ROOT);
		if (likely(!err && !finder.ambiguity.checked && !(answer->traits & CTFQ_GUESSES)))
			return 0;
		if (err == -EINVAL)
			wanted |= WHOLE_ROOT;
		if (finder.ambiguity.approximate && (err == -ENOTUNIQ || finder.ambiguity.unlike))
			wanted |= EACH_DUPLICATE;
		if (wanted == retry)
			return err ?: qualify(&finder, query->flags, answer);
		retry = wanted;
	}
}

/* Visits each definition of the expression's root. */
int ctfq_find_candidates(const struct ctfq_view *view, const struct ctfq_question *query,
			 ctfq_visit_fn *visit, void *context, struct ctfq_error *error)
{
	struct finder finder = {};
	int err;

	start(&finder, query, error);
	err = read_root(&finder, query) ?: check_rest(&finder, query->what, 0);
	if (err)
		return err;
	if (finder.root.has_handle)
		return ctfq_fail(error, -EINVAL, CTFQ_REASON_WANT_NAME, finder.root.span);
	err = choose_root_scope(&finder, view, query->scope);
	if (err)
		return err;
	err = ctfq_search(&finder.search);
	if (err)
		return fail_root(&finder, err);
	return ctfq_search_visit(&finder.search, CTFQ_VISIT_DUPLICATES, visit, context);
}

/* The type of @handle or, if that leads to a forward, its definition. */
int ctfq_find_definition(const struct ctfq_view *view, u64 handle, struct ctfq_place *definition,
			 struct ctfq_error *error)
{
	struct finder finder = { .root = { .handle = handle, .has_handle = true } };
	const struct ctfq_place *place = &finder.progress.place;
	int err;

	start(&finder, &(struct ctfq_question){ .text = "" }, error);
	err = start_from_handle(&finder, view);
	if (!err && ctfq_is_forward(place->dict, place->type))
		err = define_forward(&finder, CTFQ_FIND_TYPE);
	if (!err && ctfq_traits(place->dict, place->type) & CTFQ_WRAPPED)
		err = fail_step(&finder, -ENODATA, CTFQ_REASON_WRAPPED);
	*definition = *place;
	return err;
}
