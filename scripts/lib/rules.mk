# SPDX-License-Identifier: GPL-2.0-or-later
LIB_SOURCES := $(sort $(wildcard scripts/lib/*.c)) $(FILE_SOURCES) $(CORE)
