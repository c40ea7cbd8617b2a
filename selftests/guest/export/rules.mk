# SPDX-License-Identifier: GPL-2.0-or-later
# An export is slow in a guest, so only three kernels run the test: one with CTF, one with BTF, and
# 5.10, which has no types for modules.
ifneq ($(filter ctf newest 5.10,$(KERNEL)),)
GUEST_TESTS += selftests/guest/export/export_kernel_test.sh
endif

ifeq ($(KERNEL),ctf)
GUEST_TESTS += selftests/guest/export/export_install_test.sh
GUEST_FILES += $(GUEST_OUT)/kernel-image
endif

$(GUEST_OUT)/kernel-image: $(KERNEL_READY)
	@cp $(KERNEL_ROOT)/image $@

ifeq ($(KERNEL)-$(GUEST),ctf-x86_64)
GUEST_TESTS += selftests/guest/export/bpf_tools_test.sh
endif

# struct_ops needs the kernel's own BTF, and of the kernels that have it only this one gets bpftool.
ifeq ($(KERNEL)-$(GUEST),newest-x86_64)
GUEST_TESTS += selftests/guest/export/struct_ops_test.sh
GUEST_FILES += $(GUEST_OUT)/congestion.bpf.o
endif

$(GUEST_OUT)/congestion.bpf.o: selftests/guest/export/congestion.bpf.c build/ctfq $(KERNEL_READY)
	$(call say,BPF,$@)build/ctfq --file $(KERNEL_ROOT)/vmlinux header >$(@D)/vmlinux.h && \
		clang-19 -target bpf -O2 -g -Wall -Werror -I $(@D) -c -o $@ $<
