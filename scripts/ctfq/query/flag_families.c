// SPDX-License-Identifier: GPL-2.0-or-later
/* The known families of flags.  Only their names are here: the values come from the type data. */
#include <fnmatch.h>

#include "flag_families.h"

#define GLOBS(...) ((const char *const[]){ __VA_ARGS__, NULL })

const struct flag_field flag_fields[] = {
	{ "O_ACCMODE", "O_RDONLY" },
	{ "S_IFMT" },
	{ "MAP_TYPE" },
	{ "MAP_HUGE_*[KMG]B" },
	{ "REQ_OP_MASK", "REQ_OP_READ" },
	{ "SOCK_TYPE_MASK" },
	{ "DCACHE_ENTRY_TYPE", "DCACHE_MISS_TYPE" },
	{ "FUTEX_CMD_MASK", "FUTEX_WAIT" },
	{}
};

static const char *const vm_strays[] = {
	/* The flags of vmalloc(). */
	"VM_IOREMAP", "VM_ALLOC", "VM_MAP", "VM_USERMAP", "VM_DMA_COHERENT", "VM_UNINITIALIZED",
	"VM_NO_GUARD", "VM_KASAN", "VM_FLUSH_RESET_PERMS", "VM_MAP_PUT_PAGES", "VM_ALLOW_HUGE_VMAP",
	"VM_DEFER_KMEMLEAK", "VM_SPARSE",
	/* Other families. */
	"VM_FAULT_*", "VM_UNMAPPED_AREA_*", "VM_READAHEAD_PAGES",
	/* Aliases and combinations of other flags. */
	"VM_ARCH_*", "VM_HIGH_ARCH_*", "VM_STACK*", "VM_*_FLAGS*", "VM_SEALED_SYSMAP",
	NULL
};

static const char *const msg_strays[] = {
	/* System V's message queues, and other families. */
	"MSG_STAT*", "MSG_INFO", "MSG_NOERROR", "MSG_EXCEPT", "MSG_COPY", "MSG_FORMAT_*",
	/* Aliases and combinations of other flags. */
	"MSG_TRYHARD", "MSG_EOF", "MSG_*_FLAGS",
	NULL
};

static const char *const futex_strays[] = {
	/* The bits of a futex's word, and other families. */
	"FUTEX_WAITERS", "FUTEX_OWNER_DIED", "FUTEX_OP_*", "FUTEX_STATE_*", "FUTEX_READ",
	"FUTEX_WRITE", "FUTEX_32", "FUTEX_BITSET_*", "FUTEX_NO_NODE", "FUTEX_ROBUST_MOD_*",
	/* An operation together with flags. */
	"FUTEX_*_PRIVATE", "FUTEX_UNLOCK_*_LIST*",
	NULL
};

static const struct flag_family families[] = {
	{ "gfp_t", { "GFP_*", "__GFP_*" }, .prefers_combinations = true, .has_aliases = true },
	{ "fmode_t", { "FMODE_*" } },
	{ "umode_t", { "S_IF*", "S_IS???", "S_I[RWX][UGO][SRT][RPH]" } },
	{ "__GFP_*", { "__GFP_*" }, .has_aliases = true },
	{ "EPOLL*", { "EPOLL*" }, GLOBS("EPOLL_*") },
	{ "POLL*", { "POLL*" }, GLOBS("POLL_*") },
	{ "FUTEX_*", { "FUTEX_*" }, futex_strays },
	{ "IOCB_*", { "IOCB_*" }, GLOBS("IOCB_CMD_*", "IOCB_FLAG_*") },
	{ "MSG_*", { "MSG_*" }, msg_strays },
	{ "O_*", { "O_*" }, GLOBS("O_NDELAY") },
	{ "VM_*", { "VM_*" }, vm_strays },
	{ "PROT_*", { "PROT_*" }, GLOBS("PROT_SOCK") },
	{ "REQ_*", { "REQ_*" }, GLOBS("REQ_F_*", "REQ_FSEQ_*") },
	{ "PF_*", { "PF_*" }, GLOBS("PF_[RWX]", "PF_KEY_V2"), .numbers_start = "AF" },
	{ "TASK_*", { "TASK_*" }, GLOBS("TASK_REPORT*", "TASK_FREEZABLE_UNSAFE", "TASK_*[[:lower:]]"),
	  .prefers_combinations = true },
};

static const char *const other_constants[] = {
	"*MASK", "*_MASK_*", "*_SHIFT", "*_BIT", "*_BITS", "*_SIZE", "*_SIZE_VER*", "*_LEN", "*_MAX",
	"*_ORDER", "GFP_ZONE_*",
};

/* These are flags, though they match other_constants[]. */
static const char *const flags_about_size[] = { "ATTR_SIZE", "STATX_SIZE", "FALLOC_FL_KEEP_SIZE" };

const struct flag_family *flag_family_find(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(families); i++)
		if (!strcmp(families[i].name, name))
			return &families[i];
	return NULL;
}

bool flag_family_is_stray(const struct flag_family *family, const char *name)
{
	for (const char *const *stray = family->strays; stray && *stray; stray++)
		if (!fnmatch(*stray, name, 0))
			return true;
	return false;
}

/*
 * A name that ends like a count or mask is still a flag if @glob asks for that ending, as
 * NETIF_F_*_BIT does.
 */
bool is_other_constant(const char *name, const char *glob, bool numbers_bits)
{
	if (numbers_bits && !fnmatch("*_BIT", name, 0))
		return false;
	for (const struct flag_field *field = flag_fields; field->mask && !numbers_bits; field++)
		if (!strcmp(name, field->mask))
			return false;
	for (size_t i = 0; i < ARRAY_SIZE(flags_about_size); i++)
		if (!strcmp(name, flags_about_size[i]))
			return false;
	for (size_t i = 0; i < ARRAY_SIZE(other_constants); i++)
		if (!fnmatch(other_constants[i], name, 0) && fnmatch(other_constants[i], glob, 0))
			return true;
	return false;
}
