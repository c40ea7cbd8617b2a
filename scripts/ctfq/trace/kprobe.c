// SPDX-License-Identifier: GPL-2.0-or-later
/* The one or two kprobes of a run. */
#include "ctfq/live/text_file.h"
#include "kprobe.h"

static bool add(struct kprobe *kprobe, const struct instance *instance, const struct probe *probe,
		const struct loaded_module *modules)
{
	struct tep_event *event;

	if (!kprobe->event)
		return true;
	if (!instance_add_probe(instance,
				record_line(&kprobe->record, probe, instance->name, kprobe->event)))
		return false;
	event = instance_event(instance, instance->name, kprobe->event);
	return event && record_bind(&kprobe->record, event) &&
	       columns_init(&kprobe->columns, &kprobe->record, probe->target.kallsyms, modules);
}

bool kprobes_add(struct kprobes *kprobes, const struct instance *instance, const struct probe *probe,
		 const struct loaded_module *modules)
{
	struct kprobe *whole = &kprobes->whole, *brief = &kprobes->brief;

	kprobes->instance = instance;
	whole->event = probe_event(probe);
	if (!record_plan(&whole->record, probe, false))
		return false;
	if (whole->record.may_overflow) {
		brief->event = strcmp(whole->event, "brief") ? "brief" : "brief_2";
		if (!record_plan(&brief->record, probe, true))
			return false;
	}
	/* The whole record must come first.  On entry the newest kprobe runs first, on return last. */
	return add(probe->on_return ? whole : brief, instance, probe, modules) &&
	       add(probe->on_return ? brief : whole, instance, probe, modules);
}

static bool write_file(const struct kprobes *kprobes, const struct kprobe *kprobe, const char *file,
		       const char *text)
{
	return !kprobe->event ||
	       instance_write(kprobes->instance,
			      pool_printf("events/%s/%s/%s", kprobes->instance->name, kprobe->event, file),
			      text);
}

/* A record that is too large shows only in the count of hits, which a kernel's filter spoils. */
bool kprobes_filter(struct kprobes *kprobes, const char *text)
{
	const char *for_kernel;

	if (!text)
		return true;
	kprobes->whole.filter = filter_parse(&kprobes->whole.columns, text);
	if (!kprobes->whole.filter)
		return false;
	if (kprobes->brief.event) {
		kprobes->brief.filter = filter_parse(&kprobes->brief.columns, text);
		return kprobes->brief.filter;
	}
	for_kernel = kprobes->whole.record.has_witnesses ? NULL :
							   filter_for_kernel(kprobes->whole.filter);
	kprobes->kernel_filters = for_kernel;
	return !for_kernel || write_file(kprobes, &kprobes->whole, "filter", for_kernel);
}

/* With either switch off, the kernel takes a probe and never runs it. */
bool kprobes_check_armed(void)
{
	static const char *const switches[] = {
		"/proc/sys/kernel/ftrace_enabled", "/sys/kernel/debug/kprobes/enabled",
	};

	for (size_t i = 0; i < ARRAY_SIZE(switches); i++)
		if (*(read_text_file(switches[i]) ?: "") == '0')
			return fail_setup(EPERM, "kprobes are turned off, so calls go unseen: write 1 to %s",
					  switches[i]);
	return true;
}

/* The brief one first, so that every whole record has its brief one. */
bool kprobes_enable(const struct kprobes *kprobes)
{
	return kprobes_check_armed() && write_file(kprobes, &kprobes->brief, "enable", "1") &&
	       write_file(kprobes, &kprobes->whole, "enable", "1");
}

bool kprobes_count(const struct kprobes *kprobes, struct probe_counts *counts)
{
	return instance_probe_counts(kprobes->instance, kprobes->brief.event ?: kprobes->whole.event,
				     counts);
}

static u32 *awaited_on(struct kprobes *kprobes, u32 cpu)
{
	if (cpu >= kprobes->nr_cpus)
		kprobes->awaited = must_have(reallocarray(kprobes->awaited, cpu + 1, sizeof(u32)));
	while (cpu >= kprobes->nr_cpus)
		kprobes->awaited[kprobes->nr_cpus++] = 0;
	return &kprobes->awaited[cpu];
}

const struct kprobe *kprobes_claim(struct kprobes *kprobes, const struct raw_event *event)
{
	struct tep_event *whole = kprobes->whole.record.event, *brief = kprobes->brief.record.event;
	u64 id = raw_number(event, kprobes->whole.record.common_type);
	u32 *awaited = awaited_on(kprobes, event->cpu);

	if (event->after_gap)
		*awaited = 0;
	if (id == whole->id) {
		++*awaited;
		return &kprobes->whole;
	}
	if (!brief || id != brief->id)
		return NULL;
	if (!*awaited)
		return &kprobes->brief;
	--*awaited;
	return NULL;
}

void kprobes_free(struct kprobes *kprobes)
{
	free(kprobes->awaited);
}
