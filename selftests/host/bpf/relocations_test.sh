#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# A BPF program relocates alike with ctfq's header and with bpftool's, and against ctfq's export
# and pahole's BTF.

# shellcheck source=selftests/support/host.sh
. selftests/support/host.sh
# shellcheck source=selftests/host/bpf/common.sh
. "$top/selftests/host/bpf/common.sh"

# libbpf compares the names of integers, and gcc and clang agree only on those of char and int.
cat >kernel.c <<'END'
typedef struct { int counter; } count_t;
typedef enum { IDLE, BUSY } state_t;
typedef int row_t[3][5];
struct unnamed { count_t refs; state_t state; enum { ONE } which; union { int a; char b; } u, *p; };
struct holes { char state; int when; char bit:1; int last; };
struct spaced { char first; int line __attribute__((aligned(64))); char :3, late:2; };
struct __attribute__((packed)) tight { char c; int :16; int i; };
struct wide { union __attribute__((aligned(32))) { int i; char c; } u; int after; };
struct ops { int (*open)(struct holes *); char flag; void (*close)(count_t *); };
struct stats { int id; unsigned int ios[2][4]; row_t rows; struct { char grid[2][2]; }; int last; };
typedef struct { char pad; const struct stats each[2][3]; } disk_t;
struct plain { int cells[6]; };
struct board { int (*squares)[2][3]; };
struct unnamed a; struct holes b; struct spaced c; struct tight d; struct wide e; struct ops f;
disk_t g; struct plain h; struct board i;
END
gcc -g -c kernel.c
pahole --btf_encode_detached=pahole.btf kernel.o
"$top/build/ctfq-link" -o exact.ctf kernel.o
ctfq --file exact.ctf export btf -o export.btf 2>warnings
mkdir bpftool exact flat
bpftool btf dump file pahole.btf format c >bpftool/vmlinux.h
ctfq --file exact.ctf header >exact/vmlinux.h
ctfq --file pahole.btf header >flat/vmlinux.h 2>warnings

# build NAME HEADER EXPRESSION [FLAG...]: NAME.o, with the header in the folder HEADER.
build() {
	name=$1 header=$2 expression=$3
	shift 3
	rm -f "$name.o"
	clang-19 -target bpf -O2 -g -Wall -Werror -I "$header" "$@" -c -x c -o "$name.o" - <<-END
	#include "vmlinux.h"
	#define MATCHES(type) __builtin_preserve_type_info(*(type *)0, 2)
	#define AT(type, path) __builtin_preserve_field_info(((type *)0)->path, 0)
	__attribute__((section("raw_tp"))) long program(void *context) { return $expression; }
	END
}

# found BTF OBJECT: the relocations that have a result, sorted.
found() { relocations "$@" | grep -v '=> \(nothing\|error\)$' | sort; }

matches='MATCHES(struct unnamed) + MATCHES(struct holes) + MATCHES(struct spaced) +
	MATCHES(struct tight) + MATCHES(struct wide) + MATCHES(struct ops) + MATCHES(struct stats) +
	MATCHES(disk_t) + MATCHES(count_t) + MATCHES(state_t) + MATCHES(struct board)'
paths='AT(struct stats, ios[5]) + AT(struct stats, rows[14]) + AT(struct stats, grid[3]) +
	AT(struct stats, last) + AT(disk_t, each[4].ios[1]) + AT(count_t, counter) +
	AT(struct unnamed, u.b) + AT(struct spaced, line) + AT(struct plain, cells[5])'
build matches bpftool "$matches"
build paths bpftool "$paths"
found pahole.btf matches.o >matches.expected
found pahole.btf paths.o >paths.expected
tap_equal "with bpftool's header and pahole's BTF, all relocate" '11 9' \
	"$(wc -l <matches.expected) $(wc -l <paths.expected)"

for header in bpftool exact flat; do
	build matches "$header" "$matches"
	build paths "$header" "$paths"
	for btf in pahole export; do
		[ "$header.$btf" != bpftool.pahole ] || continue
		tap_equal "$header header, $btf.btf: types match" "$(cat matches.expected)" \
			"$(found $btf.btf matches.o)"
		tap_equal "$header header, $btf.btf: offsets" "$(cat paths.expected)" \
			"$(found $btf.btf paths.o)"
	done
done

echo 'MEMBER(disk_t, each[1][2].ios[1][3]);' >rows
bits=$(truth host kernel.c rows | cut -f 2 | cut -d ' ' -f 1)
build deep exact 'AT(disk_t, each[1][2].ios[1][3])' -DCTFQ_KEEP_DIMENSIONS
tap_contains "with CTFQ_KEEP_DIMENSIONS, the real subscripts relocate against the export" \
	"=> typedef disk_t.each[1][2].ios[1][3] (@ offset $((bits / 8)))" "$(found export.btf deep.o)"
tap_check "other targets have the real dimensions" header_agrees host exact.ctf rows \
	"$(truth host kernel.c rows >expected && echo expected)"

twins() { bpftool btf dump file "$@" | sed -n "s/.* '\(.*\)___flat'.*/\1/p" | sort | xargs; }
tap_equal "only types that hold such an array have a twin" 'board disk_t row_t stats' "$(twins export.btf)"
answers "a twin makes no name ambiguous" .size "$(pahole -s kernel.o | awk '$1 == "stats" { print $2 }')" \
	--file export.btf type struct stats
ctfq --file export.btf export btf -o again.btf 2>warnings
tap_equal "an export of an export has no more" "$(twins export.btf)" "$(twins again.btf)"

build id exact '__builtin_btf_type_id(*(struct stats *)0, 1)'
tap_contains "libbpf refuses the ID of a type that has a twin" '=> error' "$(relocations export.btf id.o)"
build facts exact '__builtin_btf_type_id(*(struct plain *)0, 1) +
	__builtin_preserve_type_info(*(struct stats *)0, 0) + __builtin_preserve_type_info(*(struct stats *)0, 1)'
tap_equal "but not its existence or size, nor the ID of another type" 3 "$(found export.btf facts.o | wc -l)"
echo 'struct grid___flatten { int cells[2][3]; } grid;' | gcc -g -c -x c -o flavor.o -
ctfq --file flavor.o export btf -o flavor.btf 2>warnings
tap_equal "a name that only resembles a twin's gets one" grid___flatten "$(twins flavor.btf)"

{
	grep '^typedef int\|^struct stats' kernel.c
	echo 'struct driver { int id; struct stats stats; } driver;'
} | gcc -g -c -x c -o module.o -
"$top/build/ctfq-link" -o module.ctf --parent exact.ctf module.o
ctfq --file module.ctf --parent exact.ctf export btf module -o split.btf 2>warnings
tap_equal "a module's export has twins of its own types" driver "$(twins split.btf -B export.btf)"

# The export stands in for the BTF of pahole 1.32, which keeps dimensions.
objcopy --add-section .BTF=export.btf kernel.o nested.o
"$top/build/ctfq-link" -o nested.ctf nested.o
mkdir nested
ctfq --file nested.ctf header >nested/vmlinux.h
build deep nested 'AT(disk_t, each[1][2].ios[1][3])'
tap_contains "where the kernel's own BTF has dimensions, so has the header" \
	"(@ offset $((bits / 8)))" "$(found export.btf deep.o | sed 's/.*=>//')"

echo 'struct base { int id; }; struct derived { char c; struct base; } derived;' >ms.c
gcc -g -fms-extensions -c ms.c
pahole --btf_encode_detached=ms.btf ms.o
mkdir ms
ctfq --file ms.btf header >ms/vmlinux.h
build tagged ms 'MATCHES(struct derived)' -fms-extensions -Wno-microsoft-anon-tag
tap_equal "under -fms-extensions an unnamed member keeps its tag" 1 "$(found ms.btf tagged.o | wc -l)"
tap_check "and without, its members are still there" build untagged ms 'AT(struct derived, id)'

# The private definitions are linked first.
echo 'struct console { int index; long flags; }; enum level { QUIET = 3 };' >console.h
echo 'struct console { char port; } a; enum { QUIET = 7 } b;' >driver.c
printf '%s\n' '#include <stdarg.h>' '#include "console.h"' 'struct console c; enum level d;' \
	'struct message { va_list arguments; int after; } e;' >printk.c
gcc -g -c driver.c printk.c
"$top/build/ctfq-link" -o names.ctf driver.o printk.o
mkdir names
ctfq --file names.ctf header >names/vmlinux.h
tap_check "a header's struct keeps its name, though a source file has its own" \
	build public names 'AT(struct console, flags) + AT(struct console___2, port)'
tap_check "and so does its enumerator" build public names 'sizeof(char[QUIET == 3 ? 1 : -1])'
tap_check "a program may include <stdarg.h>, and the kernel's va_list keeps its size" \
	build stdarg names "sizeof(va_list) + sizeof(char[sizeof(struct message) ==
		$(pahole -s printk.o | awk '$1 == "message" { print $2 }') ? 1 : -1])" -include stdarg.h

# libbpf refuses a struct_ops map if the program's struct has a member that the kernel's lacks.
members() { bpftool -j btf dump file "$1" | jq -c '.types[] | select(.name == "ops") | [.size, .members[].name]'; }
echo 'struct ops mine __attribute__((section(".struct_ops")));' |
	clang-19 -target bpf -g -include exact/vmlinux.h -c -x c -o ops.o -
tap_equal "a struct_ops map has the kernel's members and no other" "$(members pahole.btf)" "$(members ops.o)"
tap_done
