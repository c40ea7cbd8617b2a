#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# What the tests of compression and of kernel images share: a small kernel's types, as kernel.o,
# kernel.ctf and kernel.btf, and the compiler's answers about them.

# shellcheck source=selftests/support/host.sh
. selftests/support/host.sh

link() { "$top/build/ctfq-link" "$@"; }

# same NAME FILE: FILE has the types of kernel.c.
same() { tap_check "$1" agrees expected --file "$2"; }

zeros() { head -c "$1" /dev/zero; }

# le32 NUMBER...
le32() {
	for number; do
		for shift in 0 8 16 24; do
			printf '%b' "\\0$(printf %o $((number >> shift & 255)))"
		done
	done
}

size_of() { wc -c <"$1"; }

# flip FILE OFFSET
flip() {
	byte=$(od -A n -t u1 -j "$2" -N 1 "$1")
	le32 $((byte ^ 1)) | dd of="$1" bs=1 seek="$2" count=1 conv=notrunc status=none
}

compile kernel <<'END'
struct task_struct { long state; char comm[16]; int cell[2][3]; struct task_struct *next; } init_task;
struct obs_kernel_param { const char *str; } setup;
struct module { const char *license; } module;
END
echo 'TYPE(struct task_struct); MEMBER(struct task_struct, comm[3]); HOP(struct task_struct, next, cell);' >rows
truth host kernel.c rows >expected
link --no-compress -o kernel.ctf kernel.o
gcc -g -c -o btf.o kernel.c
pahole --btf_encode_detached=kernel.btf btf.o
