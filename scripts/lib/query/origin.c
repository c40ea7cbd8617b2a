// SPDX-License-Identifier: GPL-2.0-or-later
/* Picking definitions of a name by what ctfq-link has recorded of where they come from. */
#include "labels.h"
#include "lib/platform/words.h"
#include "origin.h"

struct file_search {
	struct ctfq *ctfq;
	struct ctfq_list_request request;
	const char *file;
	/* The struct libctfq_entry of each definition that the file has. */
	struct collection picked;
	bool picked_all;
};

/* As backend_entries(), but a name that is not found gives 0 and NULL. */
static int list_candidates(struct ctfq *ctfq, const struct ctfq_list_request *request,
			   struct libctfq_entry ***candidates)
{
	struct ctfq_error error;
	int count = backend_entries(ctfq, request, candidates, &error);

	return count == -ENOENT ? 0 : count;
}

static bool path_ends_in(const char *path, const char *file)
{
	size_t length = strlen(path), wanted = strlen(file);

	return ends_with(path, file) && (length == wanted || path[length - wanted - 1] == '/');
}

/* Returns the path of the one file that defines @type, or NULL if it has none or several. */
static const char *only_file_of(struct libctfq_entry *const *files, u64 type)
{
	const char *path = NULL;

	libctfq_for_each(files, file) {
		if (file->type != type)
			continue;
		if (path)
			return NULL;
		path = file->name;
	}
	return path;
}

/*
 * If b.c includes a.c and gets another type from it, that type has both files.  "a.c" then means
 * the type that a.c has by itself.  Returns whether @file is such an a.c, listed for b.c's type.
 */
static bool is_included(struct libctfq_entry *const *candidates, struct libctfq_entry *const *files,
			const struct libctfq_entry *file)
{
	if (!ends_with(file->name, ".c") || only_file_of(files, file->type))
		return false;
	libctfq_for_each(candidates, other)
		if (other->kind == file->kind &&
		    !strcmp(only_file_of(files, other->type) ?: "", file->name))
			return true;
	return false;
}

static bool is_from_file(const char *wanted, struct libctfq_entry *const *candidates,
			 struct libctfq_entry *const *files, u64 type)
{
	libctfq_for_each(files, file)
		if (file->type == type && path_ends_in(file->name, wanted) &&
		    !is_included(candidates, files, file))
			return true;
	return false;
}

/* Picks the candidates in the request's scope that the file defines; with @own, no parent's. */
static int pick_in_scope(struct file_search *search, bool own)
{
	struct libctfq_entry **candidates, **files = NULL;
	int count = list_candidates(search->ctfq, &search->request, &candidates);
	size_t before = search->picked.count;
	int err = min_t(int, count, 0);
	struct ctfq_error error;

	for (int i = 0; i < count && err >= 0; i++) {
		if (!i || candidates[i]->dict != candidates[i - 1]->dict) {
			free(files);
			err = labels_source_files(search->ctfq, candidates[i]->dict, &files,
						  &error);
		}
		if (err >= 0 && (!own || candidates[i]->dict == search->request.scope) &&
		    is_from_file(search->file, candidates, files, candidates[i]->type))
			err = collection_add(&search->picked, candidates[i]);
	}
	if (search->picked.count > before)
		search->picked_all = !before && search->picked.count == count;
	free(files);
	free(candidates);
	return min_t(int, err, 0);
}

/* Tries each dict that knows such a file, since the kernel's definition hides a module's. */
static int pick_in_each_dict(struct file_search *search)
{
	struct libctfq_entry **files;
	struct ctfq_error error;
	int count = labels_source_files(search->ctfq, search->request.scope, &files, &error);
	int err = min_t(int, count, 0);

	search->request.scope = 0;
	for (int i = 0; i < count && !err; i++) {
		if (files[i]->dict == search->request.scope ||
		    !path_ends_in(files[i]->name, search->file))
			continue;
		search->request.scope = files[i]->dict;
		err = pick_in_scope(search, true);
	}
	free(files);
	return err;
}

int origin_pick_by_file(struct ctfq *ctfq, const struct ctfq_list_request *request,
			const char *file, struct libctfq_entry ***picked, bool *all)
{
	struct file_search search = {
		ctfq, *request, file, { sizeof(***picked), .nr_strings = 1 },
	};
	int err = pick_in_scope(&search, false);

	if (!err && !search.picked.count)
		err = pick_in_each_dict(&search);
	*all = search.picked_all;
	return collection_finish(&search.picked, err, picked);
}

enum place { ELSEWHERE, SOURCE_FILES_ONLY, HEADER };

static enum place place_of(struct libctfq_entry *const *files, u64 type)
{
	bool in_source = false, in_other = false;

	libctfq_for_each(files, file) {
		if (file->type != type)
			continue;
		if (ends_with(file->name, ".h"))
			return HEADER;
		if (ends_with(file->name, ".c"))
			in_source = true;
		else
			in_other = true;
	}
	return in_source && !in_other ? SOURCE_FILES_ONLY : ELSEWHERE;
}

/* Picks the headers' definitions, if each of the others is known to be private. */
static int prefer_header(struct ctfq *ctfq, struct libctfq_entry *const *candidates,
			 struct collection *picked)
{
	struct libctfq_entry **files;
	struct ctfq_error error;
	int count = labels_source_files(ctfq, candidates[0]->dict, &files, &error), err = 0;
	bool all_known = true;

	if (count < 0)
		return count;
	libctfq_for_each(candidates, candidate)
		all_known &= place_of(files, candidate->type) != ELSEWHERE;
	libctfq_for_each(candidates, candidate)
		if (!err && all_known && place_of(files, candidate->type) == HEADER)
			err = collection_add(picked, candidate);
	free(files);
	return err;
}

static int prefer_global(struct ctfq *ctfq, const struct libctfq_entry *candidate,
			 struct collection *picked)
{
	struct libctfq_entry **globals;
	struct ctfq_error error;
	int count = labels_globals(ctfq, candidate->dict, &globals, &error);
	int err = min_t(int, count, 0);

	for (int i = 0; i < count && !err; i++)
		if (!strcmp(globals[i]->name, candidate->name))
			err = collection_add(picked, globals[i]);
	free(globals);
	return err;
}

int origin_pick_preferred(struct ctfq *ctfq, const struct ctfq_list_request *request,
			  struct libctfq_entry ***picked)
{
	struct collection preferred = { sizeof(***picked), .nr_strings = 1 };
	struct libctfq_entry **candidates;
	int count = list_candidates(ctfq, request, &candidates), err = min_t(int, count, 0);
	bool one_dict = count > 0;

	for (int i = 1; i < count; i++)
		one_dict &= candidates[i]->dict == candidates[0]->dict;
	if (one_dict && request->what == CTFQ_FIND_TYPE)
		err = prefer_header(ctfq, candidates, &preferred);
	else if (one_dict && request->what == CTFQ_FIND_SYMBOL)
		err = prefer_global(ctfq, candidates[0], &preferred);
	free(candidates);
	return collection_finish(&preferred, err, picked);
}
