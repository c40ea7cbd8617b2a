# SPDX-License-Identifier: GPL-2.0-or-later
$(call program,release,ask-libctf,selftests/link/ask_libctf.c,-lctf)
$(call program,release,make-archive,selftests/link/make_archive.c,-lctf)

HOST_TESTS += $(addprefix selftests/link/,merge.sh usage.sh external.sh released.sh)
HOST_TEST_DEPS += $(addprefix build/asan/,ctfq ctfq-link oracle-check) build/ctfq-link \
	$(addprefix build/release/,oracle-table ask-libctf)
TEST_PACKAGES += binutils-dev dwarves gcc-i686-linux-gnu gcc-s390x-linux-gnu

ifeq ($(KERNEL),ctf)
ARCHIVE_OBJECTS := $(addprefix vmlinux=,kernel/fork kernel/module/main fs/inode mm/memory) \
	dummy=drivers/net/dummy $(addprefix fat=fs/fat/,cache dir fatent file inode misc nfs)

$(GUEST_OUT)/vmlinux.ctfa: build/release/make-archive $(KERNEL_READY)
	$(call say,CTFA,$@)$< $(subst =,=$(KERNEL_BUILD)/,$(ARCHIVE_OBJECTS:=.ctf.o)) >$@
GUEST_FILES += $(GUEST_OUT)/vmlinux.ctfa
endif
