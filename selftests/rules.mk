# SPDX-License-Identifier: GPL-2.0-or-later
#
# `make check` and `make test`.  The rules.mk of each directory below adds to these:
#
#   HOST_TESTS, HOST_TEST_DEPS	commands that print TAP, and what they need; never a kernel
#   LONG_TESTS, LONG_TEST_DEPS	the same, but not for `make check`: they need a kernel or a
#				download, or build the sources once more
#   GUEST_TESTS, GUEST_FILES	the same for the guest of KERNEL, copied to /files
#   MATRIX_TESTS, MATRIX_PACKAGES	host tests that are so slow that only `make matrix` runs them
#   TEST_PACKAGES		what must be installed

# These two come first, since the other rules.mk files use their variables.
FIRST_RULES := selftests/support/rules.mk selftests/guest/module/rules.mk
include $(FIRST_RULES)
include $(filter-out $(FIRST_RULES),$(sort $(wildcard selftests/*/rules.mk selftests/*/*/rules.mk)))

TEST_KERNELS ?= $(if $(GUEST_CROSS),ctf,debug ctf newest 6.12)
MATRIX_GUESTS ?= debug defconfig clang ctf/arm64 newest 6.12 6.1 5.10 ctf
LINT_PACKAGES := sparse shellcheck flake8 mypy
TEST_PACKAGES += $(LINT_PACKAGES) $(DEBIAN_KERNEL_PACKAGES)
# pahole -J runs llvm-objcopy.  gold is part of binutils in Debian 12, and apart from it in 13.
TEST_PACKAGES += llvm $(if $(wildcard /usr/bin/ld.gold),,binutils-gold)
LONG_TESTS += selftests/lint/run
LONG_TEST_DEPS += $(LINT_OBJECTS)
INSTALL_PATH ?= $(GUEST_OUT)/kselftest
STRESS_SECONDS ?= 1200

.PHONY: check test matrix lint host-test-deps long-test-deps kselftest-install kselftest stress

check: ## The host tests that need no kernel and no guest
	@$(DEPS) $(sort $(TOOL_PACKAGES) $(TEST_PACKAGES))
	@$(SUBMAKE) WERROR=1 host-test-deps
	@exec selftests/run build/logs/check $(HOST_TESTS)

test: ## Lint, host tests, and kselftests in QEMU [ARCH=arm64]
	@$(DEPS) $(sort $(TOOL_PACKAGES) $(VM_PACKAGES) $(TEST_PACKAGES))
	@for kernel in $(TEST_KERNELS); do \
		$(MAKE) $(SUBMAKE_FLAGS) WERROR=1 KERNEL=$$kernel kselftest-install || exit; done
	$(if $(GUEST_CROSS),,@$(SUBMAKE) WERROR=1 host-test-deps long-test-deps)
	@exec selftests/run build/logs/$(GUEST) $(TEST_KERNELS:%=guest:%$(if $(GUEST_CROSS),/$(GUEST))) \
		$(if $(GUEST_CROSS),,$(LONG_TESTS) $(HOST_TESTS))

# If a guest's tests do not build, the others still run, and selftests/run reports it as failed.
matrix: ## The kselftests on every kernel and on arm64, and the packages in a Debian 13 root
	@$(DEPS) $(sort $(TOOL_PACKAGES) $(VM_PACKAGES) $(TEST_PACKAGES) $(ARM64_PACKAGES) \
		$(MATRIX_PACKAGES))
	@for guest in $(MATRIX_GUESTS); do \
		kernel=$${guest%/*} arch=x86_64; [ $$kernel = $$guest ] || arch=$${guest#*/}; \
		rm -rf build/guest/$$kernel-$$arch/kselftest; \
		$(MAKE) $(SUBMAKE_FLAGS) WERROR=1 KERNEL=$$kernel ARCH=$$arch kselftest-install >&2 || \
			echo "The tests for $$guest did not build" >&2; done
	@TEST_SECONDS=3600 exec selftests/run build/logs/matrix $(MATRIX_TESTS) \
		$(MATRIX_GUESTS:%=guest:%)

lint: ## checkpatch, shellcheck, sparse, kernel-doc, flake8, mypy and the layering
	@$(DEPS) $(sort $(TOOL_PACKAGES) $(VM_PACKAGES) $(LINT_PACKAGES))
	@$(SUBMAKE) KERNEL=ctf ARCH=x86_64 build/guest/ctf-x86_64/ready $(LINT_OBJECTS) debian-tools
	@selftests/lint/run

host-test-deps: programs $(HOST_TEST_DEPS) $(HOST_TESTS)
	@:

long-test-deps: programs $(LONG_TEST_DEPS) $(LONG_TESTS)
	@:

kselftest-install: guest $(TEST_MODULES) $(GUEST_TESTS) $(GUEST_FILES) | $(KERNEL_SOURCE).version ## The guest's tests, laid out for run_kselftest.sh in INSTALL_PATH
	@selftests/install '$(INSTALL_PATH)' $(KSELFTEST) $(GUEST_TESTS) -- $(GUEST_FILES) \
		selftests/support/tap.sh $(TEST_MODULES)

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
