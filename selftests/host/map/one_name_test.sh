#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Which of several types or variables of one name a probe or a subscript means.
. selftests/support/link.sh

cat >console.h <<-END
	enum row { ROW = 3 };
	struct console { char name[16]; enum row rows[8]; struct console *next; long flags; };
END
cat >main.c <<-END
	#include "console.h"
	char start __attribute__((section(".init.text")));
	const char linux_banner[] = "Linux version 6.99.1-test (a@b) (gcc) #1\n";
	struct port { long other, id; } kernel_port;
	int same, alone;
	long show(struct console *console) { return console->flags; }
	long look(void *p) { return !p; }
	struct box { long v[8]; } kernel_box;
	struct outer { long other, id; } kernel_outer;
	long table[8];
	static volatile int twice;
	long count(void) { return twice++; }
END
cat >inner.c <<-END
	static volatile int twice;
	long inner(void *p)
	{
		struct outer { int other, id; } *own = p;
		enum { PLACE = 5 } place = twice++;

		return own->id + ((long *)p)[place + PLACE];
	}
	enum { PLACE = 2 } outer_place;
END
cat >user.c <<-END
	#include "console.h"
	static inline __attribute__((always_inline)) long hide(struct console *console)
	{
		return console->flags++;
	}
	long use(void *p) { return hide(p) * 3; }
END
cat >private.c <<-END
	struct console { long flags; } private_console;
	long poke_private(void *p) { return !p; }
END
cat >driver.c <<-END
	struct console { long flags; } driver_console;
	static int same;
	static inline __attribute__((always_inline)) long show(struct console *console)
	{
		return console->flags++ + same++;
	}
	long poke(void *p) { return show(p) * 3; }
	long hide(struct console *console) { return console->flags; }
END
cat >bond.c <<-END
	enum { ROW = 1, OWN = 2 } bond_row;
	struct port { char tag; int id; } bond_port;
	struct wide { long v[8]; } bond_wide;
	struct lone { long v[2]; } bond_lone;
	long bind_port(void *p) { return !p; }
	struct box { long v[8]; } bond_box;
	static volatile char table[8];
	long open_box(struct box *box) { return box->v[ROW] + table[2]++; }
END
cat >shared.c <<-END
	#include "console.h"
	struct console *current;
END
echo 'struct wide { char c; } narrow;' >narrow.c
echo 'static char current[3]; char *other(void) { return current; }' >other.c

cat >truth.c <<-'END'
	#include <stddef.h>
	#include <stdio.h>
	#include "console.h"
	int main(void)
	{
		printf("%zu %zu\n", offsetof(struct console, flags), offsetof(struct console, rows[2]));
	}
END
gcc -o truth truth.c && ./truth >offsets
read -r flags row <offsets

gcc -O2 -g -fno-pic -mcmodel=kernel -c main.c driver.c inner.c user.c bond.c narrow.c shared.c \
	other.c private.c
ld --build-id -e 0 -Ttext=0xffffffff81000000 '--defsym=_text=ADDR(.text)' -o vmlinux main.o driver.o \
	inner.o user.o
mkdir modules
ld -r --build-id -o modules/bond.ko bond.o narrow.o
ld -r --build-id -o modules/shared.ko shared.o other.o
ld -r --build-id -o modules/private.ko private.o
must_link -o kernel.ctfa --kernel vmlinux --modules modules --map kernel.map

# fetch FUNCTION EXPRESSION: the offset that the probe reads from, or the error's name.
fetch() {
	ctfq --json --file "${types:-kernel.ctfa}" probe --map kernel.map "$@" 2>&1 |
		sed -n 's/.*"error":"\([A-Z]*\)".*/\1/p; s/.*=[@+]\([a-z0-9]*\).*/\1/p' | head -n 1
}

tap_equal "in a module's function, a cast means the module's own struct" '4 8 8' \
	"$(fetch bind_port '((struct port *)p)->id') $(fetch look '((struct port *)p)->id') $(
		fetch bind_port '((vmlinux:struct port *)p)->id')"
tap_equal "and in the kernel's, a struct that only a module has" 8 \
	"$(fetch look '((struct lone *)p)->v[1]')"
tap_equal "a cast prefers a header's struct, unless the function's file has its own" \
	"$flags ENOTUNIQ" \
	"$(fetch look '((struct console *)p)->flags') $(fetch poke '((struct console *)p)->flags')"
tap_contains 'without a map, that preference gets a warning' "is the header's" \
	"$(ctfq --file kernel.ctfa probe --machine x86_64 poke '((struct console *)p)->flags' 2>&1)"
tap_equal 'a file chooses in a cast' "0 $flags" \
	"$(fetch poke '((driver.c:struct console *)p)->flags') $(
		fetch poke '((console.h:struct console *)p)->flags')"
tap_equal "an inlined function does not take the struct of a global of its name" \
	"$flags ENOTUNIQ 0" \
	"$(fetch main.c:show 'console->flags') $(fetch driver.c:show 'console->flags') $(
		fetch driver.c:show '((driver.c:struct console *)console)->flags')"
tap_equal 'a kprobe cannot choose between a global and a static of one type' 'alone ENOTUNIQ' \
	"$(fetch poke @alone) $(fetch poke @same)"
tap_equal "nor between two statics, or a module's variable and the kernel's" \
	'ENOTUNIQ ENOTUNIQ table' \
	"$(fetch inner @twice) $(fetch open_box 'table[2]') $(fetch look 'table[2]')"
tap_equal "an inlined function with a header's struct does not take a global's private one" \
	"0 ENOTUNIQ $flags" \
	"$(fetch driver.c:hide 'console->flags') $(fetch user.c:hide 'console->flags') $(
		fetch user.c:hide '((struct console *)console)->flags')"
tap_equal "a module keeps a private struct that equals a private one of the kernel" "0 $flags" \
	"$(fetch poke_private '((struct console *)p)->flags') $(
		fetch bind_port '((struct console *)p)->flags')"
tap_equal "in a module's function, a subscript does not take the kernel's enumerator" \
	'8 ENOTUNIQ 16 24' \
	"$(fetch open_box 'box->v[ROW]') $(fetch open_box '((struct box *)box)->v[ ROW ]') $(
		fetch open_box 'box->v[OWN]') $(fetch look '((struct box *)p)->v[ROW]')"
tap_equal 'a type or enumerator inside a function may be the one that is meant' \
	'ENOTUNIQ 8 ENOTUNIQ' \
	"$(fetch inner '((struct outer *)p)->id') $(fetch look '((vmlinux:struct outer *)p)->id') $(
		fetch inner '((struct box *)p)->v[PLACE]')"

must_link -o renamed.ctf vmlinux
types=renamed.ctf
tap_equal "these refusals also hold if the kernel's dict is not named vmlinux" \
	'ENOTUNIQ ENOTUNIQ ENOTUNIQ ENOTUNIQ ENOTUNIQ ENOTUNIQ' \
	"$(fetch inner '((struct outer *)p)->id') $(fetch inner '((struct box *)p)->v[PLACE]') $(
		fetch poke '((struct console *)p)->flags') $(fetch driver.c:show 'console->flags') $(
		fetch poke @same) $(fetch inner @twice)"
tap_contains "and the remedy names that dict" 'write (renamed:struct outer *)' \
	"$(ctfq --file $types probe --map kernel.map inner '((struct outer *)p)->id' 2>&1)"
tap_equal 'with which the cast is answered' 8 "$(fetch look '((renamed:struct outer *)p)->id')"

# ask QUERY...: each offset, size or error.
ask() {
	printf '%s\n' "$@" | ctfq --file kernel.ctfa batch 2>&1 | jq -r '.error // .offset // .size' |
		paste -sd ' '
}

tap_equal "a chosen type does not swap a module's enumerator and the kernel's" \
	'ENOTUNIQ ENOTUNIQ' \
	"$(ask 'offset bond:console.rows[ROW]' 'type bond:struct console[ROW]')"
tap_equal 'nor the other way round' 'ENOTUNIQ ENOTUNIQ 16' \
	"$(ask 'offset bond.c:wide.v[ROW]' 'type bond.c:wide[ROW]' 'offset bond.c:wide.v[OWN]')"
tap_equal "nor does a module's variable that has one of the kernel's types" 'ENOTUNIQ 8 24' \
	"$(ask 'offset bond_box.v[ROW]' 'offset bond:bond_box.v[ROW]' 'offset kernel_box.v[ROW]')"
tap_equal "a module's private struct is not taken for the header's" "0 0 $flags" \
	"$(ask 'offset private:console.flags' 'offset private.c:console.flags' \
		'offset shared:console.flags')"
tap_equal "an enumerator is sought only where the query's first name is" "$row ENOENT" \
	"$(ask 'offset bond:console.rows[OWN]' 'offset shared:console.rows[OWN]')"
tap_equal 'and is marked if it fails' '[18,3]' \
	"$(ctfq --json --file kernel.ctfa offset 'bond:console.rows[ROW]' | jq -c '[.position, .length]')"
tap_equal "a path goes on from a module's global that has one of the kernel's types" "$flags $row" \
	"$(ask 'offset shared:current->flags' 'offset current->next->rows[2]')"
tap_done
