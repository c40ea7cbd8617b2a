# SPDX-License-Identifier: GPL-2.0-or-later
SHIM := selftests/lib/shim.c selftests/lib/old_module.c
SHIM_LIBS := $(LIB_LIBS) \
	$(foreach name,open64 close ioctl malloc calloc realloc ctfq__open,-Xlinker --wrap=$(name))
LIBCTFQ_TEST := selftests/lib/check.c $(sort $(wildcard selftests/lib/*_test.c))

$(call program,asan,libctfq-test,$(LIBCTFQ_TEST) $(SHIM) $(LIB_SOURCES),$(SHIM_LIBS))
$(call program,asan,ctfq-shim,$(CTFQ_SOURCES) $(SHIM),$(SHIM_LIBS))

TEST_PACKAGES += clang-19 dwarves g++ groff-base jq pkg-config
HOST_TESTS += $(addprefix selftests/lib/,api command exports c23)
HOST_TEST_DEPS += $(addprefix build/asan/,libctfq-test ctfq-shim ctfq)

# The manual has programs that use the library.
build/cli/examples.tar: build/libctfq.a
build/cli/examples.tar: export EXAMPLE_LIBS = build/libctfq.a $(LIB_LIBS) $(LIBS.x86_64)
