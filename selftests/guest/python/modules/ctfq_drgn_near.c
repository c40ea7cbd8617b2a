// SPDX-License-Identifier: GPL-2.0-or-later
/* Variables for drgn to read, and in a parameter what the compiler says about them. */
#include <linux/fs.h>
#include <linux/mm_types.h>
#include <linux/module.h>
#include <linux/percpu.h>
#include <linux/sched.h>
#include <linux/sched/task.h>

/* The modules that are built from far.h define the next four names too, but differently. */
struct ctfq_drgn_private {
	char near[3];
};

static struct ctfq_drgn_private ctfq_drgn_static __used = { "hi" };
enum ctfq_drgn_mode { CTFQ_DRGN_MODE = 1 };

static noinline __used int ctfq_drgn_helper(enum ctfq_drgn_mode mode)
{
	return mode;
}

struct ctfq_drgn_cell {
	long value;
};

static struct ctfq_drgn_cell cells[] = { { 10 }, { 11 }, { 12 }, { 13 } };

typedef int (*ctfq_drgn_fn)(void);

struct ctfq_drgn_values {
	/* Only far.h defines this struct. */
	struct ctfq_drgn_far *far;
	void *null;
	ctfq_drgn_fn null_function;
	struct ctfq_drgn_cell *grid[2][2];
	short numbers[2][3];
	char words[2][4];
	struct ctfq_drgn_cell table[2][2];
	int negative:5;
	unsigned int positive:5;
	bool flag:1;
	enum { CTFQ_DRGN_BELOW = -3, CTFQ_DRGN_ABOVE = 3 } small:3;
	u64 wide:40;
	enum { CTFQ_DRGN_TOP = 0xfffffffffffffff0 } top;
} __aligned(128);

struct ctfq_drgn_values ctfq_drgn_values = {
	.grid = { { &cells[0], &cells[1] }, { &cells[2], &cells[3] } },
	.numbers = { { 1, 2, 3 }, { 4, 5, 6 } },
	.words = { "one", "two" },
	.table = { { { 20 }, { 21 } }, { { 22 }, { 23 } } },
	.negative = -11,
	.positive = 21,
	.flag = true,
	.small = CTFQ_DRGN_BELOW,
	.wide = 0x8000000001,
	.top = CTFQ_DRGN_TOP,
};
EXPORT_SYMBOL_GPL(ctfq_drgn_values);

static DEFINE_PER_CPU(long, ctfq_drgn_per_cpu) __used = 77;
static __used int ctfq_drgn_boot __initdata = 5;

#define FACT(expression) \
	(length += sysfs_emit_at(buffer, length, "%s\t%zu\n", #expression, (size_t)(expression)))

static int expected(char *buffer, const struct kernel_param *parameter)
{
	int length = 0;

	FACT(__alignof__(struct page));
	FACT(__alignof__(struct task_struct));
	FACT(__alignof__(struct list_head));
	FACT(__alignof__(struct module));
	FACT(__alignof__(struct ctfq_drgn_values));
	FACT(__alignof__(struct page[2]));
	FACT(__alignof__(call_single_data_t));
	FACT(sizeof(init_task));
	FACT(sizeof(system_state));
	FACT(sizeof(ctfq_drgn_values));
	FACT(&init_task);
	return length;
}

module_param_call(expected, NULL, expected, NULL, 0400);
MODULE_DESCRIPTION("Variables for the tests of ctfq's drgn plugin");
MODULE_LICENSE("GPL");
