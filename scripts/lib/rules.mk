# SPDX-License-Identifier: GPL-2.0-or-later
#
# libctfq.  The shared and the static library export only the functions of include/ctfq.

LIB_FOLDERS := $(addprefix scripts/lib/,base backend query suggest code_map oops job kernel live \
	probe) scripts/lib
LIB_SOURCES := $(sort $(wildcard $(LIB_FOLDERS:%=%/*.c))) $(FILE_SOURCES) \
	$(filter-out module/core/ioctl/%,$(CORE))
LIB_LIBS = $(FILE_LIBS) -pthread
OBJCOPY ?= objcopy

LIB_OBJECTS := $(LIB_SOURCES:%.c=build/obj/release/%.o)
# Link-time optimisation would leave objcopy no symbols to work on.
$(LIB_OBJECTS): FILE_FLAGS += -fPIC -fvisibility=hidden -fno-lto
$(LIB_OBJECTS): scripts/lib/rules.mk

build/libctfq.so.1: $(LIB_OBJECTS) scripts/lib/libctfq.map
	$(call say,LD,$@)$(LINK.release) -shared -Wl,-soname,$(@F) -Wl,--no-undefined \
		-Wl,--version-script=scripts/lib/libctfq.map -o $@ $(LIB_OBJECTS) $(LIB_LIBS)

# One object, so that the names that its parts share can be made local.
build/obj/release/libctfq.o: $(LIB_OBJECTS)
	$(call say,LD,$@)$(CC) $(CFLAGS) -r -nostdlib -o $@ $^ && \
		$(OBJCOPY) --wildcard --keep-global-symbol='ctfq__*' \
			--keep-global-symbol='__x86.get_pc_thunk.*' $@

build/libctfq.a: build/obj/release/libctfq.o
	$(call say,AR,$@)rm -f $@ && $(AR) rcs $@ $<

programs: build/libctfq.so.1 build/libctfq.a
