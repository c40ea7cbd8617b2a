# SPDX-License-Identifier: GPL-2.0-or-later
$(call program,release,random-types,selftests/cli/random_types.c)
$(call program,release,dwarf-layouts,selftests/cli/dwarf_layouts.c,-ldw)

TEST_PACKAGES += git pkg-config dpkg-dev groff-base shellcheck dkms
TEST_PACKAGES += jq g++ dwarves libdw-dev qemu-user gcc-s390x-linux-gnu libc6-dev-s390x-cross \
	gcc-i686-linux-gnu libc6-dev-i386-cross gcc-aarch64-linux-gnu libc6-dev-arm64-cross
HOST_TESTS += $(addprefix selftests/cli/,commands cases samples containers probe property)
LONG_TESTS += selftests/cli/install
TEST_PACKAGES += bzip2 clang lz4 xz-utils zstd
HOST_TESTS += $(addprefix selftests/cli/,wrappings parents lossy)
HOST_TEST_DEPS += build/asan/ctfq build/asan/ctfq-link build/ctfq-link build/release/random-types

ifeq ($(KERNEL),ctf)
LONG_TESTS += selftests/cli/kernel-header
LONG_TEST_DEPS += build/cli/kernel build/release/dwarf-layouts
GUEST_TESTS += selftests/cli/samples selftests/cli/load
GUEST_FILES += build/cli/$(GUEST)/tun.ctf
GUEST_FILES += $(wildcard $(addprefix $(or $(CTFQ_SHARED),../shared)/samples/*.,ctf tsv dynstr))

# The manual shows x86-64's answers.
ifeq ($(GUEST),x86_64)
GUEST_TESTS += selftests/cli/examples
GUEST_FILES += build/cli/examples.tar
endif
endif

ifeq ($(KERNEL),6.12)
GUEST_TESTS += selftests/cli/dkms
GUEST_FILES += build/cli/ctfq-dkms.ko
endif

# Inflating a kernel is slow in a guest, so one kernel of each sort does it.
ifneq ($(filter ctf 6.12 newest,$(KERNEL)),)
GUEST_TESTS += selftests/cli/running
GUEST_FILES += build/cli/$(KERNEL)-$(GUEST)/vmlinuz
endif

build/cli/$(KERNEL)-$(GUEST)/vmlinuz: $(KERNEL_READY)
	@install -D -m 644 $(KERNEL_ROOT)/image $@

build/cli/ctfq-dkms.ko: selftests/cli/build-dkms scripts/package/deb dkms.conf $(MODULE_SOURCES) \
		$(KERNEL_READY)
	$(call say,DKMS,$@)mkdir -p $(@D) && VERSION=$(VERSION) $< $(KERNEL_BUILD) $@

build/cli/kernel: $(KERNEL_READY) FORCE
	@mkdir -p $(@D) && ln -sfn $(KERNEL_BUILD) $@

build/cli/$(GUEST)/tun.ctf: $(KERNEL_READY)
	@install -D -m 644 $(KERNEL_BUILD)/drivers/net/tun.ko.ctf $@

MANUAL := $(wildcard README.md docs/*.md)
build/cli/examples.tar: selftests/cli/extract-examples $(MANUAL) include/ctfq/client.h \
		include/uapi/linux/ctfq.h
	$(call say,GEN,$@)mkdir -p $(@D) && $< $@ $(MANUAL)
