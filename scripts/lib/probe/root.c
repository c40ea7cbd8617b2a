// SPDX-License-Identifier: GPL-2.0-or-later
/* Resolves the name at the start of an expression.  $NAME is a built-in, and @NAME a variable. */
#include "lib/kernel/variable.h"
#include "lib/platform/words.h"
#include "named_type.h"
#include "root.h"

/*
 * Looks up a parameter's type from the C text that ctfq-link --map recorded for it.  The type data
 * may lack the pointer type itself, so "T *" is handled as a cast to a pointer to T.
 */
static bool take_mapped_type(const struct target *target, const struct site *site, u32 index,
			     struct operand *operand)
{
	struct job *job = target->context->job;
	const struct libctfq_parameter *parameter = site->mapped->parameters[index];
	const char *text = parameter->type;
	const struct libctfq_answer *type;

	if (!*text)
		return job_fail(job, ENODATA,
				"the type of %s has no name, and the type data lacks %s",
				parameter->name, target->function);
	if (strchr(text, '[') || strchr(text, '*') != strrchr(text, '*'))
		text = "void *";
	/* A pointer to one of several types can still be shown, or cast. */
	operand->alike = strchr(text, '*') && named_type_is_ambiguous(job, site, text);
	type = named_type_of_parameter(job, site, operand->alike ? "void *" : text);
	if (!type)
		return false;
	if (type->size != parameter->size)
		return job_fail(job, ENODATA, "the type data's %s is not that of %s", text,
				parameter->name);
	context_use_dict(target->context, type->dict);
	operand->leaf.type = type->named;
	operand->cast_to_pointer = strchr(text, '*');
	return true;
}

static bool at_parameter(const struct target *target, const struct site *site, u32 index,
			 struct operand *operand)
{
	if (!target_place(target, site, index, &operand->object))
		return false;
	operand->leaf.type = target->parameters[index]->type;
	operand->root = operand->object.on_stack ? ROOT_STACK : ROOT_REGISTER;
	if (operand->object.pieces)
		operand->root = ROOT_MAPPED;
	operand->alike = target->alike;
	return operand->leaf.type || take_mapped_type(target, site, index, operand);
}

static bool at_retval(const struct target *target, const struct site *site,
		      struct operand *operand)
{
	struct job *job = target->context->job;
	struct ctfq_description is;
	u64 type;

	if (!target_has_result(target, site))
		return false;
	type = type_resolve(job, target->type).referenced;
	is = type_resolve(job, type);
	if (is.kind == CTFQ_KIND_VOID)
		return job_fail(job, ENOTDIR, "%s returns nothing", target->function);
	if (!abi_is_in_one_register(job, type))
		return job_fail(job, ENOTDIR, "%s returns %s, which is not one integer or pointer",
				target->function, type_text(job, type));
	operand->object.route.origin = "$retval";
	operand->leaf.type = type;
	operand->root = ROOT_RETVAL;
	operand->alike = target->alike;
	return true;
}

static bool at_current(struct operand *operand)
{
	LIBCTFQ_OPTS(libctfq_query, query, .what = CTFQ_FIND_TYPE, .text = "struct task_struct",
		     .flags = CTFQ_QUERY_GUESS);
	const struct libctfq_answer *task = job_query(operand->object.job, &query);

	if (!task)
		return false;
	job_doubt(operand->object.job,
		  task->traits & (CTFQ_DOUBT_GUESS | CTFQ_DOUBT_FLATTENED | CTFQ_DOUBT_WIDTH));
	operand->object.route.origin = "$current";
	operand->leaf.type = task->type;
	operand->cast_to_pointer = true;
	operand->root = ROOT_CURRENT;
	return true;
}

/* gcc's CTF does not record __percpu, but the ELF symbol's section shows it. */
static bool is_per_cpu_in_file(struct job *job, u32 dict, const char *name)
{
	struct libctfq_elf_symbol **symbols;

	job_optional(job, ctfq__elf_symbols(job->ctfq, dict, name, &symbols, NULL));
	if (!job_keep(job, symbols))
		return false;
	libctfq_for_each(symbols, symbol)
		if (symbol->per_cpu && !strcmp(symbol->name, name))
			return true;
	return false;
}

/*
 * A kprobe takes the first symbol of a name, and the kernel's before a module's.  Without kallsyms,
 * the types and the code map must show whether that could be another variable than @dict's.
 */
static bool has_namesake_in_file(const struct target *target, const struct libctfq_dict *dict,
				 const char *name)
{
	struct job *job = target->context->job;
	const char *module = kallsyms_module_of(job, dict);
	struct libctfq_variable **variables = NULL;
	struct libctfq_entry **symbols = NULL;

	if (module)
		job_optional(job, ctfq__names(job->ctfq, CTFQ_FIND_SYMBOL, name, &symbols, NULL));
	libctfq_for_each(job_keep_entries(job, symbols), symbol)
		if (symbol->dict != dict->id)
			return true;
	if (target->context->map)
		job_optional(job, ctfq__variables(target->context->map, name, &variables, NULL));
	if (!job_keep(job, variables))
		return false;
	/* A static inside a function has a symbol of another name. */
	for (u32 i = 0, count = 0; variables[i]; i++)
		if (!variables[i]->function && (module || !variables[i]->address.module) && count++)
			return true;
	return false;
}

/* Returns false, and sets no error, if there is no such variable. */
static bool at_variable(const struct target *target, const char *name, struct operand *operand)
{
	struct job *job = target->context->job;
	const char *text = target->module ? job_printf(job, "%s:%s", target->module, name) : name;
	struct libctfq_query query = {
		sizeof(query), text, .what = CTFQ_FIND_SYMBOL, .flags = LIBCTFQ_QUERY_STRICT,
	};
	struct libctfq_answer *answer;
	struct variable variable = {};
	const struct libctfq_dict *dict;

	if (job_optional(job, ctfq__query(job->ctfq, &query, &answer, NULL)) == -ENOTUNIQ)
		job_find(job, CTFQ_FIND_SYMBOL, text);
	if (!job_keep(job, answer) || answer->resolved_kind == CTFQ_KIND_FUNCTION)
		return false;
	dict = job_dict(job, answer->dict);
	if (!dict || !variable_check_stored(job, name, answer->type))
		return false;
	if (!job_is_live(job))
		variable.per_cpu = is_per_cpu_in_file(job, dict->id, name);
	else if (!target->context->kallsyms)
		return job_fail(job, ENODATA,
				"%s: a kprobe finds a variable only with CONFIG_KALLSYMS_ALL",
				name);
	else if (!variable_locate(job, target->context->kallsyms, name,
				  kallsyms_module_of(job, dict), &variable))
		return false;
	if (variable.per_cpu || type_is_tagged(job, answer->type, "percpu"))
		return job_fail(job, ENOTDIR, "%s is per-CPU, and has no one address for a kprobe",
				name);
	if (variable.namesake || variable_hides_static(job, dict->id, name) ||
	    (!job_is_live(job) && has_namesake_in_file(target, dict, name)))
		return job_fail(job, ENOTUNIQ,
				"several symbols are named %s, and a kprobe cannot choose", name);
	context_use_dict(target->context, dict->id);
	operand->object.route.origin = job_printf(job, "@%s", name);
	operand->object.in_memory = true;
	operand->leaf.type = answer->type;
	operand->root = ROOT_VARIABLE;
	operand->alike = answer->traits & CTFQ_ALIKE;
	return true;
}

static bool explain_missing(const struct target *target, const char *name, bool numbered,
			    u64 number)
{
	struct job *job = target->context->job;
	const char *known = "";
	u32 count = 0;

	libctfq_for_each(target->parameters, parameter) {
		if (*parameter->name)
			known = job_printf(job, "%s%s%s", known, *known ? ", " : "",
					   parameter->name);
		count++;
	}
	if (!target->has_parameters)
		return job_fail(job, ENODATA,
				"%s has no type, so '%s' is not known: probe it without arguments",
				target->function, name);
	if (number > count && target->type && type_resolve(job, target->type).traits & CTFQ_VARARGS)
		return job_fail(job, ENODATA,
				"%s of %s is a variable argument, whose type is not known", name,
				target->function);
	if (numbered || !count)
		return job_fail(job, ENOENT, "%s has no %s: it takes %u", target->function, name,
				count);
	if (*known)
		return job_fail(job, ENOENT,
				"%s has no parameter '%s', only %s; nor is it a variable",
				target->function, name, known);
	return job_fail(job, ENOENT,
			"'%s': the type data has no parameter names: use arg1 to arg%u", name,
			count);
}

bool root_find(const struct target *target, const struct site *site, const char *name,
	       struct operand *operand)
{
	struct job *job = target->context->job;
	bool built_in = *name == '$';
	const char *word = name + built_in;
	u32 count = 0, named = 0, unnamed = !target->has_parameters;
	u64 number = 0;
	bool numbered = !strncmp(word, "arg", 3) && parse_number(word + 3, &number);
	bool in_range;

	if (*name == '@')
		return at_variable(target, name + 1, operand) ||
		       job_fail(job, ENOENT, "'%s': no such variable", name);
	libctfq_for_each(target->parameters, parameter) {
		count++;
		unnamed += !*parameter->name;
		if (!strcmp(parameter->name, name))
			named = count;
	}
	in_range = numbered && number >= 1 && number <= count;
	if (named && in_range && named != number)
		return job_fail(job, ENOTUNIQ,
				"'%s' could be two parameters of %s: write $arg%u for the one of that name, or $arg%llu for the one in that place",
				name, target->function, named, number);
	if (named || in_range)
		return at_parameter(target, site, (named ?: number) - 1, operand);
	if (!strcmp(word, "retval"))
		return at_retval(target, site, operand);
	if (!strcmp(word, "duration")) {
		operand->root = ROOT_DURATION;
		return target_returns(target, site);
	}
	if (!strcmp(word, "current"))
		return at_current(operand);
	if (!built_in && !numbered && at_variable(target, name, operand))
		return !unnamed ||
		       job_fail(job, ENOTUNIQ,
				"'%s' is a variable, and may be a parameter too, whose names the type data lacks: write @%s or argN",
				name, name);
	return explain_missing(target, name, numbered, number);
}
