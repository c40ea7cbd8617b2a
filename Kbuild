# SPDX-License-Identifier: GPL-2.0-or-later
obj-m := ctfq.o

# Every C file of these folders.  docs/architecture.md says what each is for.
ctfq-folders := module module/debugfs module/registry module/source \
	$(addprefix module/core/, ioctl output query decode dict)
ctfq-y := $(patsubst $(src)/%.c,%.o,$(sort $(wildcard $(ctfq-folders:%=$(src)/%/*.c))))
ctfq-y += module/compat/alloc.o

# Queries sit on tracers' hot paths, even in a kernel that is built for size.
ccflags-y := -I$(src)/include -I$(src)/module -I$(src)/module/compat -O2

# The sources are C11.  Older kernels ask for C89, and warn about what C11 allows.
ccflags-y += $(if $(filter -std=gnu89,$(KBUILD_CFLAGS)),-std=gnu11 -Wno-shift-negative-value)
ccflags-y += -Wno-declaration-after-statement

# What this kernel has, for module/compat/compat.h.
ccflags-y += -I$(obj)
targets += ctfq_features.h
$(addprefix $(obj)/,$(ctfq-y)): $(obj)/ctfq_features.h

quiet_cmd_probe = PROBE   $@
      cmd_probe = $(CONFIG_SHELL) $< $(objtree)/Module.symvers $(CC) $(c_flags) >$@

$(obj)/ctfq_features.h: $(addprefix $(src)/module/compat/,probe probes.c) \
		$(wildcard $(objtree)/Module.symvers) FORCE
	$(call if_changed_dep,probe)
