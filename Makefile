# SPDX-License-Identifier: GPL-2.0-or-later
#
# `make help` lists the targets.  Output goes to build/, and kernels to $(CACHE).

VERSION := 1.0.0
KDIR ?= /lib/modules/$(shell uname -r)/build
CACHE := $(or $(CTFQ_CACHE),$(or $(XDG_CACHE_HOME),$(HOME)/.cache)/ctfq)

# Installs missing packages; DEPS= on the command line leaves that to you.
DEPS := scripts/deps
override DEPS := $(or $(DEPS),:)
TOOL_PACKAGES := gcc libc6-dev libelf-dev libbpf-dev zlib1g-dev
# For what can be built only once the packages are there.  Variables come by the environment.
MAKEOVERRIDES := $(if $(value CMD)$(value FILES),,$(MAKEOVERRIDES))
SUBMAKE = $(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

.PHONY: all tools programs module clean help FORCE
.DELETE_ON_ERROR:
.SUFFIXES:

all: tools module ## The module for KDIR (default: the running kernel), and the tools

tools: ## build/ctfq and build/ctfq-link; needs no kernel
	@printf '#include <%s>\n' bpf/btf.h gelf.h zlib.h | \
		$(CC) $(CPPFLAGS) -E -x c - >/dev/null 2>&1 || $(DEPS) $(TOOL_PACKAGES)
	@$(SUBMAKE) programs

programs: build/ctfq build/ctfq-link
	@:

module: ## build/module/ctfq.ko, for KDIR
	@[ -f '$(KDIR)/Makefile' ] || { echo "$(KDIR) holds no kernel headers: install them" \
		"(on Debian, linux-headers-$$(uname -r)), or set KDIR" >&2; exit 1; }
	@scripts/qemu/build-module build/module Kbuild module include -- \
		make --no-print-directory -C '$(KDIR)' $(if $(W),W=$(W)) modules

clean: ## Remove build/; the cached kernels stay
	rm -rf build

help: ## This list
	@sed -n 's/^\([a-z_-]*\):.*## /\1\t/p' $(filter-out %.d,$(MAKEFILE_LIST)) | \
		awk -F '\t' '{ printf "  %-18s %s\n", $$1, $$2 }'

include scripts/build.mk scripts/qemu/rules.mk
include $(wildcard scripts/package/*.mk)
include selftests/rules.mk
