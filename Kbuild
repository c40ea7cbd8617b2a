# SPDX-License-Identifier: GPL-2.0-or-later
obj-m := ctfq.o

ctfq-y := $(addprefix module/, main.o api.o build_id.o debugfs.o device.o events.o file.o \
	layout_check.o modules.o registry.o source.o)
ctfq-y += $(addprefix module/core/, btf.o build.o catalog.o compare.o container.o cover.o ctf.o \
	ctf_symbols.o ctf_types.o declaration.o describe.o dict.o find.o glob.o index.o inflate.o \
	layout.o list.o open.o parse.o repair.o report.o request.o search.o session.o shortcut.o \
	sink.o spelling.o value.o verify.o walk.o)

# Queries sit on tracers' hot paths, even in a kernel that is built for size.
ccflags-y := -I$(src)/include -O2
