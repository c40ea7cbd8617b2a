# SPDX-License-Identifier: GPL-2.0-or-later
LINK_SOURCES := $(sort $(wildcard scripts/link/*.c scripts/link/*/*.c)) $(FILE_SOURCES) $(CORE)

$(foreach v,release asan,$(call program,$(v),ctfq-link,$(LINK_SOURCES),-ldw $(FILE_LIBS)))
