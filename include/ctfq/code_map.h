/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * libctfq's calls on a code map.  The conventions are those of <ctfq/libctfq.h>.
 *
 * A code map is a file, made by ``ctfq-link --map``, that describes the code of one build of the
 * kernel and its modules: where each function starts, inlined or not, and the line of each address.
 * It is read as it is needed, so any call fails with EBADMSG if it meets damage.
 *
 * A function or a variable is named as ``[MODULE:][FILE:]NAME``.  FILE is the end of a path, and is
 * told from MODULE by its dot or slash.  The kernel's own MODULE is ``vmlinux``.
 */
#ifndef CTFQ_CODE_MAP_H
#define CTFQ_CODE_MAP_H

#include <ctfq/libctfq.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

struct ctfq_map;

/**
 * struct libctfq_map_opts - Which kernel's map to open; the default is the running one's
 * @sz: sizeof(struct libctfq_map_opts)
 * @build_id: the kernel's, in hexadecimal.  A map of another build gives ESTALE.
 * @release: without a path or @build_id, open the installed map of this ``uname -r``
 * @root: the folder that stands for / when an installed map is sought
 */
struct libctfq_map_opts {
	size_t sz;
	const char *build_id;
	const char *release;
	const char *root;
};

/**
 * struct libctfq_map_info - The kernel that a map describes
 * @path: the map's file
 * @build_id: in hexadecimal
 * @release: its ``uname -r``; empty if the debug file did not hold it
 * @version: its ``uname -v``; likewise
 * @machine: EM_X86_64 or EM_AARCH64
 * @nr_modules: how many modules the map has
 * @running: 1 if this build is the running kernel
 */
struct libctfq_map_info {
	const char *path;
	const char *build_id;
	const char *release;
	const char *version;
	__u32 machine;
	__u32 nr_modules;
	__u32 running;
};

/* @path is NULL for the installed map, and ENOENT then says how to make one.  @opts may be NULL. */
struct ctfq_map *ctfq__map_open(const char *path, const struct libctfq_map_opts *opts,
				struct libctfq_failure **failure);
/* Takes NULL too. */
void ctfq__map_close(struct ctfq_map *map);
/* The result belongs to the map. */
const struct libctfq_map_info *ctfq__map_info(const struct ctfq_map *map);
/*
 * Succeeds if the running kernel, and @module unless that is NULL, are the builds in the map.  Else
 * it gives ESTALE, or ENXIO for a module that is not loaded.  Call it before placing a kprobe by
 * the map's addresses.
 */
int ctfq__map_check_running(struct ctfq_map *map, const char *module,
			    struct libctfq_failure **failure);

/**
 * struct libctfq_address - An address that holds wherever the kernel or the module is loaded
 * @module: NULL for the kernel
 * @base: what @offset counts from: ``_text``, or a section of @module.  It is NULL for an
 *	address that is never moved, as that of a per-CPU variable is on x86 before Linux 6.15.
 * @offset: in bytes
 *
 * This struct is a part of others, so it does not grow.
 */
struct libctfq_address {
	const char *module;
	const char *base;
	__u64 offset;
};

/* Where @address is in the running kernel.  EPERM if that hides its addresses from the caller. */
int ctfq__map_resolve(struct ctfq_map *map, const struct libctfq_address *address, __u64 *running,
		      struct libctfq_failure **failure);

enum libctfq_piece_kind {
	LIBCTFQ_PIECE_ABSENT,
	LIBCTFQ_PIECE_CONSTANT,
	LIBCTFQ_PIECE_REGISTER,
	LIBCTFQ_PIECE_ADDRESS,
};

/**
 * struct libctfq_piece - How to get some or all of a parameter's bytes
 * @kind: &enum libctfq_piece_kind: whether the value starts as 0, a register or an address
 * @reg: the register's number in DWARF
 * @reg_name: its name in kprobe_events, such as ``di`` or ``x0``; else NULL
 * @address: the address, for LIBCTFQ_PIECE_ADDRESS
 * @loads: each in turn is added to the value, which is then replaced by the memory there
 * @nr_loads: how many those are.  The last reads @size bytes, and the others a pointer.
 * @in_frame: 1 if @reg is the stack pointer
 * @addend: is added last.  For LIBCTFQ_PIECE_CONSTANT it is the whole value.
 * @offset: where the piece lies in the parameter, in bytes
 * @size: the piece is this many low bytes of the value.  Only memory has more than 8.
 *
 * So a register has no loads and no addend, and a frame slot has one load.
 */
struct libctfq_piece {
	__u32 kind;
	__u32 reg;
	const char *reg_name;
	struct libctfq_address address;
	const __s64 *loads;
	__u32 nr_loads;
	__u32 in_frame;
	__s64 addend;
	__u64 offset;
	__u64 size;
};

/**
 * struct libctfq_parameter - A function's parameter
 * @name: empty if it has none
 * @type: as text for ctfq__find(), in the scope of the site's module.  Qualifiers are left out,
 *	a pointer to what has no name is ``void *``, and any other unnamed type is empty.
 * @size: of the type, in bytes
 * @location: the pieces as text for a person; NULL if the parameter has none here
 * @pieces: a list that covers the parameter in order, or is empty
 * @nr_pieces: its length
 */
struct libctfq_parameter {
	const char *name;
	const char *type;
	__u64 size;
	const char *location;
	const struct libctfq_piece *const *pieces;
	__u32 nr_pieces;
};

enum libctfq_site_kind {
	LIBCTFQ_SITE_ENTRY,	/* the function's own symbol, perhaps with a .llvm. suffix */
	LIBCTFQ_SITE_CLONE,	/* a symbol such as name.isra.0 */
	LIBCTFQ_SITE_INLINED,	/* inside another function, so it has no return */
};

/* Why the kernel would refuse a kprobe event.  It may also refuse where none is foreseen. */
enum libctfq_refusal {
	LIBCTFQ_NOT_REFUSED,
	LIBCTFQ_REFUSED_INIT,
	LIBCTFQ_REFUSED_NOINSTR,
	LIBCTFQ_REFUSED_BLACKLISTED,
	LIBCTFQ_REFUSED_STATIC_KEY,
	LIBCTFQ_REFUSED_STATIC_CALL,
	LIBCTFQ_REFUSED_INSTRUCTION,
	LIBCTFQ_REFUSED_NOTRACE,
	LIBCTFQ_REFUSED_UNSAFE,		/* the kernel would accept it, and may then crash */
	LIBCTFQ_REFUSED_OTHER_BUILD,	/* the module that is loaded is not the map's */
};

/**
 * struct libctfq_site - A place where a function's code starts
 * @function: the function's name
 * @function_file: the file that defines it, or NULL
 * @symbol: the symbol in which the site lies
 * @offset: from that symbol
 * @address: the same place, for when other symbols have that name
 * @caller: for an inlined site, the function whose source has the call; else NULL
 * @file: the file of that call, or else of the definition; NULL if it is unknown
 * @refused: @refusal as words, or NULL
 * @parameters: a list of them all, in order
 * @nr_parameters: its length
 * @function_id: is the same for the sites of one definition, in this map
 * @function_line: the line of the definition
 * @line: the line in @file, or 0
 * @kind: &enum libctfq_site_kind
 * @refusal: &enum libctfq_refusal
 * @unique_symbol: 1 if no other symbol of the module, or of the kernel, has that name
 * @described: 0 if only the symbol table knows the function, so its parameters are unknown
 * @complete: 1 if it is described, and every byte of every parameter has a location
 */
struct libctfq_site {
	const char *function;
	const char *function_file;
	const char *symbol;
	__u64 offset;
	struct libctfq_address address;
	const char *caller;
	const char *file;
	const char *refused;
	const struct libctfq_parameter *const *parameters;
	__u32 nr_parameters;
	__u32 function_id;
	__u32 function_line;
	__u32 line;
	__u32 kind;
	__u32 refusal;
	__u32 unique_symbol;
	__u32 described;
	__u32 complete;
};

/*
 * The sites of every function that @name matches, or ENOENT.  Its NAME may be a glob.
 * A call that the compiler optimised away has no site.
 */
int ctfq__sites(struct ctfq_map *map, const char *name, struct libctfq_site ***sites,
		struct libctfq_failure **failure);

/**
 * struct libctfq_variable - A variable with a fixed address, static or not
 * @name: as the source has it
 * @function: the function inside which it is defined, or NULL
 * @file: the file that defines it, or NULL
 * @unit: the file that was compiled, which differs for a variable in a header; or NULL
 * @type: as in &struct libctfq_parameter
 * @address: for a per-CPU variable, the address to which a CPU's offset is added
 * @size: in bytes
 * @line: the line in @file
 * @per_cpu: 1 if each CPU has a copy
 * @init: 1 if its memory is freed once the kernel or the module has started
 * @global: 1 unless it is static
 */
struct libctfq_variable {
	const char *name;
	const char *function;
	const char *file;
	const char *unit;
	const char *type;
	struct libctfq_address address;
	__u64 size;
	__u32 line;
	__u32 per_cpu;
	__u32 init;
	__u32 global;
};

/*
 * The variables that @name matches, or ENOENT.  Its FILE may also be a variable's @unit, and
 * FUNCTION: may precede NAME.
 */
int ctfq__variables(struct ctfq_map *map, const char *name, struct libctfq_variable ***variables,
		    struct libctfq_failure **failure);

/**
 * struct libctfq_frame - One function in a chain of inlined calls
 * @function: its name
 * @file: NULL if it is unknown
 * @parameters: a list of them, without locations
 * @line: 0 if the compiler gave the code no line
 * @inlined: 1 if it was inlined into the next frame's function
 */
struct libctfq_frame {
	const char *function;
	const char *file;
	const struct libctfq_parameter *const *parameters;
	__u32 line;
	__u32 inlined;
};

/**
 * struct libctfq_where - The source of an address
 * @symbol: the symbol in which it lies
 * @offset: from that symbol
 * @address: the same place
 * @frames: a list, innermost first
 * @nr_frames: its length, which is at least 1
 */
struct libctfq_where {
	const char *symbol;
	__u64 offset;
	struct libctfq_address address;
	const struct libctfq_frame *const *frames;
	__u32 nr_frames;
};

enum libctfq_where_flag {
	/* The text gives a return address, as in a stack trace, so the call before it is meant. */
	LIBCTFQ_RETURN_ADDRESS = 1 << 0,
	/* A bare address is one in the vmlinux file, and not in the running kernel. */
	LIBCTFQ_AS_LINKED = 1 << 1,
};

/*
 * @text is an address in hexadecimal, or ``[MODULE:][FILE:]SYMBOL[+OFFSET[/SIZE]] [[MODULE]]``.
 * A SIZE chooses among symbols of one name, and gives ESTALE if none has it.
 */
int ctfq__where(struct ctfq_map *map, const char *text, __u32 flags, struct libctfq_where **where,
		struct libctfq_failure **failure);

/**
 * struct libctfq_candidate - A member that a NULL dereference may have been meant for
 * @function: the function whose parameter leads to it
 * @pointer: the expression that would have been NULL, such as ``file->f_inode``
 * @type: what that points to
 * @member: the member at the address that faulted
 */
struct libctfq_candidate {
	const char *function;
	const char *pointer;
	const char *type;
	const char *member;
};

/**
 * struct libctfq_decoded - A line of a kernel's log
 * @text: the line, without its end
 * @where: the source of the frame that it names, or NULL
 * @problem: why a frame has no @where, or a NULL dereference no @candidates; or NULL
 * @candidates: a list, which is empty except at the instruction of a NULL dereference
 * @error: the errno for @problem, which is ESTALE if the map is another build's
 * @reliable: 0 for a frame that the kernel marked with ``?``
 */
struct libctfq_decoded {
	const char *text;
	const struct libctfq_where *where;
	const char *problem;
	const struct libctfq_candidate *const *candidates;
	__u32 error;
	__u32 reliable;
};

/**
 * struct libctfq_decode_opts - What to decode with; NULL is the default
 * @sz: sizeof(struct libctfq_decode_opts)
 * @map: by default the installed map of the build ID or release that each oops names, or else the
 *	running kernel's
 * @types: that kernel's types, for the candidates.  By default they come from the .ctf file beside
 *	the .map file, or else from the running kernel if the map describes that.
 * @root: as in &struct libctfq_map_opts
 */
struct libctfq_decode_opts {
	size_t sz;
	struct ctfq_map *map;
	struct ctfq *types;
	const char *root;
};

#define LIBCTFQ_MAX_DECODE_SIZE (64U << 20)

/* One entry for each line of @text, which is an oops or a stack as people paste it. */
int ctfq__decode(const char *text, size_t size, const struct libctfq_decode_opts *opts,
		 struct libctfq_decoded ***lines, struct libctfq_failure **failure);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif /* CTFQ_CODE_MAP_H */
