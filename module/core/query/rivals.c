// SPDX-License-Identifier: GPL-2.0-or-later
/* Taking a rival through a query beside the first candidate: see rivals.h. */
#include "core/dict/walk.h"
#include "rivals.h"

/* What the parts of a race return, besides an errno. */
enum { AGREED, GO_ON };

/* What a visit to the candidates needs. */
struct check {
	struct ctfq_rivals *rivals;
	const struct ctfq_progress *progress;
	const struct ctfq_match *best;
};

struct race {
	struct ctfq_rivals *rivals;
	/* The first candidate's. */
	struct ctfq_progress first;
	struct ctfq_place rival;
	/* The rival stands for its twins too. */
	bool has_twins;
	bool twins_by_tag;
};

/* Turns the result of ctfq_compare() into 0 or an errno. */
static int require_equal(int equal)
{
	if (equal < 0)
		return equal;
	return equal ? 0 : -ENOTUNIQ;
}

/* Size, sign and kind.  A forward has only a tag, which is compared with the structure. */
static bool same_summary(const struct ctfq_dict *dict, u32 id, const struct ctfq_dict *other_dict,
			 u32 other_id)
{
	const struct ctfq_type *a = ctfq_resolved(dict, id), *b = ctfq_resolved(other_dict, other_id);
	u32 traits = ctfq_traits(dict, id) ^ ctfq_traits(other_dict, other_id);

	return a->kind == b->kind && a->size == b->size && !(traits & (CTFQ_SIZED | CTFQ_SIGNED));
}

/* For an answer that is more than its type: it holds if only the structures differ. */
static int compare_leaves(struct ctfq_rivals *rivals, const struct ctfq_dict *dict, u32 id,
			  const struct ctfq_dict *other_dict, u32 other_id)
{
	bool agree = same_summary(dict, id, other_dict, other_id);
	int equal;

	if (agree && rivals->unlike)
		return 0;
	equal = ctfq_compare(dict, id, other_dict, other_id, &rivals->likeness);
	if (equal || !agree)
		return require_equal(equal);
	rivals->unlike = true;
	return 0;
}

static int finish(struct race *race)
{
	const struct ctfq_place *first = &race->first.place, *rival = &race->rival;
	struct ctfq_rivals *rivals = race->rivals;

	rivals->likeness.by_tag |= race->twins_by_tag;
	if (first->bit_offset != rival->bit_offset || first->bit_size != rival->bit_size)
		return -ENOTUNIQ;
	/* Without a step, the answer is the type itself. */
	if (!race->first.nr_steps)
		return require_equal(ctfq_compare(first->dict, first->type, rival->dict,
						  rival->type, &rivals->likeness));
	return compare_leaves(rivals, first->dict, first->type, rival->dict, rival->type);
}

/* Two that fail in the same way agree. */
static int judge(int first_error, int rival_error)
{
	if (first_error == -EOVERFLOW || rival_error == -EOVERFLOW)
		return -EOVERFLOW;
	if (first_error != rival_error)
		return -ENOTUNIQ;
	return first_error ? AGREED : GO_ON;
}

/* Whether every further step must go the same way for both. */
static bool have_met(const struct race *race)
{
	const struct ctfq_place *first = &race->first.place, *rival = &race->rival;
	const struct ctfq_type *type = ctfq_resolved(first->dict, first->type);

	if (race->has_twins || type != ctfq_resolved(rival->dict, rival->type) ||
	    first->bit_offset != rival->bit_offset || first->bit_size != rival->bit_size)
		return false;
	/* One forward can have a different definition in each dict. */
	return first->dict == rival->dict || (ctfq_has_members(type) && !first->keeps_dict);
}

static bool have_same_tag(const struct race *race)
{
	const struct ctfq_place *first = &race->first.place, *rival = &race->rival;

	return ctfq_same_tag(first->dict, ctfq_resolve(first->dict, first->type), rival->dict,
			     ctfq_resolve(rival->dict, rival->type));
}

/* Leaves the rest to the query, which will try every definition of the tag at this step. */
static int mark_step(struct race *race)
{
	struct ctfq_rivals *rivals = race->rivals;
	u32 step = race->first.nr_steps;

	rivals->approximate |= race->has_twins;
	rivals->likeness.by_tag |= race->twins_by_tag;
	if (!have_same_tag(race) || race->first.place.bit_offset != race->rival.bit_offset)
		return -ENOTUNIQ;
	if (!rivals->any_marked)
		memset(rivals->marked, 0, sizeof(rivals->marked));
	rivals->any_marked = true;
	rivals->marked[step / 64] |= BIT_ULL(step % 64);
	return AGREED;
}

static noinline int define_both(struct race *race)
{
	struct ctfq_search search = { .work = &race->rivals->likeness.work };
	const struct ctfq_step *step = &race->first.step;
	int first_error = 0, rival_error = 0;

	if (ctfq_place_needs_definition(&race->rival, step)) {
		rival_error = ctfq_place_define(&race->rival, &race->rivals->scope, &search);
		if (!rival_error && search.several)
			return mark_step(race);
	}
	if (ctfq_place_needs_definition(&race->first.place, step))
		first_error = ctfq_place_define(&race->first.place, &race->rivals->scope, &search);
	return judge(first_error, rival_error);
}

static int enter_both(struct race *race)
{
	struct ctfq_place *first = &race->first.place, *rival = &race->rival;
	bool same_offset = first->bit_offset == rival->bit_offset, hopped, rival_hopped;
	const struct ctfq_step *step = &race->first.step;
	enum ctfq_reason reason;
	int result = judge(ctfq_place_enter(first, step, &hopped, &reason),
			   ctfq_place_enter(rival, step, &rival_hopped, &reason));

	if (result != GO_ON)
		return result;
	if (hopped != rival_hopped || (hopped && !same_offset))
		return -ENOTUNIQ;
	if (have_met(race))
		return AGREED;
	/* Twins are equal up to here, but each has its own type behind the pointer. */
	if (race->has_twins && ctfq_has_tag(rival->dict, ctfq_resolve(rival->dict, rival->type)) &&
	    (hopped || ctfq_is_forward(rival->dict, rival->type)))
		return mark_step(race);
	return define_both(race);
}

static int select_both(struct race *race)
{
	const struct ctfq_step *step = &race->first.step;
	u32 *work = &race->rivals->likeness.work;
	enum ctfq_reason reason;

	if (!ctfq_spend(work, 1 + step->span.length / 8))
		return -EOVERFLOW;
	return judge(ctfq_place_select(&race->first.place, step, work, &reason),
		     ctfq_place_select(&race->rival, step, work, &reason));
}

static int run(struct race *race)
{
	struct ctfq_progress *first = &race->first;
	int result = GO_ON;

	while (result == GO_ON && !have_met(race)) {
		if (first->step.kind != CTFQ_STEP_END)
			result = select_both(race);
		/* The query reports a malformed step itself. */
		if (result != GO_ON || ctfq_parse_step(&first->parser, CTFQ_FIND_PATH, &first->step))
			break;
		if (first->step.kind == CTFQ_STEP_END)
			return finish(race);
		first->nr_steps++;
		result = enter_both(race);
	}
	return min_t(int, result, 0);
}

static int race_candidate(void *context, enum ctfq_space space, const struct ctfq_match *match)
{
	const struct check *check = context;
	struct ctfq_error ignored;
	struct race race = {
		.rivals = check->rivals,
		.first = *check->progress,
		.rival = check->progress->place,
		.has_twins = match->has_twins,
		.twins_by_tag = match->twins_by_tag,
	};

	race.first.parser.error = &ignored;
	race.rival.dict = match->dict;
	race.rival.type = match->type;
	return run(&race);
}

/* Source files stay apart even inside a type that they share, so none can stand for another. */
static unsigned int visit_flags(const struct ctfq_rivals *rivals)
{
	return rivals->each_twin || rivals->scope.catalog->peers ? CTFQ_VISIT_TWINS : 0;
}

/* The candidates of a path's root, or of a forward on the path. */
int ctfq_check_path_rivals(struct ctfq_rivals *rivals, const struct ctfq_progress *progress,
			   struct ctfq_search *search)
{
	struct check check = { rivals, progress };

	return ctfq_search_visit(search, visit_flags(rivals), race_candidate, &check);
}

/* Every definition of the tag that the query has come to. */
int ctfq_check_marked_step(struct ctfq_rivals *rivals, const struct ctfq_progress *progress)
{
	struct ctfq_search search = { .scope = rivals->scope, .work = &rivals->likeness.work };
	unsigned int flags = visit_flags(rivals) | CTFQ_VISIT_EVERYWHERE;
	struct check check = { rivals, progress };

	/* A twin may point to a type inside a function, but a forward never stands for one. */
	if (rivals->approximate)
		flags |= CTFQ_VISIT_LOCAL;
	ctfq_place_name_tag(&progress->place, &search.name);
	return ctfq_search_visit(&search, flags, race_candidate, &check);
}

static int compare_candidate(void *context, enum ctfq_space space, const struct ctfq_match *match)
{
	const struct check *check = context;
	const struct ctfq_match *best = check->best;
	struct ctfq_rivals *rivals = check->rivals;

	rivals->likeness.by_tag |= match->twins_by_tag;
	if (space != CTFQ_ENUMERATORS)
		return require_equal(ctfq_compare(best->dict, best->type, match->dict, match->type,
						  &rivals->likeness));
	if (best->dict->enumerators[best->entry].value !=
	    match->dict->enumerators[match->entry].value)
		return -ENOTUNIQ;
	return compare_leaves(rivals, best->dict, best->type, match->dict, match->type);
}

/* Leaves a forward that has no definition as it is. */
static int define_if_possible(struct ctfq_rivals *rivals, struct ctfq_place *place)
{
	struct ctfq_search search = { .work = &rivals->likeness.work };
	int err = ctfq_place_define(place, &rivals->scope, &search);

	return err == -ENODATA ? 0 : err;
}

/* Typedefs of equal forwards can stand for different definitions, each in its own dict. */
static int compare_definitions(void *context, enum ctfq_space space, const struct ctfq_match *match)
{
	const struct check *check = context;
	struct ctfq_place first = { .dict = check->best->dict, .type = check->best->type };
	struct ctfq_place rival = { .dict = match->dict, .type = match->type };
	int err = define_if_possible(check->rivals, &first);

	if (!err)
		err = define_if_possible(check->rivals, &rival);
	if (err)
		return err;
	return require_equal(ctfq_compare(first.dict, first.type, rival.dict, rival.type,
					  &check->rivals->likeness));
}

/* The candidates of a type, symbol or enumerator that is asked for by itself. */
int ctfq_check_name_rivals(struct ctfq_rivals *rivals, struct ctfq_search *search)
{
	const struct ctfq_match *best = &search->best;
	struct check check = { rivals, .best = best };

	if (search->name.space == CTFQ_TYPES && ctfq_is_forward(best->dict, best->type))
		return ctfq_search_visit(search, CTFQ_VISIT_TWINS, compare_definitions, &check);
	return ctfq_search_visit(search, 0, compare_candidate, &check);
}
