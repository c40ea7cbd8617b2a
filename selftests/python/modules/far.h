/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The body of two modules, which differ in BEFORE: the number of words that come first. */
#include <linux/module.h>

struct ctfq_drgn_private {
	long far;
};

static struct ctfq_drgn_private ctfq_drgn_static __used = { 42 };
enum ctfq_drgn_mode { CTFQ_DRGN_MODE = 2 };

static noinline __used int ctfq_drgn_helper(enum ctfq_drgn_mode mode)
{
	return -mode;
}

struct ctfq_drgn_far {
	long before[BEFORE];
	long value;
};

static struct ctfq_drgn_far far = { .value = 1000 + BEFORE };

/* The start of ctfq_drgn_near's. */
extern struct ctfq_drgn_start {
	struct ctfq_drgn_far *far;
} ctfq_drgn_values;

static int __init far_init(void)
{
	ctfq_drgn_values.far = &far;
	return 0;
}
module_init(far_init);

static void __exit far_exit(void)
{
	ctfq_drgn_values.far = NULL;
}
module_exit(far_exit);

MODULE_DESCRIPTION("A layout that changes, for the tests of ctfq's drgn plugin");
MODULE_LICENSE("GPL");
