#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# What the linker's tests share.  They run in a directory of their own.
. selftests/tap.sh

top=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit

link() { "$top/build/asan/ctfq-link" "$@"; }
ctfq() { "$top/build/asan/ctfq" "$@"; }
check_table() { "$top/build/asan/oracle-check" "$@"; }
dwarf_table() { "$top/build/release/oracle-table" dwarf "$@"; }

# compile NAME [FLAG...]: makes NAME.o from standard input, with DWARF and CTF.
compile() {
	name=$1
	shift
	cat >"$name.c" && ${compiler:-gcc} -g -gctf "$@" -c "$name.c"
}

# agrees DICT PARENT OBJECT...: DICT answers all that the objects' DWARF does.  PARENT may be empty.
agrees() {
	dict=$1 parent=$2
	shift 2
	dwarf_table "$@" >table && check_table table "$dict" ${parent:+"$parent"}
}

# links_right NAME OBJECT...: makes NAME.ctf, which agrees with DWARF.
links_right() {
	output=$1.ctf
	shift
	link -o "$output" "$@" && agrees "$output" '' "$@"
}

# field KEY ARGUMENT...: one value of ctfq's answer.
field() {
	key=$1
	shift
	ctfq --json "$@" 2>&1 | sed -n "s/.*\"$key\": *\"\\{0,1\\}\\([^\",}]*\\).*/\\1/p"
}
