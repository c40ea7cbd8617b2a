# SPDX-License-Identifier: GPL-2.0-or-later
VERSION := 1.0.0
export CACHE ?= $(or $(CTFQ_CACHE),$(or $(XDG_CACHE_HOME),$(HOME)/.cache)/ctfq)

tools: build/ctfq build/ctfq-link

include scripts/build.mk
include $(wildcard scripts/package/*.mk selftests/*/*.mk)
