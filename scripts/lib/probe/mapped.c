// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Finding the functions to probe in the code map, a file that ctfq-link --map makes from the
 * kernel's DWARF.  It lists each function's sites, which are the places where its code starts: its
 * symbol, its clones and its inlined copies.
 */
#include "lib/platform/words.h"
#include "mapped.h"

bool is_mapped(const struct probe_context *context, const char *module)
{
	return context->map &&
	       !job_optional(context->job, ctfq__map_check_running(context->map, module, NULL));
}

static int compare_sites(const void *left, const void *right)
{
	const struct libctfq_site *a = *(const struct libctfq_site *const *)left;
	const struct libctfq_site *b = *(const struct libctfq_site *const *)right;

	if (a->function_id != b->function_id)
		return a->function_id < b->function_id ? -1 : 1;
	if (a->kind != b->kind)
		return a->kind < b->kind ? -1 : 1;
	return (a > b) - (a < b);
}

/*
 * Keeps the sites in vmlinux and in loaded modules, and returns their count.  If the types come
 * from a file, sites in modules are kept only when vmlinux has none.
 */
static u32 keep_loaded(const struct probe_context *context, struct libctfq_site **sites)
{
	const char *module = NULL;
	bool is_loaded = true, any_in_kernel = false;
	u32 count = 0;

	libctfq_for_each(sites, site)
		any_in_kernel |= !site->address.module;
	libctfq_for_each(sites, site) {
		const char *other = site->address.module;

		if (other && (!module || strcmp(module, other))) {
			module = other;
			is_loaded = job_is_live(context->job) ? is_mapped(context, module) :
								!any_in_kernel;
		}
		if (!other || is_loaded)
			sites[count++] = site;
	}
	return count;
}

struct definition *definitions_find(struct probe_context *context, const char *text)
{
	struct job *job = context->job;
	struct definition *first = NULL, **last = &first;
	struct libctfq_failure *failure = NULL;
	struct libctfq_site **sites;
	u32 count, end;

	if (!context->map)
		return NULL;
	if (ctfq__sites(context->map, text, &sites, &failure) == -ENOENT) {
		ctfq__free(failure);
		return NULL;
	}
	if (!job_system_succeeded(job, failure) || !job_keep(job, sites))
		return NULL;
	count = keep_loaded(context, sites);
	qsort(sites, count, sizeof(*sites), compare_sites);
	for (u32 start = 0; start < count; start = end, last = &(*last)->next) {
		for (end = start;
		     end < count && sites[end]->function_id == sites[start]->function_id;)
			end++;
		*last = job_alloc(job, sizeof(**last) + (end - start + 1) * sizeof(*sites));
		if (!*last)
			return NULL;
		(*last)->nr_sites = end - start;
		memcpy((*last)->sites, sites + start, (end - start) * sizeof(*sites));
	}
	return first;
}

/* A kprobe that names no module matches the modules' symbols too. */
static bool has_unique_symbol(const struct probe_context *context, const struct libctfq_site *site)
{
	u32 copies = 0;

	if (!site->unique_symbol || !context->kallsyms)
		return site->unique_symbol;
	kallsyms_for_each(context->kallsyms, symbol) {
		if (*symbol->name != *site->symbol || strcmp(symbol->name, site->symbol))
			continue;
		if (!site->address.module || kernel_symbol_is_in(symbol, site->address.module))
			copies++;
	}
	return copies == 1;
}

/* Fills @site from @mapped.  Returns NULL, or the reason why no kprobe can go there. */
static const char *take_site(struct probe_context *context, const struct libctfq_site *mapped,
			     struct site *site)
{
	static const enum site_kind kinds[] = {
		[LIBCTFQ_SITE_ENTRY] = SITE_ENTRY,
		[LIBCTFQ_SITE_CLONE] = SITE_CLONE,
		[LIBCTFQ_SITE_INLINED] = SITE_INLINED,
	};
	u64 address;

	*site = (struct site){ kinds[mapped->kind], mapped->symbol, mapped->offset,
			       mapped->address.module, .mapped = mapped };
	if (mapped->refused)
		return mapped->refused;
	if (mapped->symbol[strspn(mapped->symbol, NAME_BYTES ".")] ||
	    (site->module && site->module[strspn(site->module, NAME_BYTES)]))
		return "in a symbol that a kprobe cannot name";
	if (has_unique_symbol(context, mapped))
		return NULL;
	if (!site->module && mapped->address.base)
		site->address = job_printf(context->job, "_text+%llu", mapped->address.offset);
	else if (context_resolve(context, &mapped->address, &address))
		site->address = job_printf(context->job, "%#llx", address);
	return site->address ? NULL :
			       "in a symbol whose name is shared, and whose address is hidden";
}

static bool take_sites(struct target *target, const struct definition *definition)
{
	struct job *job = target->context->job;
	struct site **last = &target->sites;
	const char *first_cause = NULL;

	libctfq_for_each(definition->sites, mapped) {
		struct site *site = job_alloc(job, sizeof(*site));
		const char *cause;

		if (!site)
			return false;
		cause = take_site(target->context, mapped, site);
		first_cause = first_cause ?: cause;
		if (cause) {
			target->nr_refused++;
			context_warn(target->context, "not traced: %s, where it is %s",
				     target->function, cause);
			continue;
		}
		context_use_module(target->context, site->module);
		*last = site;
		last = &site->next;
	}
	return target->sites || job_fail(job, EPERM, "%s has no site that takes a kprobe: it is %s",
					 target->function, first_cause);
}

/* Several statics can share a name, and the type data may have only another's prototype. */
static bool prototype_fits(struct job *job, u64 type, const struct libctfq_site *site)
{
	u32 count = 0;

	if (type_resolve(job, type).kind != CTFQ_KIND_FUNCTION)
		return false;
	libctfq_for_each(type_members(job, type), typed) {
		const struct libctfq_parameter *mapped = site->parameters[count++];

		if (!mapped || !type_fits_text(job, typed->type, mapped->size, mapped->type) ||
		    (*typed->name && *mapped->name && strcmp(typed->name, mapped->name)))
			return false;
	}
	return count == site->nr_parameters;
}

/* Returns NULL unless exactly one prototype of that name fits. */
static const struct libctfq_entry *find_prototype(struct job *job, const char *name,
						  const struct libctfq_site *site, bool *alike)
{
	const struct libctfq_answer *answer = job_seek(job, 0, CTFQ_FIND_SYMBOL, name);
	const struct libctfq_entry *found = NULL;

	*alike = answer && answer->traits & CTFQ_ALIKE;
	libctfq_for_each(job_seek_symbols(job, name), candidate) {
		if (!prototype_fits(job, candidate->type, site))
			continue;
		if (found && !answer)
			return NULL;
		if (!found || type_resolve(job, candidate->type).traits & CTFQ_PLACED)
			found = candidate;
	}
	return found;
}

/*
 * Parameter names come from the code map.  Without a prototype a parameter's type is left 0, and
 * is looked up when an expression uses it.
 */
static bool take_parameters(struct target *target, const struct libctfq_site *site)
{
	struct job *job = target->context->job;
	struct libctfq_entry **typed = target->type ? type_members(job, target->type) : NULL;

	target->parameters =
		job_alloc(job, (site->nr_parameters + 1) * sizeof(*target->parameters));
	if (job_failed(job))
		return false;
	for (u32 i = 0; i < site->nr_parameters; i++) {
		target->parameters[i] = typed ? typed[i] : job_alloc(job, sizeof(**typed));
		if (!target->parameters[i])
			return false;
		if (*site->parameters[i]->name || !typed)
			target->parameters[i]->name = site->parameters[i]->name;
	}
	return true;
}

/*
 * Whether to seek a kernel function's prototype without "vmlinux:", since the kernel's types may
 * have another name in a file.  That is avoided for an inlined function if "vmlinux" exists: those
 * often have no prototype, and a miss would read the types of every module in the file.
 */
static bool may_be_outside_vmlinux(struct job *job, const struct libctfq_site *first)
{
	return first->kind != LIBCTFQ_SITE_INLINED || !job_has_vmlinux(job);
}

/*
 * The type data may omit a function that is always inlined.  The prototype of another function of
 * its name may then seem to fit, and still mean another struct by a tag.
 */
static bool may_be_anothers_prototype(struct probe_context *context,
				      const struct libctfq_site *first)
{
	const char *module = first->address.module;
	struct libctfq_site **sites = NULL;

	if (first->kind != LIBCTFQ_SITE_INLINED)
		return false;
	job_optional(context->job, ctfq__sites(context->map, first->function, &sites, NULL));
	if (!job_keep(context->job, sites))
		return true;
	libctfq_for_each(sites, site)
		if (site->kind != LIBCTFQ_SITE_INLINED &&
		    (!site->address.module || !strcmp(site->address.module, module ?: "")))
			return true;
	return false;
}

struct target *definition_target(struct probe_context *context, const struct definition *definition)
{
	struct job *job = context->job;
	const struct libctfq_site *first = definition->sites[0];
	struct target *target = job_alloc(job, sizeof(*target));
	const struct libctfq_entry *prototype;
	const char *name;

	if (!target)
		return NULL;
	*target = (struct target){
		.context = context,
		.function = first->function,
		.module = first->address.module,
		.machine = ctfq__map_info(context->map)->machine,
		.is_mapped = true,
	};
	name = job_printf(job, "%s:%s", target->module ?: "vmlinux", target->function);
	prototype = find_prototype(job, name, first, &target->alike);
	if (!prototype && !target->module && may_be_outside_vmlinux(job, first))
		prototype = find_prototype(job, target->function, first, &target->alike);
	if (prototype && may_be_anothers_prototype(context, first))
		prototype = NULL;
	if (prototype) {
		target->type = prototype->type;
		target->may_be_changed = target_may_be_changed(target, prototype->dict);
	}
	if (!take_parameters(target, first))
		return NULL;
	target->has_parameters = first->described || prototype;
	if (!is_name(target->function))
		job_fail(job, EINVAL, "%s: a kprobe cannot name this function", target->function);
	return !job_failed(job) && take_sites(target, definition) ? target : NULL;
}

static const char *file_of(struct job *job, const struct definition *definition)
{
	const struct libctfq_site *site = definition->sites[0];
	const char *file = site->function_file ?: "";

	if (!site->address.module)
		return file;
	return job_printf(job, "%s%s%s", site->address.module, *file ? ":" : "", file);
}

/* Of several functions with one name, picks the only one that is not always inlined. */
static const struct definition *pick_definition(struct probe_context *context,
						const struct definition *all)
{
	struct job *job = context->job;
	const char *name = all->sites[0]->function, *choices = "";
	const struct definition *chosen = all;
	u32 nr_with_symbol = 0, count = 0;

	for (const struct definition *each = all; each; each = each->next, count++) {
		choices = job_printf(job, "%s%s%s:%s", choices, count ? ", " : "",
				     file_of(job, each), name);
		if (each->sites[0]->kind != LIBCTFQ_SITE_INLINED) {
			chosen = each;
			nr_with_symbol++;
		}
	}
	if (count > 1 && nr_with_symbol != 1) {
		job_fail(job, ENOTUNIQ, "%u functions are named %s: choose one of %s", count, name,
			 choices);
		return NULL;
	}
	if (count > 1)
		context_warn(context, "%u functions are named %s, and this is %s:%s, of %s", count,
			     name, file_of(job, chosen), name, choices);
	return chosen;
}

/* Only the map knows source files.  A file's name has a dot or a slash, and a module's has none. */
static bool names_file(const char *text)
{
	const char *colon = strrchr(text, ':');

	return colon && text + strcspn(text, "./") < colon;
}

/*
 * Fails for a FILE:NAME that was not found.  If there is no map, the error from opening one says
 * why.
 */
static void refuse_unmapped(const struct probe_context *context, const char *text)
{
	struct libctfq_failure *failure = NULL;

	if (!context->map)
		ctfq__map_close(ctfq__map_open(NULL, NULL, &failure));
	if (job_system_succeeded(context->job, failure))
		job_fail(context->job, ENOENT,
			 "the code map has no function %s in the kernel or a loaded module", text);
}

/* A file's types do not say where a function ends.  In the running kernel, kallsyms does. */
static void check_offset(const struct probe_context *context, const char *text)
{
	struct libctfq_failure *failure = NULL;
	struct libctfq_where *where;

	if (ctfq__where(context->map, text, 0, &where, &failure) == -ERANGE)
		job_succeeded(context->job, failure);
	else
		ctfq__free(failure);
	ctfq__free(where);
}

struct target *target_find_anywhere(struct probe_context *context, const char *text)
{
	struct job *job = context->job;
	const struct definition *definition = NULL;

	if (!strchr(text, '+') && !strstr(text, TRACEPOINT_ITERATOR) && !strpbrk(text, "*?["))
		definition = definitions_find(context, text);
	if (definition)
		definition = pick_definition(context, definition);
	if (definition)
		return definition_target(context, definition);
	if (!job_failed(job) && job_is_live(job) && names_file(text))
		refuse_unmapped(context, text);
	if (context->map && !job_is_live(job) && strchr(text, '+'))
		check_offset(context, text);
	return job_failed(job) ? NULL : target_find_unmapped(context, text);
}
