#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Checks ctfq's answers on the unusual CTF and BTF files that known_answers.c writes.  On the host
# ctfq reads each file itself; in a guest, ctfq.ko does.

if [ -e selftests/support/tap.sh ]; then
	# shellcheck source=selftests/support/host.sh
	. selftests/support/host.sh
	how=--file
	"$top/build/release/write-odd-cases"
else
	# shellcheck source=selftests/support/tap.sh
	. ./tap.sh
	how=--load top=$PWD
	cd "$(mktemp -d)" || exit
	"$top/write-odd-cases"
fi

# said FILE ARGUMENT...: all that ctfq writes, with single spaces.
said() {
	file=$1
	shift
	ctfq "$how" "$file" "$@" 2>&1 | tr -s ' \t' ' '
}

tap_contains "$how: a bitfield whose unknown type is given 0 bytes has no size" \
	'unknown m:3; /* 0 ? */' "$(said zero-sized-bitfield.ctf layout s)"
tap_contains "$how: a bitfield may fill an unknown type" \
	'unknown m:8; /* 0: 0 1 */' "$(said full-bitfield.ctf layout s)"
tap_contains "$how: a bitfield that is wider than its unknown type is damage" \
	'does not fit the type it slices' "$(said overfull-bitfield.ctf layout s)"
tap_contains "$how: so is one of 259 bits, which is not one of 3" \
	'does not fit the type it slices' "$(said wide-bitfield.ctf layout s)"
tap_contains "$how: of repeated alignments the largest counts" \
	'"align":64' "$(said repeated-facts.ctf --json type s)"
tap_contains "$how: of repeated doubts all do" 'in doubt' "$(said repeated-facts.ctf --guess offset s.m)"
tap_contains "$how: without a long, a pointer has no size" \
	'"size":null' "$(said no-long.btf --json offset s.m)"
tap_contains "$how: a source file is not taken for a module" \
	' f' "$(said unit.ctfa --machine x86_64 probe f | grep '^p')"

if [ "$how" = --load ]; then
	tap_check "the module can be removed after these" rmmod ctfq
	tap_check "and loaded again" modprobe ctfq
	tap_done
	exit
fi

# copied FILE FORMAT FILTER WANTED QUERY...: copies FILE with `ctfq export FORMAT`, or with
# ctfq-link if FORMAT is "link".  jq's FILTER must make WANTED of the copy's answer to QUERY.
copied() {
	file=$1 format=$2 filter=$3 wanted=$4
	shift 4
	rm -f copy
	if [ "$format" = link ]; then
		"$top/build/asan/ctfq-link" -o copy "$file"
	else
		ctfq --json --file "$file" export "$format" -o copy >report
	fi
	answers "$file as $format: $*" "$filter" "$wanted" --file copy "$@"
}

losses() { jq -c '[.losses[] | .loss, .names[]]' report; }

for format in ctf link; do
	copied local-unknown.ctf "$format" '[.offset, .size]' '[4,null]' offset s.m
	copied local-integer.ctf "$format" '[.offset, .size]' '[4,4]' offset s.m
	copied no-long.btf "$format" '[.offset, .size]' '[0,null]' offset s.m
	copied dropped-argument.ctf "$format" .error ENODATA --machine x86_64 probe f arg1
done
for format in ctf btf link; do
	copied ctfconvert.ctf "$format" .size 2 offset 's.p->m'
	copied ctfconvert.ctf "$format" .size 4 type unsigned int
	copied ctfconvert.ctf "$format" '[.bit_offset, .bit_size]' '[64,3]' offset s.bits
done
copied unnamed-typedef.ctf btf .size 0 offset s.m
tap_equal "which is reported" '["type","s.m"]' "$(losses)"
copied dropped-argument.ctf btf .kind function symbol f
tap_equal "its dropped argument is reported" '["arguments","f"]' "$(losses)"
copied beyond-btf.ctf btf '[.kind, .size]' '["variable",null]' symbol huge
tap_equal "which is reported, as are the enums" \
	'["type","huge","opaque","empty","member","s.m","enumerator","(unnamed).THREE_BYTES"]' "$(losses)"
copied nameless-values.ctf btf .size 4 type struct s
tap_contains "an enum that keeps no value loses its bitfields" '"member","s.m"' "$(losses)"
copied signed-bool.ctf btf .signed true offset s.m
for format in ctf btf; do
	refuses "$format that would not open is not written" 2 'is part of a cycle' \
		--file own-forward.ctf export "$format"
done
ctfq --file returns-bytes.ctf header >returns.h
tap_check "in a header, no function returns an array of bytes" gcc -fsyntax-only returns.h

ctfq --file enum-forward.ctf export btf -o enum-forward.btf
answers "BTF with little but an enum's forward is not taken for a distilled base" '[.kind, .size]' \
	'["forward",null]' --file enum-forward.btf type enum e

# One unit has the parent's struct n, and another an n of its own.
echo 'struct n { int m; } a;' | compile tag
echo 'typedef char n; n b;' | compile alias
"$top/build/asan/ctfq-link" -o parent.ctf tag.o
"$top/build/asan/ctfq-link" -o child.ctf --parent parent.ctf tag.o alias.o
answers "a child's name of another kind does not hide the parent's" .error ENOTUNIQ \
	--file child.ctf --parent parent.ctf type n

tap_done
