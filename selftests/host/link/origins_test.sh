#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Choosing among definitions of one name: by file, a header's first, and a global first.
. selftests/support/link.sh

mkdir -p tree/include/linux tree/net tree/fs build
echo 'typedef int count_t;' >tree/include/linux/types.h
cat >tree/include/console.h <<-END
	#include <linux/types.h>
	enum { ROWS = 3 };
	typedef struct console { char name[16]; struct console *next; count_t rows[ROWS]; } console;
	struct twin { long in_console_h; };
END
echo 'struct twin { char in_other_h; };' >tree/include/other.h
cat >tree/main.c <<-END
	#include "console.h"
	console first;
	struct twin one;
	struct single { int only; } single;
	struct pair { char tag; long count; } shared;
	long same;
	int act(struct console *console) { return !console; }
	enum { MODE = 1 } main_mode;
END
cat >tree/net/core.c <<-END
	#include "other.h"
	struct console { short flags; struct console *next; } net_console;
	struct twin two;
	struct state { char a[3]; } net_state;
	static char shared[5], act, statics[2];
	static long same;
	enum { MODE = 2 } net_mode;
	int net(void) { return shared[act++]++ + statics[same++]++; }
END
cat >tree/fs/core.c <<-END
	struct twin { short in_core_c; } three;
	struct state { char a[7]; } fs_state;
	static char statics[4];
	int fs(int i) { return statics[i]++; }
END
cat >tree/opaque.c <<-END
	struct holder { struct console *console; } holder;
END
echo 'struct state { char a[9]; } own_state; struct single { long l[4]; } own_single;' >tree/own.c
cat >tree/driver.c <<-END
	#include "console.h"
	console driver_console;
END
echo 'struct console { char c; } private_console;' >tree/private.c

cat >truth.c <<-'END'
	#include <stddef.h>
	#include <stdio.h>
	#include "tree/main.c"
	int main(void)
	{
		printf("%zu %zu %zu %zu\n", sizeof(console), offsetof(console, next),
		       offsetof(console, rows[ROWS - 1]), offsetof(struct pair, count));
	}
END
gcc -Itree/include -o truth truth.c && ./truth >sizes
read -r console_size next_offset row_offset count_offset <sizes

objects='main.o net-core.o fs-core.o opaque.o'

# Out of the tree, as kbuild can be.
compile_all() {
	for source in main net/core fs/core opaque own driver private; do
		(cd build && "$@" -I"$work/tree/include" -c -o "../$(echo $source | tr / -).o" \
			"$work/tree/$source.c")
	done
}

# ask FILTER DICT QUERY...: the replies to a batch, on one line.
ask() {
	filter=$1 dict=$2
	shift 2
	printf '%s\n' "$@" | ctfq --file "$dict" ${parent:+--parent "$parent"} batch 2>&1 |
		jq -r ".error // $filter" | paste -sd ' '
}

chooses() {
	tap_equal "$1" "$console_size 16 3 7 ENOTUNIQ ENOTUNIQ 16" "$(ask .size "$2" \
		'type struct console' 'type net/core.c:struct console' 'type net/core.c:state' \
		'type fs/core.c:state' 'type struct state' 'type struct twin' 'symbol shared')"
}

# shellcheck disable=SC2086 # the objects are words
for flags in 'clang -gdwarf-5' 'clang -gdwarf-4' 'gcc -gdwarf-4' 'gcc -gdwarf-5 -gctf'; do
	compile_all $flags
	must_link -o whole.ctf --from=dwarf $objects
	chooses "$flags: a file chooses, and a header or a global is preferred" whole.ctf
done

# shellcheck disable=SC2086
{
	ld -e 0 -o program $objects
	cp program sibling
	objcopy -R .ctf program
	must_link -o other.ctf program
	chooses 'in a linked file' other.ctf
	dwz -m common program sibling
	must_link -o other.ctf program
	chooses 'after dwz' other.ctf
	for object in $objects; do must_link --partial --from=dwarf -o "$object.part" "$object"; done
	must_link -o parts.ctf main.o.part net-core.o.part fs-core.o.part opaque.o.part
	chooses 'from partial dicts' parts.ctf
	must_link -o again.ctf whole.ctf
	chooses 'in a dict that is linked again' again.ctf
	ctfq --file whole.ctf export ctf -o exported.ctf 2>/dev/null
	chooses 'in an export' exported.ctf
	tap_check 'every definition is still a candidate' is_exact whole.ctf '' $objects
	must_link -o from-ctf.ctf --from=ctf $objects
}

tap_equal "gcc's CTF names no files, so nothing is preferred" 'ENOTUNIQ ENOENT ENOTUNIQ' \
	"$(ask .size from-ctf.ctf 'type struct console' 'type net/core.c:state' 'symbol shared')"
must_link -o main.ctf --from=ctf main.o
must_link -o net.ctf --from=ctf net-core.o
must_link -o mixed.ctf net.ctf main.o.part
tap_equal 'nor to a definition of unknown origin' 'ENOTUNIQ ENOTUNIQ' \
	"$(ask .size mixed.ctf 'type struct console' 'symbol shared')"
must_link -o mixed.ctf main.ctf net-core.o.part
tap_equal 'nor is such a definition preferred' 'ENOTUNIQ ENOTUNIQ' \
	"$(ask .size mixed.ctf 'type struct console' 'symbol shared')"
must_link -o mixed.ctf net.ctf net-core.o.part main.o.part
tap_equal 'a type that is also of unknown origin is not private' ENOTUNIQ \
	"$(ask .size mixed.ctf 'type struct console')"

tap_equal 'a file is the end of a path, on either side of the keyword' \
	"$console_size $console_size 16 16 8 1 2" "$(ask .size whole.ctf \
	'type console.h:console' 'type struct include/console.h:console' 'type core.c:console' \
	'type ./core.c`struct console' 'type console.h:twin' 'type other.h:twin' 'type core.c:twin')"
tap_equal 'a file that fits two, or none, chooses nothing' 'ENOTUNIQ ENOENT ENOENT ENOENT ENOENT' \
	"$(ask .size whole.ctf 'type core.c:state' 'type ore.c:console' 'type opaque.c:console' \
		'type net/core.c:union state' 'type main.c:single')"
tap_contains 'and the message says why' 'only for a name that has several definitions' \
	"$(ctfq --file whole.ctf type main.c:single 2>&1)"
tap_equal 'a glob takes no file' "ctfq: 'main.c': no such module or dict" \
	"$(ctfq --file whole.ctf names 'main.c:con*' 2>&1)"
tap_equal 'paths start at the chosen type' "$next_offset $row_offset 8 ENOENT $count_offset" \
	"$(ask .offset whole.ctf 'offset console.next' 'offset struct console.next->rows[2]' \
		'offset core.c:console.next' 'offset console.flags' 'offset shared.count')"
tap_equal 'a failed step is marked in the text as it was typed' '[15,4]' \
	"$(ctfq --json --file whole.ctf offset core.c:console.name | jq -c '[.position, .length]')"
tap_equal 'types are derived from the chosen one' "const struct console[3] 48" \
	"$(ask '"\(.type) \(.size)"' whole.ctf 'type const core.c:struct console[ROWS]')"
tap_equal "an opaque pointer is not taken to lead to the header's struct" ENOTUNIQ \
	"$(ask .offset whole.ctf 'offset holder.console->next')"
tap_equal 'a file chooses an enumerator' 'ENOTUNIQ 1 2' \
	"$(ask .value whole.ctf 'enum MODE' 'enum main.c:MODE' 'enum core.c:MODE')"
tap_equal 'a global function hides a static variable, and statics stay ambiguous' \
	'function ENOTUNIQ' "$(ask .kind whole.ctf 'symbol act' 'symbol statics')"
tap_equal 'a reply says if a definition was preferred' 'true true true null null null' \
	"$(ask '(.preferred | tostring)' whole.ctf 'type console' 'symbol shared' 'layout console' \
		'type console.h:console' 'type single' 'symbol same')"
tap_contains 'and text has a note' "'ctfq candidates' lists" \
	"$(ctfq --file whole.ctf offset console.next 2>&1 >/dev/null)"

files_of() {
	ctfq --json --file whole.ctf candidates "$1" | jq -r '[.candidates[].files[]] | sort | join(" ")'
}

tap_equal 'candidates have their files, within the source tree' \
	'fs/core.c include/console.h include/other.h' "$(files_of twin)"
tap_equal 'a file narrows them' net/core.c "$(files_of net/core.c:state)"
tap_equal 'a name with one definition has no file' '' "$(files_of single)"
tap_contains 'an error lists the files' 'struct state, size 7  fs/core.c' \
	"$(ctfq --file whole.ctf type state 2>&1)"
tap_equal "the list of labels has only the dict's own" 1 \
	"$(ctfq --json --file whole.ctf labels | jq '.labels | length')"

must_link -o own.ctf --from=dwarf --parent whole.ctf own.o
must_link -o driver.ctf --from=dwarf --parent whole.ctf driver.o private.o
parent=whole.ctf
tap_equal "a child's own definition hides its parent's, and its file names it" '32 32 9' \
	"$(ask .size own.ctf 'type single' 'type own.c:single' 'type own.c:state')"
tap_equal "a child that uses its parent's header prefers that" "$console_size 1" \
	"$(ask .size driver.ctf 'type struct console' 'type private.c:console')"
parent=

echo 'char start __attribute__((section(".init.text")));' | gcc -g -xc -c -o start.o -
# shellcheck disable=SC2086
ld -e 0 --build-id -o vmlinux $objects start.o && objcopy -R .ctf vmlinux
mkdir modules
ld -r --build-id -o modules/own.ko own.o
must_link -o archive.ctfa --kernel vmlinux --modules modules
chooses "in a kernel's archive" archive.ctfa
tap_equal "there a file finds a module's definition behind the kernel's" '4 32 ENOENT' \
	"$(ask .size archive.ctfa 'type single' 'type own.c:single' 'type own.c:console')"

printf '#ifndef WORD\n#define WORD long\n#endif\nstatic struct note { WORD word; } note;\n' |
	compile native
printf '#define WORD short\n#include "native.c"\n' | compile compat
must_link -o included.ctf --from=dwarf native.o compat.o
tap_equal 'a source file that another includes gives each its own type' 'ENOTUNIQ 8 2' \
	"$(ask .size included.ctf 'type struct note' 'type native.c:struct note' 'type compat.c:struct note')"

# A partial dict has a label for each type.
seq 2000 | sed 's/.*/struct s& { char c[&]; } v&;/' | compile many
seq 2000 | sed 's/.*/struct s& { long l; } w&;/' | compile more
must_link --partial --from=dwarf -o many.part many.o
must_link --partial --from=dwarf -o more.part more.o
must_link -o many.ctf many.part more.part
must_link -o child.ctf --from=dwarf --parent many.ctf own.o
parent=many.ctf
tap_equal 'thousands of names can have files' '2000 8' \
	"$(ask .size child.ctf 'type many.c:s2000' 'type more.c:s2000')"
tap_done
