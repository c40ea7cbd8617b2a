/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * libctfq for tracers: kprobes that fetch C expressions, and the running kernel's values.
 *
 * The conventions are those of <ctfq/libctfq.h>, with two more.  A struct libctfq_probes or
 * libctfq_reader owns all that it points to, and must be closed before the struct ctfq and the
 * struct ctfq_map that it uses.  Threads may share one only for the calls that take it, or a part
 * of it, as const.
 *
 * A code map (struct ctfq_map) is a file that says where a kernel's functions and their parameters
 * are.  A site is a place where a function's code starts: its own symbol, a clone, or an inlined
 * copy.
 */
#ifndef CTFQ_TRACE_H
#define CTFQ_TRACE_H

#include <ctfq/code_map.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* A failure of these calls may have one of these reasons, or one of &enum ctfq_reason. */
enum libctfq_reason {
	LIBCTFQ_REASON_SYSTEM = 1000,	/* the system or the code map is at fault, not the text */
	LIBCTFQ_REASON_NO_MACHINE,	/* ENODATA: the options must name the machine */
	LIBCTFQ_REASON_OTHER_MACHINE,	/* EINVAL: the types are not for the options' machine */
	LIBCTFQ_REASON_MANY_SITES,	/* E2BIG: there are more sites than max_sites allows */
	LIBCTFQ_REASON_NEEDS_CPU,	/* EINVAL: something on the path is per-CPU */
	LIBCTFQ_REASON_NOT_PER_CPU,	/* EINVAL: a CPU is given, but nothing is per-CPU */
	LIBCTFQ_REASON_NEEDS_DECODING,	/* ENOTDIR: a bare line cannot give the value */
};

/* The kernel's limits: the arguments of a kprobe, and the bytes in a group's or an event's name. */
#define LIBCTFQ_MAX_FIELDS	128
#define LIBCTFQ_MAX_EVENT_NAME	63

/* The suffix of an expression, such as ``:x`` or ``:u[count]`` */

enum libctfq_style {
	LIBCTFQ_BY_TYPE,
	LIBCTFQ_IN_HEX,		/* :x */
	LIBCTFQ_AS_STRING,	/* :s */
	LIBCTFQ_AS_USER_STRING,	/* :u */
};

/*
 * Which symbolic names the suffix asks for.  The library gives only the number, and the caller
 * turns that into a name.
 */
enum libctfq_names {
	LIBCTFQ_NAMES_NONE,
	LIBCTFQ_NAMES_ERRNO,		/* :errno */
	LIBCTFQ_NAMES_ANY_ERRNO,	/* :+errno */
	LIBCTFQ_NAMES_ENUM,		/* :enum NAME */
	LIBCTFQ_NAMES_FLAGS,		/* :GLOB */
	LIBCTFQ_NAMES_IPV4,		/* :ipv4, and by default a struct in_addr */
	LIBCTFQ_NAMES_IPV6,		/* :ipv6, and by default a struct in6_addr */
};

/**
 * struct libctfq_format - How a value is to be shown
 * @style: &enum libctfq_style
 * @names: &enum libctfq_names
 * @constants: the enum's name or the glob, if @names has one; else NULL
 * @length: for a buffer, a number or the name of what holds its length; else NULL
 *
 * This struct is a part of others, so it does not grow.
 */
struct libctfq_format {
	__u32 style;
	__u32 names;
	const char *constants;
	const char *length;
};

/**
 * DOC: Probes
 *
 * The library plans the kprobes and decodes their records.  It changes nothing in tracefs:
 *
 * 1. Call ctfq__probes_open() with the functions and the expressions.
 * 2. Append each kprobe's line to kprobe_events, and give its format to ctfq__kprobe_bind().
 * 3. Enable the events, and read the ring buffer raw.
 * 4. Give each record to ctfq__record_parse(), and ask ctfq__field_value() for its fields.
 *
 * Do not take a field from the record yourself, or from the text of trace_pipe.  A fetch that
 * faults leaves an earlier event's bytes there, which is revealed only by hidden arguments that the
 * library adds to each line.
 */

enum libctfq_probe_flag {
	/* The names are those of tracepoints, as ``[MODULE:]NAME`` or ``[SYSTEM:]NAME``. */
	LIBCTFQ_PROBE_TRACEPOINTS = 1 << 0,
	/* The first expressions may be more functions, as on the command line of ctfq trace. */
	LIBCTFQ_PROBE_MORE_FUNCTIONS = 1 << 1,
	/* The caller records stacks, so each site needs a kprobe on entry. */
	LIBCTFQ_PROBE_STACKS = 1 << 2,
	/* Do not cut strings at 128 bytes.  See @only_strings in &struct libctfq_kprobe. */
	LIBCTFQ_PROBE_WHOLE_STRINGS = 1 << 3,
	/* The caller calls ctfq__probes_check_module(), so ctfq__record_parse() need not. */
	LIBCTFQ_PROBE_WATCHES_MODULES = 1 << 4,
	/*
	 * Make bare lines for one function, as the command "ctfq probe" prints them.  They have no
	 * hidden arguments, so nothing shows a fault, and ctfq__kprobe_bind() refuses them.  An
	 * expression whose value would need decoding is refused too.
	 */
	LIBCTFQ_PROBE_BARE_LINES = 1 << 5,
};

#define LIBCTFQ_DEFAULT_MAX_SITES 1000

/**
 * struct libctfq_probe_opts - What to probe; 0 and NULL are the defaults
 * @sz: sizeof(struct libctfq_probe_opts)
 * @functions: ``[MODULE:][FILE:]NAME``, ``SYMBOL+OFFSET`` or a glob; or several, with commas
 * @expressions: each is ``[NAME=][&]OPERAND[:FORMAT]``, or ``$args`` for every parameter.
 *	Without any, the fields are the parameters, except in bare lines.
 * @nr_expressions: how many those are
 * @group: the events' group; ``ctfq`` by default
 * @event: what the events are named after; their function by default
 * @map: by default the running kernel's installed map, if the handle is for that kernel and the
 *	caller can read one.  Without a map, inlined calls are not seen.
 * @max_sites: more sites than this give E2BIG; LIBCTFQ_DEFAULT_MAX_SITES by default
 * @flags: &enum libctfq_probe_flag
 * @machine: EM_X86_64 or EM_AARCH64, for a file that does not say
 */
struct libctfq_probe_opts {
	size_t sz;
	const char *functions;
	const char *const *expressions;
	size_t nr_expressions;
	const char *group;
	const char *event;
	struct ctfq_map *map;
	__u64 max_sites;
	__u32 flags;
	__u32 machine;
};

/* What a field's value is. */
enum libctfq_form {
	LIBCTFQ_FORM_UNSIGNED,
	LIBCTFQ_FORM_SIGNED,
	LIBCTFQ_FORM_HEX,	/* an address, or an unsigned number with :x */
	LIBCTFQ_FORM_STRING,	/* or a buffer */
	LIBCTFQ_FORM_FUNCTION,	/* an address for ctfq__probes_function_at() */
};

/**
 * struct libctfq_steps - How to fetch a field at one site
 * @origin: the first value, as kprobe_events writes it: ``$arg2``, ``%di``, ``$stack``,
 *	``$retval``, ``$current``, ``$comm``, ``\0x10``, or ``@NAME`` for a variable's address
 * @loads: each in turn is added to the value, which is then replaced by the memory there
 * @nr_loads: how many those are.  The last reads the field, and the others a pointer.
 *	For a string, the last only gives where it starts.
 * @size: the field is in this many low bytes of the value.  It is 0 for a string.
 * @bit_offset: where the field starts in those bytes, if @bit_size is not 0
 * @bit_size: how many of their bits the field has; 0 for all
 * @addend: is added last
 * @text: all but @addend as an argument for kprobe_events, such as ``+8($arg2):u32``
 */
struct libctfq_steps {
	const char *origin;
	const __s64 *loads;
	__u32 nr_loads;
	__u32 size;
	__u32 bit_offset;
	__u32 bit_size;
	__s64 addend;
	const char *text;
};

/**
 * struct libctfq_field - An expression at one site
 * @name: is unique in the probe
 * @text: the expression, without its name and format
 * @absent: why this site lacks the value, or NULL.  All that follows @format is then 0.
 * @format: what the expression's suffix says
 * @steps: NULL for a duration
 * @type: of the value, or of one element.  It is 0 for a string, and for an address or a
 *	duration that has no type of its own.
 * @form: &enum libctfq_form
 * @count: how many elements it has; 0 unless it is an array
 * @width: how many bits the number or one element has
 * @is_pointer: 1 if it is a pointer, or the string that one points to
 * @is_duration: 1 if it is the time from the entry's record to the return's
 * @on_return: 1 if it is read when the function returns
 * @is_verbatim: 1 if a record holds the value as it is, under @name, so that a filter in the
 *	kernel can test it.  Such a filter also sees what a fault has left there.
 */
struct libctfq_field {
	const char *name;
	const char *text;
	const char *absent;
	struct libctfq_format format;
	const struct libctfq_steps *steps;
	__u64 type;
	__u32 form;
	__u32 count;
	__u32 width;
	__u32 is_pointer;
	__u32 is_duration;
	__u32 on_return;
	__u32 is_verbatim;
};

/**
 * struct libctfq_kprobe - One line for kprobe_events
 * @probe: the probe that it is for
 * @line: ``TYPE:GROUP/EVENT PLACE ARGUMENTS``, without a newline
 * @type: its TYPE, such as ``p``
 * @event: its EVENT.  Only bare lines share one.
 * @arguments: its ARGUMENTS, each after a space
 * @on_return: 1 for a return probe
 * @brief: 1 if it has only the start of its strings, since the kernel silently drops a record
 *	that is larger than a page
 * @follows_pointers: 1 if hidden arguments check its pointers.  Very rarely, one of those makes a
 *	record too large to keep.  The loss shows only as more hits in kprobe_profile than there
 *	are records.
 * @only_strings: 1 if it has nothing but the whole strings of a brief kprobe, which takes
 *	LIBCTFQ_PROBE_WHOLE_STRINGS.  Its record, unless that is dropped, comes just before the
 *	brief one on the same CPU, and is for ctfq__record_add_strings().
 */
struct libctfq_kprobe {
	const struct libctfq_probe *probe;
	const char *line;
	const char *type;
	const char *event;
	const char *arguments;
	__u32 on_return;
	__u32 brief;
	__u32 follows_pointers;
	__u32 only_strings;
};

/* The kind of a probe at an instruction that its caller chose.  A code map has no such site. */
#define LIBCTFQ_SITE_INSIDE 100

/**
 * struct libctfq_probe - One site of a function or a tracepoint
 * @function: the function's name, or the tracepoint's
 * @module: the module that has the site; NULL for the kernel
 * @symbol: the symbol in which the site lies
 * @offset: from that symbol
 * @place: the site as kprobe_events names it
 * @tracepoint: NULL, or the tracepoint whose listeners this function calls.  The kernel calls the
 *	function only if there are at least two listeners, so enable the tracepoint's own event
 *	in two instances.
 * @site: what the code map says about the site; NULL if it is from the symbol table
 * @parameters: a list of their names and types.  A type is 0 if only @site knows it.
 * @fields: a list, in the order of the expressions.  A buffer's length is added if it is missing.
 * @kprobes: a list, in the order in which to add them
 * @function_id: is the same for the probes of one function, which are next to each other
 * @kind: &enum libctfq_site_kind, or LIBCTFQ_SITE_INSIDE
 * @machine: EM_X86_64 or EM_AARCH64; EM_NONE if nothing says
 * @on_entry: 1 if it has a kprobe on entry
 * @on_return: 1 if it has a return probe.  With both, a call has two records.
 * @is_named: 1 if the caller named the function, and not a glob that matches it
 * @is_tracepoint: 1 if it was asked for with LIBCTFQ_PROBE_TRACEPOINTS
 * @incomplete: 1 if one of its fields is absent
 */
struct libctfq_probe {
	const char *function;
	const char *module;
	const char *symbol;
	__u64 offset;
	const char *place;
	const char *tracepoint;
	const struct libctfq_site *site;
	const struct libctfq_entry *const *parameters;
	const struct libctfq_field *const *fields;
	const struct libctfq_kprobe *const *kprobes;
	__u32 function_id;
	__u32 kind;
	__u32 machine;
	__u32 on_entry;
	__u32 on_return;
	__u32 is_named;
	__u32 is_tracepoint;
	__u32 incomplete;
};

/**
 * struct libctfq_probes - The probes for some functions and expressions
 * @list: a list of them, which is never empty
 * @kprobes: a list of all their kprobes, in the order in which to add them
 * @warnings: a list of what the probes will miss, for the caller to show
 * @modules: a list of the modules whose code, types or variables they depend on
 * @map: the code map that was used, or NULL
 * @count: the length of @list
 * @nr_refused: how many more sites take no kprobe.  @warnings has the causes.
 * @doubts: the bits of CTFQ_DOUBTS, which say why a field's type data may be wrong
 * @has_addresses: 1 if /proc/kallsyms shows addresses to the caller
 */
struct libctfq_probes {
	const struct libctfq_probe *const *list;
	const struct libctfq_kprobe *const *kprobes;
	const struct libctfq_failure *const *warnings;
	const char *const *modules;
	struct ctfq_map *map;
	__u32 count;
	__u32 nr_refused;
	__u32 doubts;
	__u32 has_addresses;
};

/*
 * Refuses a probe that could be on the wrong code or fetch a wrong value.  A field that only some
 * sites have is absent at the others.  Returns NULL on failure.
 */
struct libctfq_probes *ctfq__probes_open(struct ctfq *ctfq, const struct libctfq_probe_opts *opts,
					 struct libctfq_failure **failure);
/* Takes NULL too.  The caller removes the kprobes that it has added. */
void ctfq__probes_close(struct libctfq_probes *probes);

/*
 * Where parameter @index, from 0, is at the probe's site: by the calling convention where that
 * holds, and else by the code map.  ENODATA says why that is not known.  The result belongs to
 * @probes.
 */
int ctfq__probe_parameter(struct libctfq_probes *probes, const struct libctfq_probe *probe,
			  __u32 index, const struct libctfq_parameter **parameter,
			  struct libctfq_failure **failure);
/* EPERM if the site is notrace, which the kernel refuses without saying why.  This is slow. */
int ctfq__probe_check_traceable(struct libctfq_probes *probes, const struct libctfq_probe *probe,
				struct libctfq_failure **failure);
/*
 * ENXIO if the module is not loaded, and ESTALE if it was loaded after @probes were opened.  The
 * kernel arms a kprobe again when its module comes back, with offsets that may no longer hold.
 */
int ctfq__probes_check_module(const struct libctfq_probes *probes, const char *module,
			      struct libctfq_failure **failure);

/**
 * struct libctfq_symbol - A symbol of the running kernel
 * @address: 0 if the kernel hides it
 * @name: its name
 * @module: NULL for the kernel's own
 * @type: its letter in /proc/kallsyms, such as ``T``
 */
struct libctfq_symbol {
	__u64 address;
	const char *name;
	const char *module;
	__u32 type;
};

/*
 * The function that has this name, or in which @address lies.  It belongs to @probes.  ENOENT if
 * there was none when they were opened, or if its module has gone since.
 */
int ctfq__probes_function(const struct libctfq_probes *probes, const char *name,
			  const struct libctfq_symbol **symbol, struct libctfq_failure **failure);
int ctfq__probes_function_at(struct libctfq_probes *probes, __u64 address,
			     const struct libctfq_symbol **symbol,
			     struct libctfq_failure **failure);

/* Records.  Decoding allocates nothing unless it fails. */

/* @format is the text of tracefs's events/GROUP/EVENT/format.  Bind each kprobe once. */
int ctfq__kprobe_bind(struct libctfq_probes *probes, const struct libctfq_kprobe *kprobe,
		      const char *format, struct libctfq_failure **failure);

/**
 * struct libctfq_record - One hit of a kprobe.  Define it with LIBCTFQ_OPTS().
 * @sz: sizeof(struct libctfq_record)
 * @kprobe: the kprobe that wrote it
 * @data: the caller's bytes, which are not copied
 * @size: how many those are
 * @time: as the caller gave it
 * @comm: the task's name, in @data; NULL if the kernel did not record it
 * @address: of the kprobe; 0 in a return's record
 * @return_address: with LIBCTFQ_PROBE_STACKS, at a symbol's start or early in its prologue; else 0
 * @stack_pointer: as it was on entry, if a call has two records; else 0.  A return's entry is the
 *	latest unpaired one of the same probe with the same @stack_pointer, unless records were
 *	lost in between.
 * @pid: the thread's ID in the initial PID namespace.  An exec can change it during a call.
 * @reserved: 0
 * @strings: what ctfq__record_add_strings() was given, or NULL
 * @strings_size: how many bytes that has
 */
struct libctfq_record {
	size_t sz;
	const struct libctfq_kprobe *kprobe;
	const void *data;
	size_t size;
	__u64 time;
	const char *comm;
	__u64 address;
	__u64 return_address;
	__u64 stack_pointer;
	__u32 pid;
	__u32 reserved;
	const void *strings;
	size_t strings_size;
};

/*
 * @data is a record of the ring buffer from its common_type on, and @time its time stamp.
 * ENOENT if no kprobe that is bound wrote it, EBADMSG if it is too short, and ESTALE if one of
 * probes->modules has gone.
 */
int ctfq__record_parse(const struct libctfq_probes *probes, const void *data, size_t size,
		       __u64 time, struct libctfq_record *record,
		       struct libctfq_failure **failure);
/*
 * Lets a brief @record give its strings whole.  @data is the record with only strings that came
 * just before it, and is not copied.  EINVAL if that is another kprobe's or another thread's.
 */
int ctfq__record_add_strings(struct libctfq_record *record, const void *data, size_t size,
			     struct libctfq_failure **failure);

/**
 * struct libctfq_value - A field's value in one call.  Define it with LIBCTFQ_OPTS().
 * @sz: sizeof(struct libctfq_value)
 * @number: in this machine's byte order, and with its sign extended if its form is signed
 * @bytes: a string or a buffer, in the record's data or strings; else NULL.  No NUL need
 *	follow it.
 * @length: of @bytes.  Only a buffer can have a NUL within it.
 * @cut: 1 if the string or buffer goes on
 * @error: after EFAULT for a string: the errno, if its pointer is known to be an ERR_PTR()
 * @reserved: 0
 * @ip_address: 4 or 16 bytes in the network's order, if the field's format names them so
 */
struct libctfq_value {
	size_t sz;
	__u64 number;
	const char *bytes;
	__u32 length;
	__u32 cut;
	__u32 error;
	__u32 reserved;
	__u8 ip_address[16];
};

/*
 * @field is one of record->kprobe->probe->fields, and @element is 0 unless it is an array.
 * @entry is NULL, except beside the return's record of a call that has two.
 *
 * A failure leaves @value empty.  It is EFAULT if the kernel could not read the field, ENODATA
 * if the site lacks it, and ENOMSG if it needs a record that was not given.  For a duration it is
 * ETIME if the entry's time is 0 or after the return's.
 */
int ctfq__field_value(const struct libctfq_field *field, __u32 element,
		      const struct libctfq_record *record, const struct libctfq_record *entry,
		      struct libctfq_value *value, struct libctfq_failure **failure);

/* Reading the running kernel's memory, through /proc/kcore.  That needs root. */

/**
 * struct libctfq_reader_opts - How to read; NULL is the default
 * @sz: sizeof(struct libctfq_reader_opts)
 * @map: for a static variable that is named with its file or function; by default the running
 *	kernel's installed map
 */
struct libctfq_reader_opts {
	size_t sz;
	struct ctfq_map *map;
};

/**
 * struct libctfq_reader - An expression that can be read, any number of times
 * @leaf: the member or variable that the expression leads to, for ctfq__format_leaf() and
 *	ctfq__walk_value()
 * @format: what its suffix says
 * @width: how many bits the leaf has, if it is a number
 * @nr_cpus: one more than the highest number that a CPU can have
 * @doubts: the bits of CTFQ_DOUBTS that the path has
 */
struct libctfq_reader {
	const struct libctfq_answer *leaf;
	struct libctfq_format format;
	__u32 width;
	__u32 nr_cpus;
	__u32 doubts;
};

/**
 * struct libctfq_reading - A value as it was at one moment
 * @address: where the leaf lies
 * @data: the leaf's bytes, from the one in which it starts
 * @size: how many those are
 * @number: if @is_number, the value with its sign extended
 * @function: the name of the function that it points to, or NULL
 * @string: the text or buffer that it is or points to, with a NUL after it; or NULL
 * @length: of @string
 * @is_number: 1 for an integer, enum or pointer
 * @cut: 1 if @string goes on past the 64 KiB that are read
 * @ip_address: as in &struct libctfq_value
 */
struct libctfq_reading {
	__u64 address;
	const void *data;
	size_t size;
	__u64 number;
	const char *function;
	const char *string;
	size_t length;
	__u32 is_number;
	__u32 cut;
	__u8 ip_address[16];
};

/*
 * @expression is a path from a variable, ``((TYPE *)ADDRESS)->MEMBER...`` or ``*(TYPE *)ADDRESS``,
 * and may have a suffix.  Returns NULL on failure.
 */
struct libctfq_reader *ctfq__reader_open(struct ctfq *ctfq, const char *expression,
					 const struct libctfq_reader_opts *opts,
					 struct libctfq_failure **failure);
/* Takes NULL too. */
void ctfq__reader_close(struct libctfq_reader *reader);

/* For a path on which nothing is per-CPU. */
#define LIBCTFQ_NO_CPU (-1)

/*
 * Follows the path anew, to @cpu's copy of whatever is per-CPU on it.  EFAULT if a pointer leads
 * nowhere, and ESTALE if the variable's module has gone.  @reading goes to ctfq__free().
 */
int ctfq__read(struct libctfq_reader *reader, __s64 cpu, struct libctfq_reading **reading,
	       struct libctfq_failure **failure);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif /* CTFQ_TRACE_H */
