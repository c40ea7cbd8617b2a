# SPDX-License-Identifier: GPL-2.0-or-later
#
# That trace, probe and read show true values, or none.

HOST_TESTS += selftests/values/places
HOST_TEST_DEPS += build/asan/ctfq build/asan/ctfq-link build/ctfq-link
TEST_PACKAGES += clang clang-19

$(call program,x86_64,hidden_reads,selftests/values/hidden_reads.c)

VALUES_OUT := $(GUEST_OUT)/values
VALUES_BUILD = scripts/qemu/build-module $(VALUES_OUT)/$(1) selftests/values/modules/. -- \
	$(GUEST_KBUILD) $(2)

$(VALUES_OUT)/files: selftests/values/make-files selftests/values/changed.c \
		$(wildcard selftests/values/modules/*) $(KERNEL_READY) build/ctfq-link
	$(call say,KBUILD,$(VALUES_OUT))$(call VALUES_BUILD,first) && $(call VALUES_BUILD,moved,MOVED=1)
	@$< $@ $(KERNEL_BUILD) $(KERNEL_ROOT)/vmlinux $(VALUES_OUT)/first $(VALUES_OUT)/moved

ifneq ($(filter ctf-x86_64 newest-x86_64,$(KERNEL)-$(GUEST)),)
GUEST_TESTS += $(addprefix selftests/values/,trace_values.sh trace_losses.sh read_values.sh)
GUEST_FILES += build/x86_64/hidden_reads selftests/values/values.sh $(VALUES_OUT)/files
endif
