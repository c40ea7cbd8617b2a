// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The expressions that say what a probe fetches:
 *
 *	operand	= "(" type ")" operand | ( name | "(" operand ")" ) { step }
 */
#include "expression.h"
#include "lib/platform/words.h"
#include "named_type.h"

/* Steps such as "->a.b[1]" that start @start bytes into @text, and apply to the type @from. */
struct steps {
	u64 from;
	const char *text;
	size_t start;
};

struct parser {
	const struct target *target;
	const struct site *site;
	const char *text;
	size_t at;
	/* The steps that were taken last; their text is NULL at first, and after a cast. */
	struct steps last_steps;
};

static bool malformed(struct job *job, const char *text)
{
	return job_fail(job, EINVAL,
			"'%s' is not of the form [NAME=][&]OPERAND[STEP...][:FORMAT], where a STEP is .MEMBER, ->MEMBER or [INDEX]",
			text);
}

static char peek(struct parser *parser)
{
	parser->at += strspn(parser->text + parser->at, SPACES);
	return parser->text[parser->at];
}

static bool refuse_per_cpu(const struct operand *operand)
{
	return fetch_refuse(&operand->object,
			    "follows a per-CPU pointer, which holds no address that a kprobe could read");
}

static bool refuse_duration(const struct operand *operand)
{
	return fetch_refuse(&operand->object,
			    "is a number of nanoseconds, which takes no cast, step or format");
}

/*
 * Notes that the probe depends on the module that a pointer's target type comes from.  If it is
 * only a forward declaration, its definition may be in yet another module.
 */
static void note_pointee(const struct target *target, u64 type)
{
	struct job *job = target->context->job;
	struct ctfq_description pointee = type_resolve(job, type);
	struct libctfq_entry **members = NULL;

	context_use_dict(target->context, pointee.dict);
	if (pointee.kind == CTFQ_KIND_FORWARD)
		job_optional(job, ctfq__members(job->ctfq, pointee.type, &members, NULL));
	if (job_keep(job, members) && *members)
		context_use_dict(target->context, (*members)->dict);
}

static void note_pointer(const struct target *target, u64 type)
{
	note_pointee(target, type_resolve(target->context->job, type).referenced);
}

static bool follow(struct operand *operand, u64 bit)
{
	if (operand->cast_from_per_cpu)
		return refuse_per_cpu(operand);
	if (operand->alike)
		return job_fail(operand->object.job, ENOTUNIQ,
				"'%s' starts at several definitions, which may point to different types: cast it to the one that you mean",
				operand->object.expression);
	object_follow(&operand->object, operand->leaf.bit_offset + bit);
	operand->leaf.bit_offset = 0;
	return !job_failed(operand->object.job);
}

/*
 * "(a[0])[1]" is looked up in two parts, and neither part alone shows that the dimensions of a
 * are in doubt.  So a subscript is also looked up together with the steps before the parenthesis.
 */
static bool check_subscript(struct parser *parser, u64 from, const char *text, size_t start)
{
	struct job *job = parser->target->context->job;
	const struct libctfq_answer *joined;

	if (text[start] != '[' || !parser->last_steps.text) {
		parser->last_steps = (struct steps){ from, text, start };
		return true;
	}
	parser->last_steps.text = job_printf(job, "%s%s", parser->last_steps.text, text + start);
	joined = job_find_steps(job, parser->last_steps.from, parser->last_steps.text,
				parser->last_steps.start);
	if (joined)
		job_doubt(job, joined->traits);
	return joined;
}

static bool take_steps(struct parser *parser, struct operand *operand)
{
	struct job *job = operand->object.job;
	const struct libctfq_answer *path;
	size_t start, end;
	char *text;

	if (!peek(parser) || peek(parser) == ')')
		return true;
	start = parser->at;
	end = start + strcspn(parser->text + start, ")");
	text = job_copy(job, parser->text);
	if (!text)
		return false;
	text[end] = 0;
	parser->at = end;
	if (operand->root == ROOT_DURATION)
		return refuse_duration(operand);
	if (!strchr(".-[", text[start]))
		return malformed(job, parser->text);
	if (operand->cast_to_pointer) {
		if (strncmp(text + start, "->", 2))
			return job_fail(job, ENOTDIR, "'%s': this pointer needs '->'",
					parser->text);
		memcpy(text + start, " .", 2);
		operand->cast_to_pointer = false;
		note_pointee(parser->target, operand->leaf.type);
		follow(operand, 0);
	}
	path = job_find_steps(job, operand->leaf.type, text, start);
	if (!path || !named_type_check_subscripts(job, parser->site, operand->leaf.type, text + start))
		return false;
	if (path->traits & CTFQ_DOUBT_PERCPU)
		return refuse_per_cpu(operand);
	if (!check_subscript(parser, operand->leaf.type, text, start))
		return false;
	job_doubt(job, path->traits);
	if (path->from_target) {
		note_pointer(parser->target, operand->leaf.type);
		follow(operand, 0);
	}
	for (u32 i = 0; i < path->nr_hops; i++) {
		note_pointer(parser->target, path->hops[i].type);
		follow(operand, path->hops[i].bit_offset);
	}
	operand->leaf = (struct leaf){ path->type, operand->leaf.bit_offset + path->bit_offset,
				       path->bit_size };
	return !job_failed(job);
}

/* x86-64 and arm64 are little-endian, so a cast to a narrower type keeps the offset. */
static bool apply_cast(const struct parser *parser, const char *text, struct operand *operand)
{
	struct job *job = parser->target->context->job;
	const struct libctfq_answer *type = named_type_of_cast(job, parser->site, text);
	const char *star = strchr(text, '*');
	u64 size = 8;

	if (!type)
		return false;
	if (operand->root == ROOT_DURATION)
		return refuse_duration(operand);
	if (strchr(text, '[') || star != strrchr(text, '*') ||
	    (!star && !abi_is_in_one_register(job, type->type)))
		return job_fail(job, ENOTDIR,
				"'%s': a cast is to an integer, an enum, or a named type with one *",
				text);
	if (!operand->cast_to_pointer) {
		struct ctfq_description from = type_describe(job, operand->leaf.type);

		size = abi_is_in_one_register(job, from.type) ? from.type_size : 0;
		operand->cast_from_per_cpu |= !!(from.traits & CTFQ_PERCPU);
	}
	if (operand->leaf.bit_size || type->size > size)
		return job_fail(job, ENOTDIR,
				"'%s' casts what is no integer or pointer of at least that size",
				operand->object.expression);
	if (!star && type_resolve(job, type->type).encoding == CTFQ_ENCODING_BOOL)
		return job_fail(job, ENOTDIR,
				"'%s': a kprobe cannot test for zero, as a cast to bool does",
				operand->object.expression);
	/* Only the code map can show that the function's file has no type of that name. */
	if (type->preferred && !parser->site->mapped)
		context_warn(parser->target->context,
			     "'%s' is the header's: for a source file's own, write (FILE:%s)", text,
			     text);
	context_use_dict(parser->target->context, type->dict);
	operand->leaf.type = type->named;
	operand->cast_to_pointer = star;
	operand->alike = type->traits & CTFQ_ALIKE && !star;
	return true;
}

/* A parenthesis holds a type if an operand comes right after it. */
static bool is_cast(const char *text)
{
	const char *end = text + 1 + strcspn(text + 1, "()");

	if (*end != ')')
		return false;
	end += 1 + strspn(end + 1, SPACES);
	return *end && strchr(NAME_BYTES "$@(", *end);
}

static bool take_operand(struct parser *parser, struct operand *operand)
{
	struct job *job = operand->object.job;
	char first = peek(parser);
	const char *start = parser->text + parser->at;
	size_t length = strspn(start, NAME_BYTES "$@");

	if (first == '(' && is_cast(start)) {
		length = strcspn(start, ")");
		parser->at += length + 1;
		if (!take_operand(parser, operand))
			return false;
		parser->last_steps.text = NULL;
		return apply_cast(parser, job_string(job, start + 1, length - 1), operand);
	}
	if (first == '(') {
		parser->at++;
		if (!take_operand(parser, operand))
			return false;
		if (peek(parser) != ')')
			return malformed(job, parser->text);
		parser->at++;
		return take_steps(parser, operand);
	}
	if (!length)
		return malformed(job, parser->text);
	parser->at += length;
	return root_find(parser->target, parser->site, job_string(job, start, length), operand) &&
	       take_steps(parser, operand);
}

/* A kprobe cannot add, so it fetches the address of the object that the member is in. */
static bool fetch_address(const struct operand *operand, struct field *field)
{
	if (!operand->object.dereferences || operand->leaf.bit_size)
		return fetch_refuse(&operand->object,
				    "has no address that a kprobe can give: & takes a member behind a pointer");
	if (format_address_size(&field->format))
		return fetch_refuse(&operand->object,
				    "is where an IP address lies: leave out the &");
	fetch_last_pointer(&field->fetch, &operand->object);
	field->fetch.addend += operand->leaf.bit_offset / 8;
	return true;
}

/* A buffer is fetched as a string is, even if it is then shown in hexadecimal. */
static enum libctfq_style fetch_style(const struct libctfq_format *format)
{
	return format->length && format->style == LIBCTFQ_IN_HEX ? LIBCTFQ_AS_STRING :
								   format->style;
}

static bool fetch_cast_pointer(struct operand *operand, struct field *field)
{
	bool to_char = type_is_char(operand->object.job, operand->leaf.type);
	enum libctfq_style style = fetch_style(&field->format);
	bool is_string = style == LIBCTFQ_BY_TYPE ? to_char : style != LIBCTFQ_IN_HEX;
	u32 address_size = format_address_size(&field->format);

	if ((is_string || address_size) && operand->cast_from_per_cpu)
		return refuse_per_cpu(operand);
	if (address_size) {
		object_follow(&operand->object, operand->leaf.bit_offset);
		return fetch_ip_address(&field->fetch, &operand->object,
					&(struct leaf){ operand->leaf.type }, address_size);
	}
	field->is_pointer = true;
	return fetch_pointer(&field->fetch, &operand->object, operand->leaf.bit_offset, is_string,
			     style);
}

static bool fetch_operand(struct operand *operand, struct field *field)
{
	struct job *job = operand->object.job;

	if (*field->text == '&')
		return fetch_address(operand, field);
	if (operand->cast_to_pointer)
		return fetch_cast_pointer(operand, field);
	format_complete(job, &field->format, operand->leaf.type);
	if (format_address_size(&field->format)) {
		if (abi_is_in_one_register(job, operand->leaf.type) &&
		    type_resolve(job, operand->leaf.type).kind != CTFQ_KIND_POINTER &&
		    field->format.names == LIBCTFQ_NAMES_IPV4)
			field->type = operand->leaf.type;
		return fetch_ip_address(&field->fetch, &operand->object, &operand->leaf,
					format_address_size(&field->format));
	}
	field->type = operand->leaf.type;
	field->is_pointer = type_resolve(job, field->type).kind == CTFQ_KIND_POINTER;
	return fetch_leaf(&field->fetch, &operand->object, &operand->leaf,
			  fetch_style(&field->format));
}

/* The last member in @text, or else its last word. */
static const char *default_name(struct job *job, const char *text)
{
	const char *start = text + strspn(text, "$@&");

	for (const char *at = text; *at; at++)
		if (*at == '.' || *at == '>' ||
		    (*at == ')' && at[1] && strchr(NAME_BYTES "$@", at[1])))
			start = at + 1 + strspn(at + 1, SPACES "$@");
	start = job_string(job, start, strspn(start, NAME_BYTES));
	return is_name(start) ? start : "field";
}

/* Every kernel's kprobes have $comm, and only recent ones $current. */
static bool is_comm(const char *text, const struct field *field)
{
	text += *text == '$';
	return field->root == ROOT_CURRENT && field->format.style != LIBCTFQ_IN_HEX &&
	       !field->format.length && !strcmp(text, "current->comm");
}

bool expression_parse(struct job *job, const char *expression, struct field *field)
{
	const char *equals = strchr(expression, '='), *start = equals ? equals + 1 : expression;
	char *text = job_copy(job, start + strspn(start, SPACES));

	if (!text)
		return false;
	*field = (struct field){ .text = text, .format = format_take(job, text) };
	field->name =
		equals ? job_string(job, expression, equals - expression) : default_name(job, text);
	return (is_name(field->name) && strlen(text) <= CTFQ_MAX_QUERY) ||
	       malformed(job, expression);
}

bool expression_compile(const struct target *target, const struct site *site, struct field *field)
{
	struct job *job = target->context->job;
	const char *text = field->text;
	struct parser parser = { target, site, text, *text == '&' };
	struct operand operand = { .object = { .job = job, .expression = text } };

	if (!take_operand(&parser, &operand))
		return false;
	if (peek(&parser))
		return malformed(job, text);

	field->root = operand.root;
	if (operand.root == ROOT_DURATION)
		return (*text != '&' && format_is_default(&field->format)) ||
		       refuse_duration(&operand);
	if (is_comm(text, field)) {
		field->fetch = (struct fetch){ { "$comm" }, "string", .is_string = true };
		return true;
	}
	if (operand.root == ROOT_CURRENT && !kprobes_have(target->context, "$current"))
		return job_fail(job, EOPNOTSUPP,
				"'%s': this kernel's kprobes lack $current, which Linux 7.3 has; only current->comm works here",
				text);
	if (!fetch_operand(&operand, field))
		return false;
	if (field->format.length && !field->fetch.is_string)
		return fetch_refuse(&operand.object,
				    "is neither a pointer nor an array, so it is no buffer");
	if (field->format.names && field->fetch.is_string)
		return fetch_refuse(&operand.object,
				    "is a string, and only numbers have names: cast it to long");
	if (strlen(fetch_text(job, &field->fetch)) > MAX_FETCH_LENGTH)
		job_fail(job, EOVERFLOW,
			 "'%s' needs a fetch of more than the %u bytes that a kprobe takes", text,
			 MAX_FETCH_LENGTH);
	return !job_failed(job);
}
