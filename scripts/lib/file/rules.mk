# SPDX-License-Identifier: GPL-2.0-or-later
FILE_SOURCES := $(sort $(wildcard scripts/lib/file/*.c))
FILE_LIBS := -larchive -lelf -lz
# A static program, for a guest, must name libarchive's own libraries too.
$(foreach v,x86_64 arm64,$(eval LIBS.$(v) += -llzma -lzstd -llz4 -lbz2))
