// SPDX-License-Identifier: GPL-2.0-or-later
/* Calls ctfq's kernel API from a kprobe, an NMI and a thread.  Results go in module parameters. */
#include <linux/ctfq.h>
#include <linux/delay.h>
#include <linux/ip.h>
#include <linux/kprobes.h>
#include <linux/kthread.h>
#include <linux/module.h>
#ifdef CONFIG_X86_LOCAL_APIC
#include <asm/apic.h>
#include <asm/nmi.h>
#endif

#include "types.h"

#define MODULES_HAVE_TYPES \
	(IS_ENABLED(CONFIG_DEBUG_INFO_BTF_MODULES) || !IS_ENABLED(CONFIG_DEBUG_INFO_BTF))

static char formatted[128];
static long probed_value, bad_address, short_buffer;
static ulong checked, wrong, nmi_checked;
module_param_string(formatted, formatted, sizeof(formatted), 0444);
module_param(probed_value, long, 0444);
module_param(bad_address, long, 0444);
module_param(short_buffer, long, 0444);
module_param(checked, ulong, 0444);
module_param(wrong, ulong, 0444);
module_param(nmi_checked, ulong, 0444);

/* Finds the first argument's same->value with nothing but what ctfq says. */
static int on_target(struct kprobe *probe, struct pt_regs *registers)
{
	void *outer = (void *)regs_get_kernel_argument(registers, 0), *same;
	struct ctfq_answer answer;
	struct ctfq_hop hop;
	char small[16];

	if (ctfq_lookup_path(0, "ctfq_test_outer.same->value", &hop, 1, &answer) ||
	    copy_from_kernel_nofault(&same, outer + hop.bit_offset / 8, sizeof(same)) ||
	    copy_from_kernel_nofault(&probed_value, same + answer.bit_offset / 8, sizeof(long)) ||
	    ctfq_lookup(CTFQ_FIND_TYPE, "struct ctfq_test_same", &answer))
		return 0;
	ctfq_format_value(formatted, sizeof(formatted), answer.type, same);
	bad_address = ctfq_format_value(small, sizeof(small), answer.type, (void *)8);
	short_buffer = ctfq_format_value(small, sizeof(small), answer.type, same);
	return 0;
}

static struct kprobe probe = { .symbol_name = "ctfq_test_target", .pre_handler = on_target };

/* Formats iphdr.version, a bitfield that shares its byte with another. */
static bool formats_a_bitfield(void)
{
	static const struct iphdr header = { .version = 4, .ihl = 5 };
	struct ctfq_answer answer;
	char text[8];

	return !ctfq_lookup(CTFQ_FIND_PATH, "iphdr.version", &answer) &&
	       ctfq_format_member(text, sizeof(text), &answer, &header) == 1 && text[0] == '4';
}

static bool formats_network_order(void)
{
	const struct iphdr header = { .tot_len = htons(80) };
	struct ctfq_answer answer;
	char text[8];

	return !ctfq_lookup(CTFQ_FIND_PATH, "iphdr.tot_len", &answer) &&
	       ctfq_format_member(text, sizeof(text), &answer, &header) > 0 && !strcmp(text, "80");
}

static bool formats_with_flags(void)
{
	static const struct iphdr header = { .ttl = 64 };
	struct ctfq_answer answer;
	char text[8];

	return !ctfq_lookup(CTFQ_FIND_PATH, "iphdr.ttl", &answer) &&
	       ctfq_format_flags(text, sizeof(text), CTFQ_QUERY_GUESS, &answer, &header) == 2 &&
	       !strcmp(text, "64") &&
	       ctfq_format_flags(text, sizeof(text), BIT(31), &answer, &header) == -EINVAL && !*text;
}

/*
 * A kernel's BTF may have flattened the array, so there the subscript must be refused unless the
 * caller passes CTFQ_QUERY_GUESS.
 */
static bool guesses_only_if_asked(void)
{
	static const char path[] = "task_struct.pid_links[PIDTYPE_TGID]";
	struct ctfq_answer plain, guess;
	int err = ctfq_lookup(CTFQ_FIND_PATH, path, &plain);

	if (ctfq_lookup_flags(CTFQ_FIND_PATH, CTFQ_QUERY_GUESS, 0, path, NULL, 0, &guess) ||
	    guess.bit_offset != 8 * offsetof(struct task_struct, pid_links[PIDTYPE_TGID]))
		return false;
	if (!IS_ENABLED(CONFIG_DEBUG_INFO_BTF))
		return !err && !memcmp(&plain, &guess, sizeof(plain));
	return err == -ENODATA && plain.error.reason == CTFQ_REASON_DOUBTFUL && !plain.bit_offset &&
	       guess.traits & CTFQ_DOUBT_FLATTENED;
}

/* Answers about the kernel must be right.  Those about a module may also say that it is gone. */
static bool answers_are_right(void)
{
	static const struct ctfq_test_same same = { .tag = 1, .value = -2 };
	struct ctfq_description description;
	struct ctfq_answer answer;
	char text[48];
	int err;

	if (ctfq_lookup(CTFQ_FIND_PATH, "task_struct.se.vruntime", &answer) ||
	    answer.bit_offset != 8 * offsetof(struct task_struct, se.vruntime))
		return false;
	if (!formats_a_bitfield() || !formats_network_order() || !formats_with_flags() ||
	    !guesses_only_if_asked())
		return false;
	err = ctfq_lookup(CTFQ_FIND_TYPE, "ctfq_test_b:ctfq_test_same", &answer);
	/*
	 * If ctfq_test_b's loader was killed, its types are refused until ctfq's worker imports
	 * them.
	 */
	if (err == -ENODATA)
		return !MODULES_HAVE_TYPES || answer.error.reason == CTFQ_REASON_REFUSED;
	if (err)
		return err == -ENOENT;
	err = ctfq_lookup_handle(answer.type, &description);
	if (err || description.type_size != sizeof(same))
		return err == -ESTALE;
	err = ctfq_format_value(text, sizeof(text), answer.type, &same);
	/*
	 * gcc's CTF puts a first member at 0 even after an unnamed bitfield.  So with that CTF, the
	 * gap after .tag makes ctfq mark the text as doubtful.
	 */
	return err == -ESTALE || !strcmp(text, description.traits & CTFQ_DOUBT_LEADING_PAD ?
						       "{ .tag = 1, .value = -2 }" CTFQ_DOUBTFUL_VALUE :
						       "{ .tag = 1, .value = -2 }");
}

#ifdef CONFIG_X86_LOCAL_APIC
static int nmi_cpu = -1;

static int on_nmi(unsigned int type, struct pt_regs *registers)
{
	if (READ_ONCE(nmi_cpu) != smp_processor_id())
		return NMI_DONE;
	wrong += !answers_are_right();
	nmi_checked++;
	WRITE_ONCE(nmi_cpu, -1);
	return NMI_HANDLED;
}

static void check_in_nmi(void)
{
	int cpu = get_cpu();

	WRITE_ONCE(nmi_cpu, cpu);
	/* The self shorthand cannot carry an NMI, and apic's own senders are not exported. */
	local_irq_disable();
	native_apic_mem_write(APIC_ICR2, per_cpu(x86_cpu_to_apicid, cpu) << 24);
	native_apic_mem_write(APIC_ICR, APIC_DM_NMI);
	local_irq_enable();
	while (READ_ONCE(nmi_cpu) == cpu)
		cpu_relax();
	put_cpu();
}

static bool start_nmis(void)
{
	return !x2apic_enabled() && !register_nmi_handler(NMI_LOCAL, on_nmi, 0, KBUILD_MODNAME);
}

static void stop_nmis(void)
{
	unregister_nmi_handler(NMI_LOCAL, KBUILD_MODNAME);
}
#else
static void check_in_nmi(void) {}
static bool start_nmis(void) { return false; }
static void stop_nmis(void) {}
#endif

static int keep_asking(void *unused)
{
	bool nmis = start_nmis();

	while (!kthread_should_stop()) {
		for (int i = 0; i < 20; i++, checked++)
			wrong += !answers_are_right();
		if (nmis)
			check_in_nmi();
		msleep(20);
	}
	if (nmis)
		stop_nmis();
	return 0;
}

static struct task_struct *thread;
static bool use_probe;
module_param_named(probe, use_probe, bool, 0);

static int __init ctfq_test_api_init(void)
{
	if (use_probe)
		return register_kprobe(&probe);
	thread = kthread_run(keep_asking, NULL, KBUILD_MODNAME);
	return PTR_ERR_OR_ZERO(thread);
}
module_init(ctfq_test_api_init);

static void __exit ctfq_test_api_exit(void)
{
	if (use_probe)
		unregister_kprobe(&probe);
	else
		kthread_stop(thread);
	WARN(wrong, "%lu wrong answers\n", wrong);
}
module_exit(ctfq_test_api_exit);

MODULE_DESCRIPTION("A caller of ctfq's kernel API");
MODULE_LICENSE("GPL");
