# SPDX-License-Identifier: GPL-2.0-or-later
SHIM := selftests/lib/shim.c
SHIM_LIBS := $(LIB_LIBS) \
	$(foreach name,open64 fopen64 close ioctl malloc calloc realloc ctfq__open,-Xlinker --wrap=$(name))
LIBCTFQ_TEST := selftests/lib/check.c $(sort $(wildcard selftests/lib/*_test.c))

$(call program,asan,libctfq-test,$(LIBCTFQ_TEST) $(SHIM) $(LIB_SOURCES),$(SHIM_LIBS))
$(call program,asan,ctfq-shim,$(CTFQ_SOURCES) $(SHIM),$(COMMAND_LIBS) $(SHIM_LIBS))

# After the programs, so that the `make install` in there has nothing to build.
build/lib/installed: selftests/lib/build-user selftests/lib/user.c build/ctfq build/ctfq-link \
		build/libctfq.so.1 build/libctfq.a $(wildcard scripts/package/*)
	+$(call say,GEN,$@)$< $@

TEST_PACKAGES += clang-19 dwarves g++ groff-base jq pkg-config
HOST_TESTS += $(addprefix selftests/lib/,api command output look search exports installed c23)
HOST_TEST_DEPS += $(addprefix build/asan/,libctfq-test ctfq-shim ctfq) build/ctfq-link build/lib/installed

$(call program,release,btf-members,selftests/lib/btf_members.c,-lbpf)
TEST_PACKAGES += libbpf-dev
ifeq ($(KERNEL),ctf)
LONG_TESTS += selftests/lib/kernel-diff
LONG_TEST_DEPS += build/cli/kernel build/release/btf-members
endif

# Kernels with BTF to fall back on, and one without.
ifneq ($(filter ctf-x86_64 6.12-x86_64 newest-x86_64,$(KERNEL)-$(GUEST)),)
GUEST_TESTS += selftests/lib/library
GUEST_FILES += build/lib/installed
endif

# The manual has programs that use the library.
build/cli/examples.tar: build/libctfq.a | $(CACHE)/sysroot-amd64
build/cli/examples.tar: export EXAMPLE_LIBS = build/libctfq.a \
	-L$(CACHE)/sysroot-amd64/usr/lib/x86_64-linux-gnu $(LIB_LIBS) $(LIBS.x86_64)

ifneq ($(filter ctf-x86_64 newest-x86_64,$(KERNEL)-$(GUEST)),)
GUEST_TESTS += selftests/lib/live selftests/lib/running-diff
endif

ifeq ($(KERNEL)-$(GUEST),newest-x86_64)
GUEST_TESTS += selftests/cli/examples
GUEST_FILES += build/cli/examples.tar
endif
