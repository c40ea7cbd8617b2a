# SPDX-License-Identifier: GPL-2.0-or-later
HOST_TESTS += $(addprefix selftests/python/,binding install)
HOST_TEST_DEPS += debian-tools
TEST_PACKAGES += git python3-pip python3-wheel

ifeq ($(KERNEL)-$(GUEST),ctf-x86_64)
HOST_TESTS += selftests/python/drgn-types
GUEST_TESTS += $(addprefix selftests/python/,drgn_jobs.py drgn_plugin.py)
GUEST_FILES += $(addprefix selftests/python/,guest.py tap.py vmcore.py) $(GUEST_OUT)/dummy.debug \
	$(GUEST_OUT)/exact.ctfa
kselftest-install: $(TOOLS_FILES)
kselftest: TOOLS := 1
endif

# The guest's own copy has lost its DWARF.
$(GUEST_OUT)/dummy.debug: $(KERNEL_READY)
	@cp $(KERNEL_BUILD)/drivers/net/dummy.ko $@
