/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Type queries for other modules.
 *
 * Every function here may be called in any context in which RCU is watching,
 * probe and NMI handlers included.  None takes a lock, allocates or sleeps.
 *
 * Nothing returned points into ctfq, so there is nothing to release.  A handle is a number that
 * names a type: it works until its module is unloaded, and gives -ESTALE after.  An offset
 * describes a module's type only for as long as that module stays.
 *
 * The errnos and structs are those of the ioctls: see <uapi/linux/ctfq.h>.
 */
#ifndef _LINUX_CTFQ_H
#define _LINUX_CTFQ_H

#include <linux/types.h>
#include <uapi/linux/ctfq.h>

/**
 * ctfq_lookup() - Find a type, symbol, enumerator, or path without pointers
 * @what: which of them @text is
 * @text: an expression, such as "struct task_struct.se.vruntime" or "fat:msdos_sb_info"
 * @answer: the result; after a failure, its error says what part of @text is at fault
 *
 * Context: Any.
 * Return: 0 or a negative errno.
 */
int ctfq_lookup(enum ctfq_what what, const char *text, struct ctfq_answer *answer);

/**
 * ctfq_lookup_path() - Resolve a path, which may go through pointers
 * @from: 0, or the handle of a type to start from; @text then holds only steps
 * @text: a path, such as "file.f_inode->i_ino"
 * @hops: receives the offset and type of each pointer that the path follows
 * @max_hops: the length of @hops
 * @answer: the member at the path's end, and in nr_hops how many pointers there are
 *
 * Context: Any.
 * Return: 0 or a negative errno; -EMSGSIZE if @hops is too short.
 */
int ctfq_lookup_path(u64 from, const char *text, struct ctfq_hop *hops, unsigned int max_hops,
		     struct ctfq_answer *answer);

/**
 * ctfq_lookup_flags() - Make any query, as CTFQ_IOC_FIND does
 * @what: what @text names
 * @flags: CTFQ_QUERY_* flags, such as CTFQ_QUERY_GUESS for an answer that may be wrong
 * @from: 0, or for a path the handle of a type to start from; @text then holds only steps
 * @text: an expression
 * @hops: receives the offset and type of each pointer that a path follows
 * @max_hops: the length of @hops
 * @answer: the result; after a failure, its error says what part of @text is at fault
 *
 * Context: Any.
 * Return: 0 or a negative errno; -EMSGSIZE if @hops is too short.
 */
int ctfq_lookup_flags(enum ctfq_what what, u32 flags, u64 from, const char *text,
		      struct ctfq_hop *hops, unsigned int max_hops, struct ctfq_answer *answer);

/**
 * ctfq_lookup_handle() - Describe a type
 * @type: its handle
 * @description: the result
 *
 * Context: Any.
 * Return: 0 or a negative errno.
 */
int ctfq_lookup_handle(u64 type, struct ctfq_description *description);

/**
 * ctfq_format_value() - Write a value on one line, by field name
 * @buffer: takes the text, which ends in a NUL whatever happens
 * @size: the size of @buffer, which also bounds the time taken
 * @type: the value's type
 * @address: where the value is; it is read with copy_from_kernel_nofault()
 *
 * Pointers in the value are not followed, and are printed unhashed: show the text only to those who
 * may see kernel addresses.  The type data may be unreliable, which the CTFQ_DOUBT_* bits record.
 * With one of CTFQ_GUESSES the value is refused with -ENODATA.  With any other, the text ends in
 * CTFQ_DOUBTFUL_VALUE.
 *
 * Context: Any.
 * Return: the text's length or a negative errno; -EMSGSIZE if @buffer holds
 * only the start, -EFAULT if @address cannot be read.
 */
ssize_t ctfq_format_value(char *buffer, size_t size, u64 type, const void *address);

/**
 * ctfq_format_member() - Write the value at the end of a path, which may be a bitfield
 * @buffer: as for ctfq_format_value()
 * @size: the size of @buffer
 * @member: the path's answer
 * @object: what the answer's bit_offset counts from
 *
 * Context: Any.
 * Return: as for ctfq_format_value().
 */
ssize_t ctfq_format_member(char *buffer, size_t size, const struct ctfq_answer *member,
			   const void *object);

/**
 * ctfq_format_flags() - Write the value at the end of a path, with flags
 * @buffer: as for ctfq_format_value()
 * @size: the size of @buffer
 * @flags: 0, or CTFQ_QUERY_GUESS to write a value that may be wrong
 * @leaf: the path's answer
 * @object: what the answer's bit_offset counts from
 *
 * Context: Any.
 * Return: as for ctfq_format_value(), or -EINVAL for any other flag.
 */
ssize_t ctfq_format_flags(char *buffer, size_t size, u32 flags, const struct ctfq_answer *leaf,
			  const void *object);

#endif /* _LINUX_CTFQ_H */
