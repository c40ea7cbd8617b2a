/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * libctfq: the C types of the running kernel, or of a file of CTF or BTF.
 * Build with `pkg-config --cflags --libs libctfq`.
 */
#ifndef CTFQ_LIBCTFQ_H
#define CTFQ_LIBCTFQ_H

#include <stddef.h>

#include <linux/ctfq.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/**
 * DOC: Conventions
 *
 * A function that returns int gives 0 or a count, or else a negative errno,
 * which it also puts in errno.  <linux/ctfq.h> says what each one means.  If its
 * last argument is not NULL, a function that fails stores a &struct
 * libctfq_failure there; one that succeeds leaves it alone.
 *
 * Whatever a function stores through a pointer to a pointer is one block of
 * memory.  It does not depend on the handle, and goes to ctfq__free().  After a
 * failure it is NULL.  A list is an array of pointers that ends with NULL, and
 * the function returns its length.
 *
 * Structs that the library allocates may gain fields at the end.  So may those
 * that the caller fills, which start with their size: see LIBCTFQ_OPTS().
 *
 * A handle is a struct ctfq.  A dict is the types of the kernel, of one module or of one file; a
 * child dict extends its parent's.  A doubt is a bit of CTFQ_DOUBTS, which gives a reason why an
 * answer may be wrong.  A path is an expression such as ``task_struct.mm->pgd``: its leaf is the
 * member at its end, and a hop is a pointer that it follows.
 *
 * Threads may share a handle and all that it returns, until ctfq__close() or ctfq__free().  The
 * library never prints or exits.
 */

/* The running kernel, or a file. */
struct ctfq;

/* Defines @name as a struct @type with its size, these initialisers, and zeros. */
#define LIBCTFQ_OPTS(type, name, ...) struct type name = { .sz = sizeof(struct type), __VA_ARGS__ }

/**
 * struct libctfq_failure - Why a call failed
 * @message: one sentence for a person.  It may quote any byte of the input.
 * @path: the file that could not be opened, or NULL
 * @text: the query that failed, or NULL if the call had none
 * @type: the type that the failed step or call was applied to, or 0
 * @code: the errno, positive
 * @reason: &enum ctfq_reason
 * @what: &enum ctfq_what of @text, or of the variable or enumerator at fault in it
 * @position: where in @text the part at fault starts
 * @length: that part's length, which may be 0
 */
struct libctfq_failure {
	const char *message;
	const char *path;
	const char *text;
	__u64 type;
	__u32 code;
	__u32 reason;
	__u32 what;
	__u32 position;
	__u32 length;
};

/* Takes NULL too. */
void ctfq__free(const void *result);

/* Opening */

enum libctfq_open_flag {
	/* Have ctfq.ko load the file and answer the queries.  Needs CAP_SYS_ADMIN. */
	LIBCTFQ_LOAD = 1 << 0,
	/* Fail if /dev/ctfq is absent, and do not read the kernel's BTF instead. */
	LIBCTFQ_NO_FALLBACK = 1 << 1,
	/* Give answers and values that may be wrong, marked with doubts: see CTFQ_QUERY_GUESS. */
	LIBCTFQ_GUESS = 1 << 2,
};

/* A value for libctfq_open_opts.parent that means the running kernel. */
#define LIBCTFQ_KERNEL "@kernel"

/**
 * struct libctfq_open_opts - How to open; 0 and NULL are the defaults
 * @sz: sizeof(struct libctfq_open_opts)
 * @parent: the file that holds the parent of a child dict, or LIBCTFQ_KERNEL
 * @strtab: the file that holds the ELF string table that a raw dict refers to
 * @sysfs: where sysfs is, if not at /sys.  Its BTF is read if /dev/ctfq is absent.
 * @flags: &enum libctfq_open_flag
 * @array_order: &enum ctfq_array_order, for a file that does not say
 * @pointer_size: 4 or 8, for a file that does not say
 * @reserved: 0
 * @linker: the ctfq-link to run for a file's DWARF, if not the one in PATH.  It is
 *	run only for an ELF file that has no other types, or only those from gcc.
 */
struct libctfq_open_opts {
	size_t sz;
	const char *parent;
	const char *strtab;
	const char *sysfs;
	__u32 flags;
	__u32 array_order;
	__u32 pointer_size;
	__u32 reserved;
	const char *linker;
};

/* Who answers. */
enum libctfq_backend {
	LIBCTFQ_BACKEND_DEVICE = 1,	/* the module, about the running kernel */
	LIBCTFQ_BACKEND_FALLBACK = 2,	/* this process, from /sys/kernel/btf */
	LIBCTFQ_BACKEND_FILE = 3,	/* this process, from a file */
	LIBCTFQ_BACKEND_LOADED = 4,	/* the module, about a file */
};

/*
 * @path is a file, an installed kernel's /lib/modules/RELEASE, or NULL for the running kernel.
 * @opts may be NULL.  Returns NULL on failure.
 */
struct ctfq *ctfq__open(const char *path, const struct libctfq_open_opts *opts,
			struct libctfq_failure **failure);
/* Takes NULL too. */
void ctfq__close(struct ctfq *ctfq);
enum libctfq_backend ctfq__backend(const struct ctfq *ctfq);
/* With LIBCTFQ_BACKEND_FALLBACK, fails with the reason why /dev/ctfq could not be opened. */
int ctfq__check_device(const struct ctfq *ctfq, struct libctfq_failure **failure);
/* The backend's enum ctfq_feature bits, which include all those of this release of libctfq. */
__u64 ctfq__features(const struct ctfq *ctfq);
/* Fails with EOPNOTSUPP, and says what to upgrade, unless the backend has all of @features. */
int ctfq__check_features(const struct ctfq *ctfq, __u64 features, struct libctfq_failure **failure);

/* Finding a name or a path */

/*
 * Where a name's definitions differ, libctfq prefers a header's type to those that source files
 * keep to themselves, and a global to statics.  With this flag of a query it gives ENOTUNIQ.  Use
 * it for a name that is read from code or type data, where any of the definitions may be meant.
 */
#define LIBCTFQ_QUERY_STRICT (1ULL << 32)

/**
 * struct libctfq_query - What to find
 * @sz: sizeof(struct libctfq_query)
 * @text: the expression
 * @from: 0, or with CTFQ_FIND_PATH a type to start from.  The text then holds
 *	only steps, as in ``se.vruntime`` or ``->f_inode``.
 * @what: &enum ctfq_what
 * @scope: 0, or the ID of the dict in which to look, and then in its parent
 * @skip: how many bytes at the start of @text are the caller's own syntax.
 *	They are passed over, but failures quote and count them.
 * @reserved: 0
 * @flags: CTFQ_QUERY_* flags, from <linux/ctfq.h>, and LIBCTFQ_QUERY_STRICT
 */
struct libctfq_query {
	size_t sz;
	const char *text;
	__u64 from;
	__u32 what;
	__u32 scope;
	__u32 skip;
	__u32 reserved;
	__u64 flags;
};

/**
 * struct libctfq_answer - What a query found
 * @type: the type, the path's leaf, the symbol's type or the enumerator's enum.
 *	No dict holds a type that the text derived with ``*`` or ``[N]``, so for
 *	those it is 0, which every call refuses.
 * @named: what @type would be without the text's ``*`` and ``[N]``
 * @bit_offset: where the leaf lies in the object that the last hop points to, or
 *	without hops in the first object
 * @value: the enumerator's value; signed if CTFQ_SIGNED
 * @size: in bytes, if CTFQ_SIZED; for a bitfield, of its declared type
 * @name: the name, without its dict, of the symbol, the enumerator, or the variable
 *	that a path starts at; else empty
 * @derived: with CTFQ_DERIVED, the whole type as C; else NULL
 * @hops: the pointers that must be read on the way to the leaf
 * @nr_hops: how many those are
 * @dict: the dict in which the name was found
 * @traits: &enum ctfq_trait; see &struct ctfq_answer for CTFQ_ALIKE
 * @kind: &enum ctfq_kind
 * @resolved_kind: the kind behind typedefs and qualifiers
 * @bit_size: a bitfield's width, else 0
 * @from_target: 1 if libctfq_query.from is a pointer, and the first object is the one that it
 *	points to.  The caller has that pointer, so it is no hop.
 * @names_dict: 1 if @name is not empty, and the text has ``dict:`` before it
 * @preferred: 1 if the first name has definitions that give other answers, and the header's or the
 *	global was taken.  LIBCTFQ_QUERY_STRICT makes that ENOTUNIQ.
 */
struct libctfq_answer {
	__u64 type;
	__u64 named;
	__u64 bit_offset;
	__u64 value;
	__u64 size;
	const char *name;
	const char *derived;
	const struct ctfq_hop *hops;
	__u32 nr_hops;
	__u32 dict;
	__u32 traits;
	__u32 kind;
	__u32 resolved_kind;
	__u32 bit_size;
	__u32 from_target;
	__u32 names_dict;
	__u32 preferred;
};

int ctfq__find(struct ctfq *ctfq, enum ctfq_what what, const char *text,
	       struct libctfq_answer **answer, struct libctfq_failure **failure);
int ctfq__query(struct ctfq *ctfq, const struct libctfq_query *query,
		struct libctfq_answer **answer, struct libctfq_failure **failure);
/*
 * Any number of queries, in few system calls.  For each, one of @answers[i] and
 * @failures[i] is set and the other NULL; @failures may be NULL.  Returns how many
 * failed.  If the call itself fails, both arrays hold only NULL.
 */
int ctfq__query_batch(struct ctfq *ctfq, const struct libctfq_query *queries, size_t count,
		      struct libctfq_answer **answers, struct libctfq_failure **failures,
		      struct libctfq_failure **failure);

/* The next three allocate nothing unless they fail, which makes them the fastest. */

/*
 * As ctfq__find(), into the caller's memory: <linux/ctfq.h> explains the structs.  A path
 * with more pointers than @max_hops gives EMSGSIZE.  With CTFQ_DERIVED, as for "u8[8]", the
 * answer's type is only the named one.
 */
int ctfq__lookup(struct ctfq *ctfq, enum ctfq_what what, const char *text,
		 struct ctfq_answer *answer, struct ctfq_hop *hops, __u32 max_hops,
		 struct libctfq_failure **failure);
/* As C's sizeof, for a type.  One that has no size, such as a forward, gives ENODATA. */
int ctfq__size_of(struct ctfq *ctfq, const char *type, __u64 *bytes,
		  struct libctfq_failure **failure);
/*
 * As C's offsetof(), so a bitfield or a path through a pointer gives ENOTDIR.  An offset
 * with any doubt gives ENODATA, unless the handle was opened with LIBCTFQ_GUESS.
 */
int ctfq__offset_of(struct ctfq *ctfq, const char *path, __u64 *bytes,
		    struct libctfq_failure **failure);

/* Lists */

/**
 * struct libctfq_entry - A member, parameter, enumerator, symbol, type or label
 * @name: as the producer wrote it, so it may be empty or hold any byte
 * @type: the entry's type
 * @value: a member's bit offset, or an enumerator's value
 * @size: of @type in bytes, if CTFQ_SIZED
 * @dict: the dict that holds the entry
 * @traits: &enum ctfq_trait of @type
 * @kind: &enum ctfq_kind of @type
 * @bit_size: a bitfield's width, else 0
 */
struct libctfq_entry {
	const char *name;
	__u64 type;
	__u64 value;
	__u64 size;
	__u32 dict;
	__u32 traits;
	__u32 kind;
	__u32 bit_size;
};

#define libctfq_for_each(list, item) \
	for (__typeof__(**(list)) *const *item##_at = (list), *item; (item = *item##_at); \
	     item##_at++)

/* The names that match a glob, which may start with ``dict:``. */
int ctfq__names(struct ctfq *ctfq, enum ctfq_what what, const char *glob,
		struct libctfq_entry ***names, struct libctfq_failure **failure);
/* The definitions among which ctfq__find() must choose. */
int ctfq__candidates(struct ctfq *ctfq, enum ctfq_what what, const char *text,
		     struct libctfq_entry ***candidates, struct libctfq_failure **failure);
/* Every type of one dict, named or not, without its parent's. */
int ctfq__types(struct ctfq *ctfq, __u32 dict, struct libctfq_entry ***types,
		struct libctfq_failure **failure);
/* One dict's functions and variables. */
int ctfq__symbols(struct ctfq *ctfq, __u32 dict, struct libctfq_entry ***symbols,
		  struct libctfq_failure **failure);
/* One dict's labels, each with the last type that it covers. */
int ctfq__labels(struct ctfq *ctfq, __u32 dict, struct libctfq_entry ***labels,
		 struct libctfq_failure **failure);
/*
 * The files that define one dict's types, where ctfq-link has recorded them: for the types that
 * share their name or an enumerator's with another.  An entry's name is the path of a file.
 */
int ctfq__source_files(struct ctfq *ctfq, __u32 dict, struct libctfq_entry ***files,
		       struct libctfq_failure **failure);
/* One dict's global functions and variables that are known to share their name with a static. */
int ctfq__globals(struct ctfq *ctfq, __u32 dict, struct libctfq_entry ***globals,
		  struct libctfq_failure **failure);

/* What to try after the failure @about.  The list is empty if that is of another kind. */

/* After ENOENT: up to three names that are near the one at fault. */
int ctfq__failure_suggestions(struct ctfq *ctfq, const struct libctfq_failure *about,
			      char ***names, struct libctfq_failure **failure);
/*
 * After ENOTUNIQ: the definitions of the ambiguous name.  With CTFQ_REASON_AMBIGUOUS_TARGET they
 * are those of the type that a pointer on the path points to.
 */
int ctfq__failure_candidates(struct ctfq *ctfq, const struct libctfq_failure *about,
			     struct libctfq_entry ***candidates, struct libctfq_failure **failure);

/* About one type */

/* @size is sizeof(*description). */
int ctfq__describe(struct ctfq *ctfq, __u64 type, struct ctfq_description *description, size_t size,
		   struct libctfq_failure **failure);
/* @flags is 0 or CTFQ_DETAILS_DEEP; @size is sizeof(*details). */
int ctfq__details(struct ctfq *ctfq, __u64 type, __u32 flags, struct ctfq_details *details,
		  size_t size, struct libctfq_failure **failure);
/* The type's own name, without a keyword; empty if it has none. */
int ctfq__name(struct ctfq *ctfq, __u64 type, char **name, struct libctfq_failure **failure);
/* Given an enumerator's type: 1 if the enumerator is a #define of the kernel's headers, else 0. */
int ctfq__is_macro(struct ctfq *ctfq, __u64 type, struct libctfq_failure **failure);
/* The type's members, enumerators or parameters, seen through typedefs. */
int ctfq__members(struct ctfq *ctfq, __u64 type, struct libctfq_entry ***members,
		  struct libctfq_failure **failure);
/* The enumerators that have this value; ENOENT if there is none. */
int ctfq__enum_names(struct ctfq *ctfq, __u64 type, __u64 value, struct libctfq_entry ***names,
		     struct libctfq_failure **failure);
/* The paths that cover a byte; see CTFQ_IOC_AT for holes. */
int ctfq__at(struct ctfq *ctfq, __u64 type, __u64 byte, struct libctfq_entry ***paths,
	     struct libctfq_failure **failure);

/*
 * The next four functions give C text, in which unusual bytes of a name are written \xNN.  A layout
 * or value that may be wrong ends in a comment that says so: see CTFQ_DOUBTFUL_VALUE.  A value that
 * has CTFQ_GUESSES is ENODATA, unless the handle was opened with LIBCTFQ_GUESS.
 */

/* A declaration of @name; with NULL, the type alone. */
int ctfq__declare(struct ctfq *ctfq, __u64 type, const char *name, char **text,
		  struct libctfq_failure **failure);
/* The type's definition, with offsets, holes and cache lines. */
int ctfq__layout(struct ctfq *ctfq, __u64 type, char **text, struct libctfq_failure **failure);
/* The @size bytes at @data as a value of the type.  A __be16 of 00 50 is 80 on any target. */
int ctfq__format(struct ctfq *ctfq, __u64 type, const void *data, size_t size, char **text,
		 struct libctfq_failure **failure);
/* The same for a path's leaf, which may be a bitfield.  @data starts at its byte bit_offset / 8. */
int ctfq__format_leaf(struct ctfq *ctfq, const struct libctfq_answer *leaf, const void *data,
		      size_t size, char **text, struct libctfq_failure **failure);

/**
 * struct libctfq_part - A value, or one of its members or elements
 * @name: a member's name, which is empty for an unnamed member; else NULL
 * @text: an enumerator's name, or a string's characters in the data; else NULL
 * @length: the length of @text.  A string that fills its array has no NUL.
 * @type: the part's type
 * @bit_offset: where the part starts in the data
 * @size: the size of @type in bytes
 * @low: the low 64 bits of a scalar's value
 * @high: the next 64, with the sign extended
 * @real: the value of a CTFQ_PART_FLOAT
 * @kind: &enum ctfq_part_kind
 * @ended: with CTFQ_PART_END, the kind of the part that ends.  The other fields
 *	are that part's again.
 * @doubts: the bits of CTFQ_DOUBTS that the whole value has
 */
struct libctfq_part {
	const char *name;
	const char *text;
	size_t length;
	__u64 type;
	__u64 bit_offset;
	__u64 size;
	__u64 low;
	__u64 high;
	double real;
	__u32 kind;
	__u32 ended;
	__u32 doubts;
};

/* From a visitor: leave out what is in this struct or array, and its CTFQ_PART_END. */
#define LIBCTFQ_SKIP 1

/* Returns 0, LIBCTFQ_SKIP, or a negative errno that ends the walk.  @part lasts for the call. */
typedef int (*libctfq_visit_fn)(void *context, const struct libctfq_part *part);

/* Calls @visit for each part that ctfq__format_leaf() would write.  @visit may use @ctfq. */
int ctfq__walk_value(struct ctfq *ctfq, const struct libctfq_answer *leaf, const void *data,
		     size_t size, libctfq_visit_fn visit, void *context,
		     struct libctfq_failure **failure);

/* Dicts */

/**
 * struct libctfq_dict - The types of the kernel, a module or a file
 * @name: what ``name:`` in a query means
 * @refusal: why the module has no types, if @error is set; else empty
 * @memory: the bytes that it holds
 * @id: its ID, which is not reused
 * @parent: its parent's, or 0
 * @error: 0, or the errno for which a module has no types
 * @nr_types: its own types
 * @nr_symbols: its own functions and variables
 * @source: &enum ctfq_source
 * @dialect: &enum ctfq_dialect
 * @pointer_size: the target's, or 0 if unknown
 * @big_endian: 1 if the target is big-endian
 * @machine: EM_* of the ELF file that this process read it from; else 0
 * @own: 1 if the handle was opened for it; 0 for the dicts of a file's parent,
 *	and for the kernel's beside a loaded file
 * @unit: 1 if this process read it, and it is one of a program's source files
 */
struct libctfq_dict {
	const char *name;
	const char *refusal;
	__u64 memory;
	__u32 id;
	__u32 parent;
	__u32 error;
	__u32 nr_types;
	__u32 nr_symbols;
	__u32 source;
	__u32 dialect;
	__u32 pointer_size;
	__u32 big_endian;
	__u32 machine;
	__u32 own;
	__u32 unit;
};

/* Every dict that a query can name, and the modules that have no types. */
int ctfq__dicts(struct ctfq *ctfq, struct libctfq_dict ***dicts, struct libctfq_failure **failure);
/*
 * The dicts that are called @name and have types; a program's source files can share a name.  A
 * NULL @name gives all the handle's own dicts.  A file's dict hides one of the same name in the
 * file's parent or in the kernel.
 */
int ctfq__dicts_named(struct ctfq *ctfq, const char *name, struct libctfq_dict ***dicts,
		      struct libctfq_failure **failure);
/* The dict that an answer or entry refers to.  It may have gone since. */
int ctfq__dict(struct ctfq *ctfq, __u32 id, struct libctfq_dict **dict,
	       struct libctfq_failure **failure);

/* The GNU build ID, in hexadecimal, that a dict of a file says it describes; else ENODATA. */
int ctfq__build_id(struct ctfq *ctfq, __u32 dict, char **hex, struct libctfq_failure **failure);
/*
 * The declaration tags of a dict's BTF, and what else it says only for BPF programs, as the
 * lines of text that ctfq's btf_note_format.h describes.  The text is empty if there is no such BTF.
 */
int ctfq__btf_notes(struct ctfq *ctfq, __u32 dict, char **notes, struct libctfq_failure **failure);

/**
 * struct libctfq_elf_symbol - An entry of an ELF file's symbol table
 * @name: its name
 * @type: STT_*
 * @binding: STB_*
 * @defined: 0 if the file only refers to it
 * @per_cpu: 1 if it is a variable in one of the kernel's per-CPU sections
 */
struct libctfq_elf_symbol {
	const char *name;
	__u32 type;
	__u32 binding;
	__u32 defined;
	__u32 per_cpu;
};

/*
 * The ELF symbols that start with @prefix, in the file that @dict was read from.  ENODATA if there
 * is no symbol table.
 */
int ctfq__elf_symbols(struct ctfq *ctfq, __u32 dict, const char *prefix,
		      struct libctfq_elf_symbol ***symbols, struct libctfq_failure **failure);

/* Modules as they come and go.  Only LIBCTFQ_BACKEND_DEVICE has events. */

/* Returns an fd that poll() reports readable when there is an event.  ctfq__close() closes it. */
int ctfq__event_fd(struct ctfq *ctfq, struct libctfq_failure **failure);
/* Waits for the next event since the handle was opened.  Each goes to one caller. */
int ctfq__next_event(struct ctfq *ctfq, struct ctfq_event *event, struct libctfq_failure **failure);

/* Constant strings */

const char *ctfq__kind_name(enum ctfq_kind kind);
const char *ctfq__source_name(enum ctfq_source source);
const char *ctfq__dialect_name(enum ctfq_dialect dialect);
/* As ctfq_doubt_text(), which is inline and so cannot be called from other languages. */
const char *ctfq__doubt_text(__u32 traits);
const char *ctfq__version(void);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif /* CTFQ_LIBCTFQ_H */
