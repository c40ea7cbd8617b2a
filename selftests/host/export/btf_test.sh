#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Exported BTF, as libbpf, bpftool and pahole read it, against the compiler.

# shellcheck source=selftests/host/export/common.sh
. selftests/host/export/common.sh

# dump FILE FILTER [OPTION...]: what jq makes of bpftool's JSON.  named(N) is the record named N.
dump() {
	file=$1 filter=$2
	shift 2
	bpftool "$@" -j btf dump file "$file" |
		jq -cr "def named(\$n): .types[] | select(.name == \$n); $filter"
}

# Exports to out.btf, and prints what ctfq reports that BTF could not hold, as KIND:NAME,NAME...
losses() {
	ctfq --json "$@" export btf -o out.btf |
		jq -r '[.losses[] | "\(.loss):\(.names | sort | join(","))"] | join(" ")'
}

# offset_is NAME SOURCE STRUCT MEMBER: libbpf finds the member in out.btf at the offset that the
# compiler gives it in SOURCE.
offset_is() {
	echo "MEMBER(struct $3, $4);" >rows
	tap_equal "$1" "$3.$4 $(truth host "$2" rows | cut -f 2 | cut -d ' ' -f 1)" \
		"$("$tools/btf-members" out.btf | grep "^$3\\.$4 ")"
}

for run in host:1 s390x:1001 i686:2001; do
	target=${run%:*}
	"$tools/random-types" "${run#*:}" source.c rows
	cc=$(compiler_for "$target") exact types <source.c
	truth "$target" types.c rows >expected
	ctfq --file types.ctf export btf >types.btf 2>warnings
	tap_check "$target: random types have the compiler's $(wc -l <expected) answers" \
		agrees expected --file types.btf
	tap_check "$target: libbpf reads them so" libbpf_agrees types.btf types.btf
	[ "$target" != s390x ] ||
		tap_equal "a big-endian target's BTF is big-endian" ' eb 9f' "$(od -An -N2 -tx1 types.btf)"
done

exact plain <<'END'
enum wide { SMALL = 1, HUGE = 0xfedcba9876543210 } wide;
enum negative { LOW = -0x100000000 } negative;
enum __attribute__((packed)) tiny { MINUS = -1 } tiny;
enum top { TOP = 0x80000000u } top;
struct inode { long pad; unsigned long ino; unsigned mode:9, kind:3; };
struct file { char name[2][5]; struct inode *inode; union mystery *private; double weight; };
const volatile struct file first_file;
static int hidden;
typedef int handler(struct file *file);
long write_file(struct file *file, const char *restrict text, unsigned long count) { return hidden++; }
int print(const char *format, ...) { return 0; }
END
ctfq --file plain.ctf export btf -o out.btf >said 2>&1
tap_equal "an export without loss or doubt is silent" '0 ' "$? $(cat said)"
tap_check "libbpf agrees with ctfq" libbpf_agrees out.btf plain.ctf
parameters() {
	dump out.btf "named(\"$1\") as \$f | .types[] | select(.id == \$f.type_id) |
		[\$f.kind, (.params[] | .name)] | join(\" \")"
}
tap_equal "parameters have names" 'FUNC file text count' "$(parameters write_file)"
tap_equal "a variadic function" 'FUNC format (anon)' "$(parameters print)"
tap_equal "variables" 'first_file hidden negative tiny top wide' \
	"$(dump out.btf '[.types[] | select(.kind == "VAR").name] | join(" ")')"
bpftool btf dump file out.btf >listing
for line in "'HUGE' val=$(printf %u 0xfedcba9876543210)ULL" "'LOW' val=-4294967296LL" \
	"'MINUS' val=-1" "'TOP' val=2147483648" "FWD 'mystery' fwd_kind=union" "FLOAT 'double' size=8"; do
	tap_contains "bpftool shows $line" "$line" "$(cat listing)"
done
echo 'TYPE(struct file); MEMBER(struct file, name[1][2]); MEMBER(struct file, weight);
	BITS(struct inode, kind);' >rows
truth host plain.c rows >expected
bpftool btf dump file out.btf format c >bpftool.h
tap_equal "bpftool's header has the compiler's layouts" "$(cat expected)" "$(truth host bpftool.h rows)"
tap_equal "pahole has its sizes" "$(pahole -F dwarf -s plain.o | sort)" \
	"$(pahole -F btf -s out.btf 2>&1 | sed s/___flat// | sort -u)"

clang -g -O2 -target bpf -c -x c -o program.o - <<'END'
#pragma clang attribute push (__attribute__((preserve_access_index)), apply_to = record)
struct inode { unsigned long ino; };
struct file { struct inode *inode; };
#pragma clang attribute pop
__attribute__((section("kprobe/write_file"))) long probe(struct file *file) { return file->inode->ino; }
END
bpftool gen min_core_btf out.btf minimal.btf program.o && mv minimal.btf out.btf
offset_is "gen min_core_btf finds a program's members" plain.c file inode
offset_is "and those behind them" plain.c inode ino

compile gcc_made <<'END'
typedef int vector __attribute__((vector_size(16)));
struct odd { char c; vector v; _Complex double z; int after; } odd;
struct padded { int :24; int first:5; int second; } padded;
END
answers "types that BTF or the source lacks are reported" \
	'["odd.z", "vector"] - (.losses[] | select(.loss == "type").names)' '[]' \
	--file gcc_made.o export btf -o out.btf
offset_is "such a member keeps its place" gcc_made.c odd z
offset_is "and so does the next" gcc_made.c odd after
tap_equal "a stand-in has the size" 16 "$(dump out.btf 'named("__ctfq_unknown_16").size')"
ctfq --file gcc_made.o export btf 2>warnings >out.btf
tap_contains "a loss is a warning" 'warning: a type that BTF cannot hold' "$(cat warnings)"
tap_contains "so is doubt" 'warning: in doubt: gcc puts a first member' "$(cat warnings)"
answers "doubt in JSON" '.doubt | test("first member")' true --file gcc_made.o export btf -o out.btf

exact large <<END
struct far { int bits:3; char gap[0x200000]; int plain; } *p1;
struct late { int early:3; char gap[0x200000]; } *p2;
struct farther { int near; char gap[0x20000000]; int beyond; } *p3;
struct giant { char gap[0x100000000]; } *p4;
struct many { $(seq 65536 | sed 's/.*/char m&;/') } *many;
enum lots { $(seq 65536 | sed 's/.*/E&,/') } lots;
END
tap_equal "what is too large is reported" \
	'large_struct:giant member:far.bits,farther.beyond,many.m65536 enumerator:lots.E65536' \
	"$(losses --file large.ctf)"
offset_is "a far member beside a bitfield is right" large.c far plain
offset_is "the last member that fits is right" large.c many m65535
tap_equal "the rest is absent, not wrong" '[["near","gap"],"FWD",3]' \
	"$(dump out.btf '[(named("farther") | [.members[].name]), named("giant").kind,
		named("late").members[0].bitfield_size]')"

exact notes <<'END'
typedef union { int *i; long *l; } either __attribute__((transparent_union));
struct __attribute__((aligned(64))) line { int x; } line;
int use(either e) { struct twice { char inner; } local = {}; return local.inner; }
struct twice { long outer; } outside;
int counter __attribute__((section(".data..percpu")));
END
tap_equal "facts that BTF has no place for" 'opaque:either alignment:line scope:twice percpu:counter' \
	"$(losses --file notes.ctf)"
tap_equal "file scope comes first" '["outer","inner"]' "$(dump out.btf '[named("twice").members[0].name]')"
tap_equal "pahole meets nothing that it does not know" '' "$(pahole -F btf out.btf 2>&1 >/dev/null)"
exact vector <<'END'
typedef int four __attribute__((vector_size(16)));
struct holder { four values; char spaced __attribute__((aligned(4))); } holder;
END
tap_equal "a vector, and a member's alignment" \
	'member_alignment:holder.spaced alignment:holder vector:four' "$(losses --file vector.ctf)"

cc=clang exact tagged <<'END'
enum small : int { ONE = 1 };
struct request { char __attribute__((btf_type_tag("user"))) *data; enum small size:3; } request;
END
ctfq --file tagged.ctf export btf -o out.btf
tap_equal "type tags stay" TYPE_TAG "$(dump out.btf 'named("user").kind')"
tap_equal "an enum is signed without a negative value" SIGNED "$(dump out.btf 'named("small").encoding')"

echo 'struct grid { int cell[2][3]; int after; } grid;' | compile grid
objcopy --dump-section .ctf=grid.raw grid.o scratch
tap_equal "dimensions of unknown order are not guessed" 'array_order:int[?][?] type:grid.cell' \
	"$(losses --file grid.raw)"
offset_is "the member after them" grid.c grid after

longest=$(printf '%4096s' '' | tr ' ' n)
exact long <<END
typedef int ${longest}[2][3];
struct $longest { $longest cells; };
struct holder { struct $longest inner; int after; } holder;
END
tap_equal "a name with no room for a twin's suffix is no loss" '' "$(losses --file long.ctf)"
offset_is "and the member after its array is right" long.c holder after
tap_equal "what holds it still has a flat twin" 6 "$(dump out.btf \
	'.types[.types[named("holder___flat").members[0].type_id - 1].members[0].type_id - 1].nr_elems')"

echo 'struct state { int a; }; struct state one; int first(void) { return 0; }' | compile one gcc -fPIC
echo 'struct state { long b, c; }; struct state two;' | compile two gcc -fPIC
gcc -shared -o both.so one.o two.o
ctfq --file both.so export btf -o out.btf 2>warnings
offset_is "a program's source files are merged" two.c state c
offset_is "with each definition of a name" one.c state a

exact module --parent plain.ctf <<'END'
struct inode { long pad; unsigned long ino; unsigned mode:9, kind:3; };
struct driver { char tag; struct inode root; struct inode **table; } loaded;
int probe(struct driver *driver) { return 0; }
END
ctfq --file plain.ctf export btf -o base.btf
ctfq --file module.ctf --parent plain.ctf export btf module -o split.btf
tap_equal "split BTF has only the module's own" 'STRUCT:driver VAR:loaded FUNC:probe' \
	"$(dump split.btf '[.types[] | select(.name != "(anon)") | "\(.kind):\(.name)"] | join(" ")' -B base.btf)"
tap_equal "it refers to its base" "$(dump base.btf 'named("inode").id')" \
	"$(dump split.btf 'named("driver").members[1].type_id' -B base.btf)"
echo 'TYPE(struct driver); MEMBER(struct driver, root.ino); BITS(struct driver, root.kind);' >rows
truth host module.c rows >expected
tap_check "ctfq reads it over that base" agrees expected --file split.btf --parent base.btf
tap_equal "so does pahole" "$(pahole -F dwarf -s module.o | grep driver)" \
	"$(pahole -F btf --btf_base base.btf -s split.btf 2>&1 | grep driver)"
ctfq --file module.ctf --parent plain.ctf export btf -o out.btf
tap_check "without MODULE, a child's export stands alone" agrees expected --file out.btf

make_kernel
with_device mock export btf >base.btf 2>warnings
with_device mock export btf left >split.btf 2>warnings
tables() { "$tools/oracle-table" btf "$@" | grep -v '^=' | sort; }
tap_equal "a kernel and a module, as libbpf reads pahole's own" \
	"$(tables sys/kernel/btf/vmlinux sys/kernel/btf/left)" "$(tables base.btf split.btf)"
with_device absent export btf left >again.btf 2>warnings
tap_check "the same without the device" cmp split.btf again.btf
tap_contains "a module without types" "bare" "$(with_device mock export btf bare 2>&1 >out.btf)"
tap_check "gives no output" test ! -s out.btf
tap_done
