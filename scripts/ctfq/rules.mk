# SPDX-License-Identifier: GPL-2.0-or-later
CTFQ_SOURCES := $(sort $(wildcard scripts/ctfq/*.c)) $(LIB_SOURCES)

$(foreach v,release asan x86_64 arm64,$(call program,$(v),ctfq,$(CTFQ_SOURCES),$(FILE_LIBS)))
