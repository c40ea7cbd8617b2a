# SPDX-License-Identifier: GPL-2.0-or-later
# Export merges and writes types with ctfq-link's code.
COMMAND_SOURCES := $(sort $(wildcard scripts/ctfq/*.c scripts/ctfq/*/*.c \
	$(addprefix scripts/link/,graph/*.c merge/*.c write/*.c)))
CTFQ_SOURCES := $(COMMAND_SOURCES) $(LIB_SOURCES)

COMMAND_LIBS := -lbpf -ltracefs -ltraceevent
# Only libtraceevent's plugins need dlopen(), of which a static link would warn.
NO_DLOPEN := -Xlinker --wrap=dlopen -Xlinker --defsym=__wrap_dlopen=abort
$(foreach v,x86_64 arm64,$(eval LIBS.$(v) += $(NO_DLOPEN)))

# The released command gets the library as any program does, so it can use nothing internal.
# It has its own copy of the files that read a file or a build ID, know how C is spelt, and check an export.
$(call program,release,ctfq,$(COMMAND_SOURCES) $(addprefix scripts/lib/file/,contents.c running_build.c) \
	module/core/output/declarator.c $(filter module/core/dict/% module/core/decode/%,$(CORE)),\
	build/libctfq.a $(COMMAND_LIBS) $(LIB_LIBS))
build/release/ctfq: build/libctfq.a

$(foreach v,asan x86_64 arm64,$(call program,$(v),ctfq,$(CTFQ_SOURCES),$(COMMAND_LIBS) $(LIB_LIBS)))
