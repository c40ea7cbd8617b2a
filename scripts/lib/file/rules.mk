# SPDX-License-Identifier: GPL-2.0-or-later
LAZY_ARCHIVE := scripts/lib/file/lazy_archive.c
FILE_SOURCES := $(filter-out $(LAZY_ARCHIVE),$(sort $(wildcard scripts/lib/file/*.c)))
FILE_LIBS := -larchive -lelf -lz
# For what links LAZY_ARCHIVE in place of libarchive, so as to start quickly.
LAZY_FILE_LIBS := -ldl -lelf -lz
# A static program, for a guest, must name libarchive's own libraries too.
$(foreach v,x86_64 arm64,$(eval LIBS.$(v) += -llzma -lzstd -llz4 -lbz2))
