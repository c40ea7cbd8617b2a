# SPDX-License-Identifier: GPL-2.0-or-later
ifeq ($(KERNEL)-$(GUEST),ctf-x86_64)
GUEST_TESTS += selftests/bpf/bpf_tools.sh
endif
