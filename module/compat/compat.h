/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Every difference between the kernels that ctfq is built for. */
#ifndef CTFQ_COMPAT_H
#define CTFQ_COMPAT_H

#include <linux/module.h>
#include <linux/version.h>

#if KERNEL_VERSION(6, 12, 0) <= LINUX_VERSION_CODE
#include <linux/unaligned.h>
#else
#include <asm/unaligned.h>
#endif

/* Spares a large local from CONFIG_INIT_STACK_ALL_*. */
#ifndef __uninitialized
#if __has_attribute(__uninitialized__)
#define __uninitialized __attribute__((__uninitialized__))
#else
#define __uninitialized
#endif
#endif

/* Whether the bytes from @start to @end lie in one piece of the module's lasting memory. */
static inline bool ctfq_module_holds(const struct module *module, unsigned long start,
				     unsigned long end)
{
#if KERNEL_VERSION(6, 4, 0) <= LINUX_VERSION_CODE
	unsigned long base = (unsigned long)module->mem[MOD_RODATA].base;
	unsigned long size = module->mem[MOD_RODATA].size;
#else
	unsigned long base = (unsigned long)module->core_layout.base;
	unsigned long size = module->core_layout.size;
#endif
	return base <= start && start <= end && end <= base + size;
}

#endif /* CTFQ_COMPAT_H */
