# SPDX-License-Identifier: GPL-2.0-or-later
#
# libctfq.  Both forms show only the functions of include/ctfq/libctfq.h.

LIB_SOURCES := $(sort $(wildcard scripts/lib/*.c)) $(FILE_SOURCES) $(CORE)
LIB_LIBS = $(FILE_LIBS) -pthread
LAZY_LIB_LIBS = $(LAZY_FILE_LIBS) -pthread
OBJCOPY ?= objcopy

LIB_OBJECTS := $(LIB_SOURCES:%.c=build/obj/release/%.o)
# libctfq.a does not load libarchive by itself, since a static program could not.
SHARED_OBJECTS := $(LIB_OBJECTS) $(LAZY_ARCHIVE:%.c=build/obj/release/%.o)
# Link-time optimisation would leave objcopy no symbols to work on.
$(SHARED_OBJECTS): FILE_FLAGS += -fPIC -fvisibility=hidden -fno-lto
$(SHARED_OBJECTS): scripts/lib/rules.mk

build/libctfq.so.1: $(SHARED_OBJECTS) scripts/lib/libctfq.map
	$(call say,LD,$@)$(LINK.release) -shared -Wl,-soname,$(@F) -Wl,--no-undefined \
		-Wl,--version-script=scripts/lib/libctfq.map -o $@ $(SHARED_OBJECTS) $(LAZY_LIB_LIBS)

# One object, so that the names that its parts share can be made local.
build/obj/release/libctfq.o: $(LIB_OBJECTS)
	$(call say,LD,$@)$(CC) $(CFLAGS) -r -nostdlib -o $@ $^ && \
		$(OBJCOPY) --wildcard --keep-global-symbol='ctfq__*' \
			--keep-global-symbol='__x86.get_pc_thunk.*' $@

build/libctfq.a: build/obj/release/libctfq.o
	$(call say,AR,$@)rm -f $@ && $(AR) rcs $@ $<

programs: build/libctfq.so.1 build/libctfq.a
