// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Finds the flags that an enum, a typedef or a glob stands for, and the order in which to try them.
 * Their values come from the type data.
 */
#include <fnmatch.h>

#include "constants.h"
#include "find.h"
#include "flag_families.h"
#include "flag_names.h"
#include "link/graph/buffer.h"
#include "link/graph/map.h"

/* The sorts of constant, in the order in which they are matched against a value. */
enum rank {
	/* A plain number, which matches only if the whole value equals it. */
	RANK_WHOLE,
	/* A number in a field. */
	RANK_FIELD,
	/* A name for several bits that is preferred to the names of the single bits. */
	RANK_COMBINATION,
	RANK_BIT,
	/* A name for several bits that is used only if the single bits have no names. */
	RANK_SEVERAL,
	RANK_ZERO,
};

struct candidate {
	struct flag flag;
	enum rank rank;
	/* Within a rank, candidates are sorted by @key, then @nr_words, then @index. */
	int key;
	/* Of several names for one value, the one with the fewest words comes first. */
	int nr_words;
	/* The order of definition. */
	size_t index;
};

struct candidates {
	DECLARE_VECTOR(struct candidate, list);
	bool numbers_bits;
	u64 mask;
};

static u64 mask_of_size(u64 size)
{
	return size && size < 8 ? BIT_ULL(size * 8) - 1 : ~0ULL;
}

static void add_candidate(struct candidates *candidates, const struct libctfq_entry *entry)
{
	struct candidate candidate = { .index = candidates->list.count };
	u64 bits = entry->value & mask_of_size(entry->size);

	if (candidates->numbers_bits && entry->value >= 64)
		return;
	if (candidates->numbers_bits)
		bits = BIT_ULL(entry->value);
	candidate.flag = (struct flag){
		entry->name, bits, bits ?: ~0ULL, entry->traits & CTFQ_DOUBTS & ~CTFQ_DOUBT_ENUM_SIZE };
	if (!bits)
		candidate.rank = RANK_ZERO;
	else
		candidate.rank = bits & (bits - 1) ? RANK_SEVERAL : RANK_BIT;
	vector_add(&candidates->list, candidate);
}

static void take_as_number(struct candidate *candidate)
{
	if (candidate->rank == RANK_ZERO)
		return;
	candidate->rank = RANK_WHOLE;
	candidate->flag.mask = ~0ULL;
	candidate->flag.is_number = true;
}

static int compare_candidates(const void *left, const void *right)
{
	const struct candidate *a = left, *b = right;

	if (a->rank != b->rank)
		return (int)a->rank - (int)b->rank;
	if (a->key != b->key)
		return a->key - b->key;
	if (a->nr_words != b->nr_words)
		return a->nr_words - b->nr_words;
	return (a->index > b->index) - (a->index < b->index);
}

/* Sorts @candidates into the result, and frees them.  Returns NULL if fail() has been called. */
static struct flag_names *finish(struct candidates *candidates, const char *title)
{
	struct flag_names *names = pool_alloc(sizeof(*names));
	size_t count = candidates->list.count;

	*names = (struct flag_names){ title, candidates->mask, .count = count };
	names->flags = pool_alloc((count + 1) * sizeof(*names->flags));
	if (count)
		qsort(candidates->list.at, count, sizeof(struct candidate), compare_candidates);
	for (size_t i = 0; i < count; i++)
		names->flags[i] = candidates->list.at[i].flag;
	free(candidates->list.at);
	return failed() ? NULL : names;
}

/*
 * Whether the enum has all of 1 to 5, and so holds plain numbers and not masks.  Having 1, 2 and 3
 * is not enough, since 3 may be the union of two flags.
 */
static bool counts_up(struct libctfq_entry **enumerators)
{
	u64 small = 0;

	libctfq_for_each(enumerators, enumerator)
		if (enumerator->value >= 1 && enumerator->value <= 5)
			small |= BIT(enumerator->value - 1);
	return small == BIT(5) - 1;
}

static const struct flag_names *names_of_enum(u64 type, u64 size, bool numbers_bits)
{
	struct candidates candidates = { .numbers_bits = numbers_bits, .mask = mask_of_size(size) };
	struct libctfq_entry **enumerators = members_of(type);
	bool are_numbers = !numbers_bits && counts_up(enumerators);
	struct flag_names *names;

	libctfq_for_each(enumerators, enumerator)
		add_candidate(&candidates, enumerator);
	for (size_t i = 0; are_numbers && i < candidates.list.count; i++)
		take_as_number(&candidates.list.at[i]);
	names = finish(&candidates, c_type(type));
	if (!names)
		return NULL;
	names->is_enum = true;
	names->has_aliases = true;
	names->counts_up = are_numbers;
	return names;
}

/* Whether a query for @entry's name finds its value.  Other definitions of it are ignored. */
static bool is_what_name_means(const struct libctfq_entry *entry, const char *glob)
{
	const char *colon = strpbrk(glob, ":`");
	const char *text = pool_printf("%.*s%s", colon ? (int)(colon + 1 - glob) : 0, glob,
				       entry->name);
	const struct libctfq_answer *answer = find_quietly(CTFQ_FIND_ENUMERATOR, text);

	return answer && answer->value == entry->value;
}

static u64 name_key(const char *name)
{
	return hash_bytes(name, strlen(name));
}

/*
 * Fills @unasked with the modules' dicts, whose names are to be ignored.  It stays empty if the
 * glob names a dict, or matches nothing in the kernel itself.
 */
static void find_unasked_dicts(struct libctfq_entry **entries, const char *glob, struct map *unasked)
{
	struct libctfq_dict **dicts;

	if (strpbrk(glob, ":`"))
		return;
	dicts = all_dicts();
	libctfq_for_each(dicts, dict)
		if (dict->parent && !dict->unit)
			map_set(unasked, dict->id, true);
	libctfq_for_each(entries, entry)
		if (!map_get(unasked, entry->dict))
			return;
	map_free(unasked);
	*unasked = (struct map){};
}

/* Adds the constants that match @glob and can be flags.  Returns how many names match at all. */
static int add_matches(struct candidates *candidates, const struct flag_family *family,
		       const char *glob)
{
	struct libctfq_failure *failure = NULL;
	struct libctfq_entry **entries;
	struct map counts = {}, unasked = {};
	int count = ctfq__names(source, CTFQ_FIND_ENUMERATOR, glob, &entries, &failure);

	entries = keep_entries(entries, failure);
	find_unasked_dicts(entries, glob, &unasked);
	libctfq_for_each(entries, entry)
		map_set(&counts, name_key(entry->name), map_get(&counts, name_key(entry->name)) + 1);
	libctfq_for_each(entries, entry) {
		if (map_get(&unasked, entry->dict) || flag_family_is_stray(family, entry->name) ||
		    is_other_constant(entry->name, glob, candidates->numbers_bits) ||
		    (map_get(&counts, name_key(entry->name)) > 1 && !is_what_name_means(entry, glob)))
			continue;
		add_candidate(candidates, entry);
		candidates->mask |= mask_of_size(entry->size);
	}
	map_free(&counts);
	map_free(&unasked);
	return max_t(int, count, 0);
}

/* Ranks the constants that lie inside @field's mask as its values, and drops the mask's name. */
static void apply_field(struct candidates *candidates, const struct flag_field *field)
{
	u64 mask = 0;
	size_t kept = 0;

	for (size_t i = 0; i < candidates->list.count; i++)
		if (!fnmatch(field->mask, candidates->list.at[i].flag.name, 0))
			mask |= candidates->list.at[i].flag.bits;
	for (size_t i = 0; i < candidates->list.count; i++) {
		struct candidate candidate = candidates->list.at[i];
		struct flag *flag = &candidate.flag;
		bool is_zero = field->zero && !strcmp(flag->name, field->zero);

		if (!strcmp(flag->name, field->mask))
			continue;
		if (mask && (flag->bits || is_zero) && !(flag->bits & ~mask)) {
			candidate.rank = RANK_FIELD;
			flag->mask = mask;
		}
		candidates->list.at[kept++] = candidate;
	}
	candidates->list.count = kept;
}

static bool has_value(const struct candidates *candidates, u64 bits)
{
	for (size_t i = 0; i < candidates->list.count; i++)
		if (candidates->list.at[i].flag.bits == bits &&
		    candidates->list.at[i].rank != RANK_WHOLE)
			return true;
	return false;
}

/* Whether some constant is @bit plus one or more bits of @field, and so extends that field. */
static bool counts_into(const struct candidates *candidates, u64 field, u64 bit)
{
	for (size_t i = 0; i < candidates->list.count; i++) {
		u64 bits = candidates->list.at[i].flag.bits;

		if (bits & field && (bits & ~field) == bit &&
		    candidates->list.at[i].rank != RANK_WHOLE)
			return true;
	}
	return false;
}

/* Returns the bits in which constants count 1, 2, 3 and so on, at any shift. */
static u64 counting_bits(const struct candidates *candidates)
{
	u64 all = 0;

	for (u64 one = 1; one < BIT_ULL(63); one *= 2) {
		u64 field = 3 * one;

		if (!has_value(candidates, one) || !has_value(candidates, 2 * one) ||
		    !has_value(candidates, field))
			continue;
		for (u64 bit = 4 * one; bit && counts_into(candidates, field, bit); bit *= 2)
			field |= bit;
		all |= field;
	}
	return all;
}

/* Detects numbers that do not count up, such as ETH_P_*: few of them are a single bit. */
static bool are_mostly_numbers(const struct candidates *candidates)
{
	size_t nr_of_rank[RANK_ZERO + 1] = {};

	for (size_t i = 0; i < candidates->list.count; i++)
		nr_of_rank[candidates->list.at[i].rank]++;
	return !nr_of_rank[RANK_FIELD] && nr_of_rank[RANK_SEVERAL] > 2 * nr_of_rank[RANK_BIT];
}

static int compare_names(const void *left, const void *right)
{
	const struct candidate *a = left, *b = right;

	return strcmp(a->flag.name, b->flag.name);
}

/*
 * Returns the candidates from @first on whose names have the same word after the @fixed bytes that
 * the glob spells out, as IOCB_CMD_* do in IOCB_*.  The candidates must be sorted by name.
 */
static struct candidates group_at(const struct candidates *candidates, size_t first, size_t fixed)
{
	struct candidates group = { .list = { .at = candidates->list.at + first, .count = 1 } };
	const char *name = group.list.at->flag.name, *end = strchr(name + fixed, '_');

	while (end && first + group.list.count < candidates->list.count &&
	       !strncmp(group.list.at[group.list.count].flag.name, name, end + 1 - name))
		group.list.count++;
	return group;
}

static size_t count_with_value(const struct candidates *candidates, u64 bits)
{
	size_t count = 0;

	for (size_t i = 0; i < candidates->list.count; i++)
		count += candidates->list.at[i].flag.bits == bits;
	return count;
}

/*
 * A group that counts up is a family of its own if a name outside it has its first value too.  Its
 * names are taken as numbers, so that they do not make the other names look like numbers.
 */
static void set_counting_groups_apart(struct candidates *candidates, const char *glob)
{
	const char *colon = strpbrk(glob, ":`");
	size_t fixed = strcspn(colon ? colon + 1 : glob, "*?[\\");
	struct candidates group;

	if (candidates->list.count)
		qsort(candidates->list.at, candidates->list.count, sizeof(struct candidate),
		      compare_names);
	for (size_t first = 0; first < candidates->list.count; first += group.list.count) {
		u64 field, one;

		group = group_at(candidates, first, fixed);
		field = counting_bits(&group);
		one = field & -field;
		if (!field || count_with_value(candidates, one) == count_with_value(&group, one))
			continue;
		for (size_t i = 0; i < group.list.count; i++)
			take_as_number(&group.list.at[i]);
	}
}

/*
 * Returns the bits of each mask that has its values named after it, as NLW has NLW_X4.  If their
 * single bits fill it, it only combines flags.  The names must be sorted.
 */
static u64 named_field_bits(const struct candidates *candidates)
{
	const struct candidate *end = candidates->list.at + candidates->list.count;
	u64 all = 0;

	for (const struct candidate *mask = candidates->list.at; mask < end; mask++) {
		u64 field = mask->flag.bits, named = 0;
		size_t length = strlen(mask->flag.name);

		if (mask->rank != RANK_SEVERAL || (field + (field & -field)) & field)
			continue;
		for (const struct candidate *value = mask + 1;
		     value < end && !strncmp(value->flag.name, mask->flag.name, length); value++)
			if (value->flag.name[length] == '_' && value->rank == RANK_BIT)
				named |= value->flag.bits;
		if (named && named != field && !(named & ~field))
			all |= field;
	}
	return all;
}

/*
 * Whether @bit is in a field of just two bits that does not start at bit 0.  One constant that
 * happens to equal two flags is enough to make counting_bits() see such a field.
 */
static bool is_in_narrow_field(u64 number_bits, u64 bit)
{
	u64 low = number_bits & (bit >> 1) ? bit >> 1 : bit;

	return low > 1 && (number_bits & 15 * (low >> 1)) == 3 * low;
}

/*
 * For a glob that flag_families.c does not know, a constant is a flag only if it is a single bit
 * outside counting_bits() and named_field_bits().  The others are taken as plain numbers.  Returns
 * whether the names count from the lowest bit, or are too few to tell.
 */
static bool find_unknown_numbers(struct candidates *candidates, const char *glob)
{
	u64 number_bits, flag_bits = 0;

	set_counting_groups_apart(candidates, glob);
	number_bits = are_mostly_numbers(candidates) ? ~0ULL : counting_bits(candidates);
	number_bits |= named_field_bits(candidates);
	for (size_t i = 0; i < candidates->list.count; i++) {
		struct candidate *candidate = &candidates->list.at[i];
		u64 bits = candidate->flag.bits;

		if (candidate->rank == RANK_SEVERAL) {
			take_as_number(candidate);
		} else if (candidate->rank == RANK_BIT && bits & number_bits) {
			take_as_number(candidate);
			candidate->flag.may_be_flag = is_in_narrow_field(number_bits, bits);
		} else if (candidate->rank == RANK_BIT) {
			flag_bits |= bits;
		}
	}
	return number_bits & 1 || flag_bits <= 3;
}

/* Finds numbers among flags by a second prefix: PF_INET is no task flag, as AF_INET exists. */
static void find_known_numbers(struct candidates *candidates, const char *start)
{
	for (size_t i = 0; start && i < candidates->list.count; i++) {
		struct candidate *candidate = &candidates->list.at[i];
		const char *twin = pool_printf("%s%s", start, candidate->flag.name + strlen(start));

		if (find_quietly(CTFQ_FIND_ENUMERATOR, twin))
			take_as_number(candidate);
	}
}

static int count_words(const char *name)
{
	int count = 1;

	for (name += strspn(name, "_"); *name; name++)
		count += *name == '_';
	return count;
}

/*
 * Among flags, a name for 0 seldom means "none": it may be a flag that the configuration lacks, or
 * the first number of another family.  So it is kept only if its name says so, and it is the only
 * such name or the family is known.  Among numbers, a sole name for 0 is kept.
 */
static void choose_zero(struct candidates *candidates, bool is_known, bool are_numbers)
{
	size_t nr_zeros = 0, kept = 0;

	for (size_t i = 0; i < candidates->list.count; i++)
		nr_zeros += candidates->list.at[i].rank == RANK_ZERO;
	for (size_t i = 0; i < candidates->list.count; i++) {
		const struct candidate *candidate = &candidates->list.at[i];
		const char *name = candidate->flag.name;
		bool means_none = !fnmatch("*_NONE", name, 0) || !strcmp(name, "TASK_RUNNING");
		bool is_shown = means_none ? is_known || nr_zeros == 1 : are_numbers && nr_zeros == 1;

		if (candidate->rank != RANK_ZERO || is_shown)
			candidates->list.at[kept++] = *candidate;
	}
	candidates->list.count = kept;
}

/*
 * Constants come in no useful order, so single bits are shown from the lowest.  O_SYNC is O_DSYNC
 * and a bit without a name of its own, so it must be tried before O_DSYNC.
 */
static void order_constants(struct candidates *candidates, bool prefers_combinations)
{
	u64 named_bits = 0;

	for (size_t i = 0; i < candidates->list.count; i++)
		if (candidates->list.at[i].rank == RANK_BIT)
			named_bits |= candidates->list.at[i].flag.bits;
	for (size_t i = 0; i < candidates->list.count; i++) {
		struct candidate *candidate = &candidates->list.at[i];
		u64 bits = candidate->flag.bits;

		if (candidate->rank == RANK_SEVERAL && (prefers_combinations || bits & ~named_bits))
			candidate->rank = RANK_COMBINATION;
		candidate->nr_words = count_words(candidate->flag.name);
		if (candidate->rank == RANK_BIT)
			candidate->key = __builtin_ctzll(bits);
		else if (candidate->rank != RANK_FIELD)
			candidate->key = -__builtin_popcountll(bits);
	}
}

static const struct flag_names *names_of_constants(const struct flag_family *family,
						   bool numbers_bits)
{
	struct candidates candidates = { .numbers_bits = numbers_bits };
	bool is_known = flag_family_find(family->name), are_numbers = false;
	struct flag_names *names;
	int count = 0;

	for (const char *const *glob = family->globs; *glob; glob++)
		count += add_matches(&candidates, family, *glob);
	if (!count && !failed())
		fail(ENOENT, "no constant matches '%s'%s", family->globs[0],
		     has_constants() ? "" : ": " NO_CONSTANTS_REMEDY);
	for (const struct flag_field *field = flag_fields; field->mask && !numbers_bits; field++)
		apply_field(&candidates, field);
	if (!numbers_bits && is_known)
		find_known_numbers(&candidates, family->numbers_start);
	else if (!numbers_bits)
		are_numbers = find_unknown_numbers(&candidates, family->name);
	choose_zero(&candidates, is_known, are_numbers);
	order_constants(&candidates, family->prefers_combinations);
	names = finish(&candidates, family->name);
	if (names)
		names->has_aliases = family->has_aliases;
	return names;
}

/* Returns the family of the first typedef, from @type inwards, that names one; or NULL. */
static const struct flag_family *family_of_type(u64 type)
{
	struct ctfq_description is;

	for (is = describe(type); is.kind >= CTFQ_KIND_TYPEDEF; is = describe(is.referenced))
		if (is.kind == CTFQ_KIND_TYPEDEF && flag_family_find(name_of_type(is.type)))
			return flag_family_find(name_of_type(is.type));
	return NULL;
}

/* Refuses type data without #defines, since its few enumerators would name only some bits. */
static const struct flag_names *names_of_typedef(const struct flag_family *family,
						 bool numbers_bits)
{
	if (has_constants())
		return names_of_constants(family, numbers_bits);
	fail(ENODATA, "the flags of %s are #defines, which these types lack: " NO_CONSTANTS_REMEDY,
	     family->name);
	return NULL;
}

const struct flag_names *flag_names_of_type(u64 type, bool numbers_bits)
{
	struct ctfq_description is = describe_resolved(type);
	const struct flag_family *family;

	if (is.kind == CTFQ_KIND_ENUM || is.tag_kind == CTFQ_KIND_ENUM)
		return names_of_enum(type, is.type_size, numbers_bits);
	family = family_of_type(type);
	if (family)
		return names_of_typedef(family, numbers_bits);
	if (!failed())
		fail(ENOTDIR, "%s: the type is not an enum; for #defines, give a glob such as 'O_*'",
		     c_type(type));
	return NULL;
}

/* Whether @text is a glob, and not a type such as "char *" or a path such as "a.b" or "a[2]". */
static bool is_glob(const char *text)
{
	const char *name = strpbrk(text, ":`") ?: text;

	if (strpbrk(name, " .>"))
		return false;
	return strpbrk(name, "*?") ||
	       (strchr(name, '[') && !find_quietly(CTFQ_FIND_PATH, text));
}

const struct flag_names *flag_names_find(const char *text, bool numbers_bits)
{
	const struct flag_family unknown = { text, { text } };
	u64 type;

	if (is_glob(text))
		return names_of_constants(flag_family_find(text) ?: &unknown, numbers_bits);
	type = find_certain_type(text);
	return type ? flag_names_of_type(type, numbers_bits) : NULL;
}
