# SPDX-License-Identifier: GPL-2.0-or-later
$(call program,release,ask-libctf,selftests/link/ask_libctf.c,-lctf)
$(call program,release,make-archive,selftests/link/make_archive.c,-lctf)
$(call program,asan,dump-facts,selftests/link/dump_facts.c $(FILE_SOURCES) $(CORE),$(FILE_LIBS))

HOST_TESTS += $(addprefix selftests/link/,merge.sh usage.sh released.sh cases.sh \
	dwarf.sh dwarf_file.sh exact.sh extension.sh kernel.sh partial.sh random.sh scale.sh)
LONG_TESTS += selftests/link/external.sh
HOST_TEST_DEPS += $(addprefix build/asan/,ctfq ctfq-link oracle-check dump-facts) build/ctfq-link \
	$(addprefix build/release/,oracle-table ask-libctf random-types)
TEST_PACKAGES += binutils-dev dwarves gcc-i686-linux-gnu gcc-s390x-linux-gnu clang dwz jq \
	gcc-aarch64-linux-gnu bolt-19

ifeq ($(KERNEL),ctf)
ARCHIVE_OBJECTS := $(addprefix vmlinux=,kernel/fork kernel/module/main fs/inode mm/memory) \
	dummy=drivers/net/dummy $(addprefix fat=fs/fat/,cache dir fatent file inode misc nfs)

$(GUEST_OUT)/vmlinux.ctfa: build/release/make-archive $(KERNEL_READY)
	$(call say,CTFA,$@)$< $(subst =,=$(KERNEL_BUILD)/,$(ARCHIVE_OBJECTS:=.ctf.o)) >$@

$(GUEST_OUT)/exact.ctfa: selftests/link/guest-archive build/ctfq-link $(TEST_MODULES)
	$(call say,CTFA,$@)$< $@ $(KERNEL_BUILD) $(filter %_b.ko,$(TEST_MODULES)) $(GUEST_CROSS)
GUEST_FILES += $(GUEST_OUT)/vmlinux.ctfa $(GUEST_OUT)/exact.ctfa
GUEST_TESTS += selftests/link/archive_test.sh
endif
