#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Exports of two whole kernels: the test kernel, from its CTF, and Debian's, from its BTF.

# shellcheck source=selftests/host/export/common.sh
. selftests/host/export/common.sh

ctfq() { "$top/build/ctfq" "$@"; }
kernel=$(readlink -f "$top/build/test-kernel")

is_kernels_worth() { [ "$(wc -l <"$1")" -gt 10000 ]; }
# same_lines FILE FILE
same_lines() { is_kernels_worth "$1" && diff "$1" "$2" | head && cmp -s "$1" "$2"; }
# all_lines_in FILE OTHER: both are sorted.
all_lines_in() { is_kernels_worth "$1" && ! comm -23 "$1" "$2" | head | grep .; }
compiles() { is_kernels_worth "$1" && gcc -w -fsyntax-only "$1"; }

# try NAME VMLINUX
try() {
	tap_equal "$1: BTF loses no type, member or enumerator" '[]' \
		"$(ctfq --json --file "$2" export btf -o out.btf |
			jq -c '[.losses[].loss] - ["opaque", "alignment", "member_alignment", "scope", "percpu",
				"arguments"]')"
	tap_check "$1: ctfq has all that libbpf reads" libbpf_agrees out.btf "$2"
	tap_check "$1: and nothing more" ctfq diff "$2" out.btf
	bpftool btf dump file out.btf format c >vmlinux.h
	tap_check "$1: bpftool's header compiles" compiles vmlinux.h
	# pahole 1.24 writes type tags, which are kind 18, but cannot read them.
	tap_equal "$1: pahole reads it without a complaint" 'status 0' \
		"$({ pahole -F btf -s out.btf >/dev/null; echo "status $?"; } 2>&1 | grep -v 'Unknown kind 18$')"

	ctfq --file "$2" export ctf -o out.ctfa 2>warnings
	tap_check "$1: the archive has the same types" ctfq diff "$2" out.ctfa
	"$tools/btf-members" out.btf | sort -u >from-libbpf
	"$tools/ctf-members" out.ctfa shared_ctf | grep -v '^&' | sort -u >from-libctf
}

try "the test kernel" "$kernel/vmlinux"
pahole --btf_gen_floats --btf_encode_detached=pahole.btf "$kernel/vmlinux"
"$tools/btf-members" pahole.btf | sort -u >from-pahole
tap_check "it has the offsets of pahole's own BTF" same_lines from-pahole from-libbpf
tap_check "libctf has no offset that libbpf lacks" all_lines_in from-libctf from-libbpf
tap_contains "libctf finds DTrace's major_names" 'struct blk_major_name *' \
	"$("$tools/ask-libctf" out.ctfa :vmlinux '&major_names' 2>&1)"

debian=${kernel%/*}/6.12-x86_64.root/vmlinux
try "Debian's 6.12" "$debian"
"$tools/btf-members" "$debian" | sort -u >original
tap_check "libbpf has the original's offsets" same_lines original from-libbpf
tap_check "so has libctf" same_lines original from-libctf

# The limit is enough to open the file, and too little to export it.
said=$(prlimit --data=32000000 "$top/build/ctfq" --file out.btf export btf -o none.btf 2>&1)
tap_equal "without memory it fails, and writes nothing" '2 none.btf*' "$? $(echo none.btf*)"
tap_contains "and says so" memory "$said"
tap_done
