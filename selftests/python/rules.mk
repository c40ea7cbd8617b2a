# SPDX-License-Identifier: GPL-2.0-or-later
HOST_TESTS += selftests/python/binding
LONG_TESTS += selftests/python/install
LONG_TEST_DEPS += debian-tools
TEST_PACKAGES += clang git python3-pip python3-wheel

ifeq ($(KERNEL)-$(GUEST),ctf-x86_64)
LONG_TESTS += selftests/python/drgn-types
GUEST_TESTS += $(addprefix selftests/python/,drgn_jobs.py drgn_plugin.py)
GUEST_FILES += selftests/python/vmcore.py $(GUEST_OUT)/dummy.debug $(GUEST_OUT)/exact.ctfa
endif

DRGN_MODULE_DIR := $(GUEST_OUT)/drgn-modules
DRGN_MODULES := $(addprefix $(DRGN_MODULE_DIR)/ctfq_drgn_,near.ko old.ko new.ko)

$(DRGN_MODULES) &: $(wildcard selftests/python/modules/*) $(KERNEL_READY)
	$(call say,KBUILD,$(DRGN_MODULE_DIR))scripts/qemu/build-module $(DRGN_MODULE_DIR) \
		selftests/python/modules/. -- $(GUEST_KBUILD)
	@touch -c $(DRGN_MODULES)

ifneq ($(filter ctf-x86_64 newest-x86_64,$(KERNEL)-$(GUEST)),)
GUEST_TESTS += selftests/python/drgn_values.py
GUEST_FILES += $(addprefix selftests/python/,close_race.py guest.py tap.py) $(DRGN_MODULES)
kselftest-install: $(TOOLS_FILES)
kselftest: TOOLS := 1
endif

# The guest's own copy has lost its DWARF.
$(GUEST_OUT)/dummy.debug: $(KERNEL_READY)
	@cp $(KERNEL_BUILD)/drivers/net/dummy.ko $@
