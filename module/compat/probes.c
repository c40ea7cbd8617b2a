// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Compiled by ./probe, one part at a time, and no part of the module.  HAS_X
 * compiles where the kernel has feature X.  LACKS_X compiles where it has what
 * compat.h uses instead.  A wrong part must be an error, not just a warning.
 */
#include <linux/module.h>

/* Headers are probed too, since sparse has no __has_include(). */
#ifdef HAS_LINUX_HEX_H
#include <linux/hex.h>
#endif

#ifdef LACKS_LINUX_HEX_H
#include <linux/kernel.h>
void *probe = bin2hex;
#endif

#ifdef HAS_LINUX_UNALIGNED_H
#include <linux/unaligned.h>
#endif

#ifdef LACKS_LINUX_UNALIGNED_H
#include <asm/unaligned.h>
#endif

#ifdef HAS_MODULE_MEM
unsigned long probe = sizeof_field(struct module, mem[MOD_RODATA].base);
#endif

#ifdef LACKS_MODULE_MEM
unsigned long probe = sizeof_field(struct module, core_layout.base);
#endif

#ifdef HAS_FILE_OPEN_ROOT_MNT
#include <linux/fs.h>
void *probe = file_open_root_mnt;
#endif

#ifdef LACKS_FILE_OPEN_ROOT_MNT
#include <linux/fs.h>
static_assert(__same_type(&file_open_root, struct file *(*)(struct dentry *, struct vfsmount *,
							    const char *, int, umode_t)));
#endif
