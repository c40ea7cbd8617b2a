# SPDX-License-Identifier: GPL-2.0-or-later
#
# `make test`.  The rules.mk of each directory below adds to these:
#
#   HOST_TESTS, HOST_TEST_DEPS	commands that print TAP, and what they need
#   GUEST_TESTS, GUEST_FILES	the same for the guest of KERNEL, copied to /files
#   TEST_PACKAGES		what must be installed

include $(sort $(wildcard selftests/*/rules.mk))

TEST_KERNELS ?= $(if $(GUEST_CROSS),ctf,debug ctf 6.12 6.1)
TEST_PACKAGES += sparse shellcheck
HOST_TESTS += selftests/lint
INSTALL_PATH ?= $(GUEST_OUT)/kselftest
STRESS_SECONDS ?= 1200

.PHONY: test host-test-deps kselftest-install kselftest stress

test: ## Lint, host tests, and kselftests in QEMU [ARCH=arm64]
	@$(DEPS) $(sort $(TOOL_PACKAGES) $(VM_PACKAGES) $(TEST_PACKAGES))
	@for kernel in $(TEST_KERNELS); do \
		$(SUBMAKE) WERROR=1 KERNEL=$$kernel kselftest-install || exit; done
	$(if $(GUEST_CROSS),,@$(SUBMAKE) WERROR=1 host-test-deps)
	@ARCH=$(GUEST) selftests/run $(TEST_KERNELS:%=guest:%) $(if $(GUEST_CROSS),,$(HOST_TESTS))

host-test-deps: programs $(HOST_TEST_DEPS) $(HOST_TESTS)
	@:

kselftest-install: guest $(TEST_MODULES) $(GUEST_TESTS) $(GUEST_FILES) | $(KERNEL_SOURCE).version ## The guest's tests, laid out for run_kselftest.sh in INSTALL_PATH
	@selftests/install '$(INSTALL_PATH)' $(KSELFTEST) $(GUEST_TESTS) -- $(GUEST_FILES) \
		selftests/tap.sh $(TEST_MODULES)

kselftest stress: OWN_MODULES += $(TEST_MODULES)

# Boots what kselftest-install made; ONLY names some of the tests.
kselftest:
	@FILES='$(INSTALL_PATH)' CPUS=$(if $(filter debug,$(KERNEL)),3,2) TIMEOUT=$${TIMEOUT:-1800} \
		CMD='ln -s ctfq/* . && ./run_kselftest.sh $(ONLY:%=-t ctfq:%)' $(BOOT)

stress: ## Races on the debug kernel, for STRESS_SECONDS (default: 20 minutes)
ifeq ($(KERNEL),debug)
	@$(DEPS) $(TOOL_PACKAGES) $(VM_PACKAGES)
	@$(SUBMAKE) guest $(TEST_MODULES) build/$(GUEST)/stress_test
	@mkdir -p $(GUEST_OUT)/stress && cp build/$(GUEST)/stress_test $(GUEST_OUT)/stress
	@FILES=$(GUEST_OUT)/stress CPUS=4 TIMEOUT=$$((2 * $(STRESS_SECONDS) + 300)) \
		CMD='STRESS_SECONDS=$(STRESS_SECONDS) ./stress_test' $(BOOT)
else
	@$(SUBMAKE) stress KERNEL=debug
endif
