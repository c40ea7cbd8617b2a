#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# The dimensions, __percpu marks and variables that a stand-in kernel's headers add.
. selftests/host/headers/common.sh

chmod -R a-w kdir
before=$(find kdir -printf '%p %T@\n')
must_link -o all.ctfa --kernel image --modules modules --headers kdir
tap_equal 'nothing is written among the headers, or left behind' "$before" \
	"$(find kdir -printf '%p %T@\n'; ls scratch)"
chmod -R u+w kdir

# Prints a path's offset, or ENODATA if ctfq refuses the path or marks its answer as doubtful.
certain_offset() { ask all.ctfa 'if .doubt then "ENODATA" else .offset end' offset "$1"; }
for path in 'zone.square[1]' 'zone.square[1][2]' 'zone.other[1]' 'zone.line[5]' 'zone.grids[2][1]' \
	'zone.cube[1][2][3]' 'driver.table[2]' 'unused.pair[1]'; do
	tap_equal "$path" "$(evaluate "__builtin_offsetof(struct ${path%%.*}, ${path#*.})")" \
		"$(certain_offset "$path")"
done
tap_equal 'behind a pointer' 7 "$(certain_offset 'zone.rows[0][1]')"
tap_equal "a module's struct that holds the kernel's" 12 "$(certain_offset 'card.zone.square[1]')"
for path in 'private.square[1]' 'card.square[1]' 'clash.cells[1]'; do
	tap_equal "$path, which no header has, stays in doubt" ENODATA "$(certain_offset "$path")"
done

# marks DICT [OPTION...]: which of the pointers are per-CPU.
marks() {
	dict=$1
	shift
	for path in 'module.users[0]' 'zone.each[1]->state' 'driver.count[0]' 'counter[0]' 'zone.port[0]'; do
		ask "$dict" '.hops[0].percpu // false' "$@" offset "$path"
	done | xargs
}
tap_equal 'per-CPU pointers' 'true true true true false' "$(marks all.ctfa)"
tap_equal 'also after an inline function that a qualifier would break' true \
	"$(ask all.ctfa '.hops[0].percpu' offset 'after_inline.hits[0]')"
mkdir debug
cp net.ko debug
must_link -o exact.ctfa --kernel vmlinux --modules debug --headers kdir
tap_equal 'beside DWARF too' 'true true true true false' "$(marks exact.ctfa)"
tap_check 'which stays exact' is_exact exact.ctfa '' vmlinux net.ko
tap_equal 'and gets no variables' ENOENT "$(ask exact.ctfa .type symbol spare)"

own_structs() { ask "$@" | grep -cx 'zone\|module'; }
tap_equal "a module shares the kernel's structs" '0 0' \
	"$(own_structs all.ctfa '.types[].name' types net) $(own_structs exact.ctfa '.types[].name' types net)"
must_link -o parent.ctf --headers kdir core.o
must_link -o child.ctf --parent parent.ctf net.o
tap_equal 'and so does one that is linked without the headers' 0 \
	"$(own_structs child.ctf '.types[].name' --parent parent.ctf types)"

declares() { ask "$1" .declaration symbol "$2"; }
printf '#\nCONFIG_SMP=y\nCONFIG_CC_IS_CLANG=y\n' >clang.conf
cp kdir/include/config/auto.conf gcc.conf
for cc in clang-19 gcc; do
	cp "${cc%-19}.conf" kdir/include/config/auto.conf
	must_link -o $cc.ctfa --kernel image --headers kdir --kbuild CC=$cc
	for wanted in 'struct zone first_zone' 'struct zone *zones[4]' 'int (*hook)(struct zone *)'; do
		name=$(echo "$wanted" | sed 's/^[a-z ]* [(*]*\([a-z_]*\).*/\1/')
		tap_equal "$cc: $name" "$wanted" "$(declares $cc.ctfa "$name")"
	done
	tap_equal "$cc: a per-CPU variable has its tag, and no other" 'tag struct' \
		"$(for name in switches first_zone; do ask $cc.ctfa .kind offset $name; done | xargs)"
done
tap_equal "a variable's struct is the kernel's own" 1 \
	"$(ask all.ctfa '.candidates | length' candidates type zone)"
tap_equal 'a variable is left out if the kernel has another struct of that name' ENOENT \
	"$(declares all.ctfa clashing)"
tap_equal "a module's variable is in its own dict" net "$(ask all.ctfa .dict symbol exported_driver)"

tap_equal 'a function gets back the parameters that BTF hides from BPF, or is left out' '2 ENOENT 1' \
	"$(for name in bpf_kick bpf_drop plain; do ask all.ctfa '.members | length' members $name; done | xargs)"

tap_contains 'a missing variable may be one that BTF lacks' 'lacks most variables' \
	"$(ctfq --file all.ctfa symbol private 2>&1)"
tap_equal 'but not beside DWARF' 0 "$(ctfq --file exact.ctfa symbol spare 2>&1 | grep -c BTF)"

# namesakes.c uses the names of namesakes.h for different things, and does not include it.
cat >namesakes.h <<'END'
struct same { int m[2][3]; long __percpu *p; };
typedef int vec_t[2][3];
extern long shadow[2][3];
extern int net_id;
END
cat >namesakes.c <<'END'
struct same { int m[3][2]; long *p; } same_one;
typedef int vec_t[3][2];
struct holder { vec_t v; } holder_one;
static char shadow[3] __attribute__((used));
END
kernel_cc -c namesakes.c
ld -e 0 --build-id -o second core.o namesakes.o
must_link -o second.ctfa --kernel second --headers kdir --include namesakes.h
tap_equal 'a struct with other dimensions borrows no mark' false \
	"$(ask second.ctfa '.hops[0].percpu // false' offset 'same.p[0]')"
pahole -J second
objcopy -g second
must_link -o symbols.ctfa --kernel second --headers kdir --include namesakes.h
tap_equal "a private struct's typedef stays in doubt" ENODATA "$(ask symbols.ctfa .offset offset 'holder.v[1]')"
tap_equal "only the image's global symbols get a declared type" 'struct zone first_zone ENOENT ENOENT' \
	"$(for name in first_zone shadow net_id; do declares symbols.ctfa $name; done | xargs)"

printf '#\n' >kdir/include/config/auto.conf
must_link -o one-cpu.ctfa --kernel image --modules modules --headers kdir
tap_equal 'with one CPU, nothing is per-CPU' 'false false false false false' "$(marks one-cpu.ctfa)"

printf '#!/bin/sh\necho "$*" >>"%s/runs"\nexec gcc "$@"\n' "$work" >logging-cc
chmod +x logging-cc
# Prints whether the headers were compiled, and a constant's value.
with_cache() {
	: >runs
	must_link -o "$1" --kernel image --headers kdir --header-cache cache --kbuild "CC=$work/logging-cc"
	if grep -q -e ' -c ' runs; then printf 'compiled '; else printf 'cached '; fi
	ask "$1" .value enum GOOD_INT
}
tap_equal 'a new cache' 'compiled 42' "$(with_cache first.ctfa)"
tap_equal 'is used the next time' 'cached 42' "$(with_cache second.ctfa)"
tap_check 'and changes nothing' cmp first.ctfa second.ctfa
sed -i 's/\(GOOD_INT.*\)42/\143/' kdir/include/linux/fs.h
tap_equal 'until a header changes' 'compiled 43' "$(with_cache third.ctfa)"
tap_equal 'or an option' 'compiled 43' "$(export KCFLAGS=-fshort-wchar && with_cache third.ctfa)"
truncate -s 100 cache
tap_equal 'a damaged cache is made again' 'compiled 43' "$(with_cache third.ctfa)"
tap_done
