# SPDX-License-Identifier: GPL-2.0-or-later
$(call program,release,ctf-members,selftests/export/ctf_members.c,-lctf)

TEST_PACKAGES += acl binutils-dev bpftool clang dwarves gcc-i686-linux-gnu gcc-s390x-linux-gnu jq qemu-user
HOST_TESTS += $(addprefix selftests/export/,access btf ctf destination)
HOST_TEST_DEPS += build/ctfq build/ctfq-link $(addprefix build/asan/,ctfq ctfq-shim dump-facts) \
	$(addprefix build/release/,ask-libctf btf-members ctf-members oracle-check oracle-table \
	random-types)

# An export is slow in a guest, so one kernel of each sort does it: 5.10 has no types for modules.
ifneq ($(filter ctf newest 5.10,$(KERNEL)),)
GUEST_TESTS += selftests/export/export-live
endif

ifeq ($(KERNEL),ctf)
LONG_TESTS += selftests/export/kernel
LONG_TEST_DEPS += build/cli/kernel
GUEST_TESTS += selftests/export/export-install
endif
