#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Exported CTF, as libctf and ctfq read it, against the compiler and DWARF.

# shellcheck source=selftests/host/export/common.sh
. selftests/host/export/common.sh

for run in host:2 s390x:1002 i686:2002; do
	target=${run%:*}
	"$tools/random-types" "${run#*:}" source.c rows
	cc=$(compiler_for "$target") exact types <source.c
	ctfq --file types.ctf export ctf types >out.ctf
	ctfq --file types.ctf export ctf >out.ctfa
	tap_check "$target: a dict of random types has DWARF's answers" has_dwarfs_answers out.ctf '' types.o
	truth "$target" types.c rows >expected
	tap_check "$target: an archive has the compiler's" agrees expected --file out.ctfa
	pahole --btf_encode_force --btf_gen_floats --btf_encode_detached="$target.btf" types.o
	tap_equal "$target: libctf has pahole's offsets" "$("$tools/btf-members" "$target.btf" | sort)" \
		"$("$tools/ctf-members" out.ctfa shared_ctf | grep -v '^&' | sort)"
done

exact kernel <<'END'
enum wide { HUGE = 0xfedcba9876543210 } wide;
struct __attribute__((aligned(64))) device { long flags; int id:7; } *major_names[255];
struct twice { long outer; } twice;
int use(int count) { struct twice { char inner[3]; } local = {}; return local.inner[count]; }
int counter __attribute__((section(".data..percpu")));
END
exact driver --parent kernel.ctf <<'END'
struct __attribute__((aligned(64))) device { long flags; int id:7; };
struct driver { char tag; struct device device; } the_driver;
int probe(struct device **found) { return 0; }
END
ctfq --file kernel.ctf export ctf kernel -o parent.ctf >said 2>&1
tap_equal "an export without loss or doubt is silent" '0 ' "$? $(cat said)"
tap_check "wide enums, parameters, alignment and scopes stay" has_dwarfs_answers parent.ctf '' kernel.o
set -- --file driver.ctf --parent kernel.ctf export ctf
ctfq "$@" driver -o child.ctf
ctfq "$@" -o all.ctfa
tap_check "a module's dict is a child of the kernel's" has_dwarfs_answers child.ctf parent.ctf driver.o
echo 'TYPE(struct driver); MEMBER(struct driver, device); BITS(struct driver, device.id);' >rows
truth host driver.c rows >expected
tap_check "and of the archive" agrees expected --file child.ctf --parent all.ctfa
tap_check "the archive has the module" agrees expected --file all.ctfa
refuses "another parent is refused" 2 parent --file child.ctf --parent out.ctf dicts
wanted=$(sed -n '2s/.*\t\([0-9]*\) .*/\1/p' expected)
tap_equal "libctf reads the child" "$wanted" \
	"$("$tools/ask-libctf" parent.ctf child.ctf 'struct driver.device')"
tap_equal "libctf finds a member's parent by itself" "$wanted
struct driver
int (*) (struct device **)" \
	"$("$tools/ask-libctf" all.ctfa :driver 'struct driver.device' '&the_driver' '&probe')"
tap_equal "variables are in the variable section" '&counter &major_names &twice &wide' \
	"$("$tools/ctf-members" all.ctfa shared_ctf | grep '^&' | xargs)"
tap_equal "and are found through vmlinux" 'struct device *[255]' \
	"$("$tools/ask-libctf" all.ctfa :vmlinux '&major_names' | sed 's/ \[/[/')"
ctfq --file all.ctfa export ctf -o again.ctfa
tap_check "an archive can be exported again" agrees expected --file again.ctfa
tap_equal "diff sees the kernel's types in an archive" '0 ' \
	"$(said=$(ctfq diff kernel.ctf all.ctfa vmlinux: 2>&1); echo "$? $said")"

# survives FILE QUERY...: each answer from FILE has a "doubt", ctfq's reason why it may be wrong.
# Exports of FILE as a dict and as an archive must give the same reason.
survives() {
	file=$1
	shift
	ctfq --file "$file" export ctf "${file%%.*}" -o out.ctf 2>warnings
	ctfq --file "$file" export ctf -o out.ctfa 2>warnings
	tap_contains "$file: a warning" 'in doubt' "$(cat warnings)"
	for query; do
		doubt=$(echo "$query" | ctfq --guess --file "$file" batch | jq -r '.doubt // "none in the source"')
		for export in out.ctf out.ctfa; do
			tap_equal "$file: doubt about $query, in $export" "$doubt" \
				"$(echo "$query" | ctfq --guess --file $export batch | jq -r .doubt)"
		done
	done
}

compile lossy <<'END'
struct padded { long :64; int first; int second; } padded;
enum wide { SMALL = 1, LOCAL = 1ULL << 63 | 2, NEAR_TOP = (unsigned long long)-128 } wide;
struct table { int cell[2][5]; } table;
END
survives lossy.o 'offset padded.first' 'enum NEAR_TOP' 'members enum wide'
answers "what was sure stays sure" '[.error, .doubt]' '[null,null]' --file out.ctf offset padded.second
gcc -g -c -o dwarf.o lossy.c
pahole --skip_encoding_btf_enum64 --btf_encode_detached=lossy.btf dwarf.o
survives lossy.btf 'offset table.cell[1]' 'enum LOCAL'
answers "the array's own place stays sure" '[.error, .doubt]' '[null,null]' --file out.ctf offset table.cell

echo 'struct giant { char gap[0x30000000]; int last; } *giant; struct small { int x; } small;' |
	compile wrapped
if [ "$(ctfq --json --file wrapped.o offset giant.last | jq .offset)" != $((0x30000000)) ]; then
	answers "a struct that gcc wrapped is reported" '.losses[0] | [.loss, .names]' '["wrapped",["giant"]]' \
		--file wrapped.o export ctf -o out.ctfa
	answers "and still gives no answer" .error ENODATA --file out.ctfa offset giant.last
else
	tap_skip "a struct that gcc wrapped" "this gcc does not wrap it"
fi

for sample in drgn-dwarf2ctf.ctf freebsd10.1-pf.ctf netbsd8-echo.ctf; do
	if [ ! -e "$shared/samples/$sample" ]; then
		tap_skip "$sample" "$shared/samples/$sample is absent"
		continue
	fi
	for format in ctf btf; do
		ctfq --file "$shared/samples/$sample" export $format >sample.out 2>warnings
		tap_check "$sample has not changed as $format" ctfq diff "$shared/samples/$sample" sample.out
	done
done

# The host's own modules are in /proc/modules, and so in these archives too.
made_up() { grep -E '^(shared_ctf|vmlinux|left|right|bare) '; }
make_kernel
with_device mock export ctf -o live.ctfa 2>warnings
tap_equal "the members, and their parent's name" \
	'bare - left shared_ctf right shared_ctf shared_ctf - vmlinux shared_ctf' \
	"$("$tools/ctf-members" live.ctfa | made_up | xargs)"
tap_contains "a module without types is reported" 'has an empty dict: bare' "$(cat warnings)"
tap_contains "libctf does not answer for it with the kernel's types" 'No type found' \
	"$("$tools/ask-libctf" live.ctfa :bare 'struct shape' 2>&1)"
tap_check "which it finds through a module that has types" "$tools/ask-libctf" live.ctfa :left 'struct shape'
ctfq --file live.ctfa export ctf -o again.ctfa 2>warnings
tap_equal "a second export keeps it apart" 'bare -' "$("$tools/ctf-members" again.ctfa | grep '^bare ')"
for module in left right; do
	tap_equal "$module keeps its own struct clash" \
		"$(pahole -F dwarf -s "sys/$module.o" | awk '$1 == "clash" { print $2 }')" \
		"$("$tools/ask-libctf" live.ctfa ":$module" 'struct clash')"
done
answers "which is still ambiguous" .error ENOTUNIQ --file live.ctfa type clash
with_device absent export ctf -o fallback.ctfa 2>warnings
tap_check "the same without the device" cmp live.ctfa fallback.ctfa
tap_equal "the export is marked as exact" 'the dict: exact' \
	"$("$top/build/asan/dump-facts" live.ctfa | head -n 1)"
# The compiler gives this array 6 bytes, and ld makes that 24.
echo 'enum __attribute__((packed)) tiny { TINY }; typedef enum tiny grid[2][3]; grid cells;' |
	compile tiny gcc -fPIC
gcc -shared -o tiny.so tiny.o
objcopy --dump-section .ctf=tiny.raw tiny.so scratch
ctfq --file tiny.raw export ctf -o tiny.ctfa 2>warnings
tap_contains "an array that keeps only its size keeps the doubt of that size" \
	'ld gives every enum 4 bytes' "$(ctfq --file tiny.ctfa type grid 2>&1)"

tap_done
