#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# ctfq header --type writes the named types, what they need, and nothing else.

# shellcheck source=selftests/support/host.sh
. selftests/support/host.sh

cat >kernel.c <<'END'
typedef unsigned int u32;
typedef struct { u32 counter; } count_t;
enum state { IDLE, BUSY };
enum unrelated { OTHER } unrelated;
struct far { long x; };
struct inner { char c; count_t refs; };
struct task { enum state state; struct inner inner[2]; struct far *far; int (*run)(struct far); } task;
typedef struct lone { short s; } lone_t;
lone_t lone;
END
echo 'struct task { char mine; } own;' >module.c
gcc -g -c kernel.c module.c
"$top/build/ctfq-link" -o kernel.ctf kernel.o
"$top/build/ctfq-link" -o module.ctf --parent kernel.ctf module.o

# defined ARGUMENT...: the names that the header defines, if it compiles.
defined() {
	ctfq --file kernel.ctf "$@" >some.h && gcc -Wall -Werror -fsyntax-only some.h &&
		sed -n 's/^\(struct\|enum\) \(.*\) {$/\2/p; s/^typedef .* \([a-z][a-z_0-9]*\);$/\1/p' some.h |
		LC_ALL=C sort | xargs
}

tap_equal "a struct, and what it holds" 'count_t inner state task u32' "$(defined header --type task)"
echo 'TYPE(struct task); MEMBER(struct task, inner[1].refs.counter); MEMBER(struct task, run);' >rows
tap_equal "with the compiler's layout" "$(truth host kernel.c rows)" "$(truth host some.h rows)"
tap_equal "a typedef comes with its struct" 'lone lone_t' "$(defined header --type lone_t)"

both='far unrelated'
tap_equal "several types" "$both" "$(defined header --type struct far enum unrelated)"
tap_equal "quoted" "$both" "$(defined header --type 'struct far' 'enum unrelated')"
tap_equal "with commas" "$both" "$(defined header --type=far,unrelated)"
tap_equal "the option twice, and before the command" "$both" \
	"$(defined --type far header --type unrelated far)"
tap_contains "with MODULE, a name is that module's" 'char mine;' \
	"$(ctfq --file module.ctf --parent kernel.ctf header module --type struct task)"

echo 'struct console { char name[16]; long flags; };' >console.h
printf '#include "console.h"\nstruct user { struct console c; } user;\n' >user.c
echo 'struct console { long flags; }; struct holder { struct console c; } holder;' >driver.c
gcc -g -c user.c driver.c
"$top/build/ctfq-link" -o two.ctf user.o driver.o
echo 'TYPE(struct console); MEMBER(struct console, flags);' >rows
for types in holder,user user,holder driver.c:console,console; do
	ctfq --file two.ctf header --type $types >some.h
	tap_equal "with $types, a header's struct keeps its name" "$(truth host user.c rows)" \
		"$(truth host some.h rows)"
done

refuses "an unknown type" 1 'no such type' --file kernel.ctf header --type far tusk
refuses "no type" 2 'takes the name of a type' --file kernel.ctf header --type ''
refuses "another command" 2 'does not take --type' --file kernel.ctf types --type far
tap_done
