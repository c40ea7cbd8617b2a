# SPDX-License-Identifier: GPL-2.0-or-later

ODD_WRITER := selftests/odd/save.c $(DICT_WRITER)
$(foreach v,release x86_64 arm64,\
	$(call program,$(v),write-odd-cases,selftests/odd/cases.c $(ODD_WRITER),-lz))

HOST_TESTS += selftests/odd/odd-cases
HOST_TEST_DEPS += build/asan/ctfq build/release/write-odd-cases

GUEST_TESTS += selftests/odd/odd-cases
GUEST_FILES += build/$(GUEST)/write-odd-cases
