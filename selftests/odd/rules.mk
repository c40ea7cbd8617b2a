# SPDX-License-Identifier: GPL-2.0-or-later

ODD_WRITER := selftests/odd/save.c $(DICT_WRITER)
ODD_DICTS := $(addprefix selftests/odd/,answers.c dice.c main.c program.c questions.c subject.c \
	tables.c types.c)
$(foreach v,release x86_64 arm64,\
	$(call program,$(v),write-odd-cases,selftests/odd/cases.c $(ODD_WRITER),-lz) \
	$(call program,$(v),odd-dicts,$(ODD_DICTS) $(ODD_WRITER),-lz))

ODD_PROGRAMS := build/release/odd-dicts $(foreach v,asan release,build/$(v)/ctfq build/$(v)/ctfq-link)

HOST_TESTS += $(addprefix selftests/odd/,odd-cases odd-files odd-files-sanitized)
HOST_TEST_DEPS += $(ODD_PROGRAMS) build/release/write-odd-cases

GUEST_TESTS += $(addprefix selftests/odd/,odd-cases odd-loads)
GUEST_FILES += $(addprefix build/$(GUEST)/,odd-dicts write-odd-cases)

ODD_SEEDS ?= 2000

.PHONY: fuzz-odd
fuzz: fuzz-odd
fuzz-odd: $(ODD_PROGRAMS) ## Only the odd dicts of `make fuzz`: ODD_SEEDS (2000), from ODD_FIRST or at random
	@selftests/odd/odd-files-sanitized $(or $(ODD_FIRST),$$(date +%s)) $(ODD_SEEDS)
