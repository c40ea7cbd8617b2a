# SPDX-License-Identifier: GPL-2.0-or-later
COMMAND_SOURCES := $(sort $(wildcard scripts/ctfq/*.c scripts/ctfq/*/*.c))
CTFQ_SOURCES := $(COMMAND_SOURCES) $(LIB_SOURCES)

# The released command gets the library as any program does, so it can use nothing internal.
$(call program,release,ctfq,$(COMMAND_SOURCES) module/core/output/declarator.c,build/libctfq.a \
	$(LIB_LIBS))
build/release/ctfq: build/libctfq.a

$(foreach v,asan x86_64 arm64,$(call program,$(v),ctfq,$(CTFQ_SOURCES),$(LIB_LIBS)))
