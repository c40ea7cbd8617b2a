# SPDX-License-Identifier: GPL-2.0-or-later
#
# As much of a kernel's Makefile as ctfq-kbuild meets.  Each run is logged with its flags.
$(shell echo '$(MAKECMDGOALS)' >>goals)

all: vmlinux modules
	@echo '$(MAKEFLAGS)' >flags
vmlinux_o: vmlinux.a
modules: driver.ko
	@echo driver.o >modules.order

# As in kbuild, an object is out of date without the record of its command.
.SECONDEXPANSION:
%.o: %.c $$(if $$(wildcard .$$@.cmd),,FORCE)
	@$(CC) -c -o $@ $<
	@echo 'source_$@ := $<' >.$@.cmd

vmlinux.a: core.o
	@rm -f $@ && ar cT $@ -q $^

FIRMWARE = $(CONFIG_EXTRA_FIRMWARE_DIR)/$(lastword $(CONFIG_EXTRA_FIRMWARE))
vmlinux: vmlinux.a FORCE
	@printf '.data\n_fw_ctfq_vmlinux_ctf_bin: .incbin "%s"\n' $(FIRMWARE) | as -o firmware.o
	@ld -e 0 -z noexecstack -o $@ core.o firmware.o

driver.ko: driver.o
	@echo $< >driver.mod && ld -r -o $@ $<

relink_module:
	@ld -r -o driver.ko driver.o
relink_image:
	@ld -e 0 -o vmlinux core.o
defconfig:
	@printf 'CONFIG_%s=y\n' MODULES FW_LOADER KALLSYMS DEBUG_KERNEL KALLSYMS_ALL ZLIB_INFLATE >.config
clean:
	@rm -f *.o *.ko *.ko.* .*.cmd vmlinux vmlinux.a modules.order
kernelrelease:
	@echo 6.99
modules_prepare headers_install modules_install:

.PHONY: FORCE
.SECONDARY:
