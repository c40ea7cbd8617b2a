# SPDX-License-Identifier: GPL-2.0-or-later
obj-m := ctfq.o

# Every C file of these folders.  docs/architecture.md says what each is for.
ctfq-folders := module module/debugfs module/registry module/source \
	$(addprefix module/core/, ioctl output query decode dict)
ctfq-y := $(patsubst $(src)/%.c,%.o,$(sort $(wildcard $(ctfq-folders:%=$(src)/%/*.c))))

# Queries sit on tracers' hot paths, even in a kernel that is built for size.
ccflags-y := -I$(src)/include -I$(src)/module -I$(src)/module/compat -O2
