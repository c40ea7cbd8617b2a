#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# ctfq setup takes constants only from the kernel's own headers, and never replaces an archive that
# has constants with one that lacks them.
. selftests/host/setup/machine.sh

# headers/common.sh builds a stand-in kernel in a scratch folder of its own, so run it in another
# shell and copy the result.
(cd "$top" && sh -c '. selftests/host/headers/common.sh && cp -R . "$1"' - "$work/stock")
release=6.99.0
build=$root/usr/lib/modules/$release/build
mkdir -p "${build%/*}/kernel"
cp -R stock/kdir "$build"
gzip <stock/image >"$root/boot/vmlinuz-$release"
chmod 600 "$root/boot/vmlinuz-$release"
echo '#define CONFIG_HZ 250' >>"$build/include/linux/module.h"
objcopy --only-keep-debug stock/vmlinux vmlinux-$release.debug

hz() {
	"$top/build/asan/ctfq" --json --file "$(archive_of stock)" enum CONFIG_HZ | jq -r '.error // .value'
}
with_debug_file() { ctfq setup --release $release --debug vmlinux-$release.debug >said 2>warned; }

ctfq setup --release $release >said
tap_equal 'BTF and the headers give constants, in public though the image is private' '250 644' \
	"$(hz) $(stat -c %a "$(archive_of stock)")"

sed -i 's/CONFIG_HZ 250/CONFIG_HZ 1000/' "$build/include/linux/module.h"
for change in 's/#7 SMP/#8 SMP/' 's/6\.99\.0/7.0.1/'; do
	sed -i "$change" "$build"/include/generated/uts*.h
	with_debug_file
	tap_contains "a debug file has no banner, but other headers are refused: $change" \
		'these are the headers of' "$(cat warned)"
	tap_contains 'the old archive is kept for its constants' 'would lack the constants' "$(cat said)"
	tap_equal 'which are still right' 250 "$(hz)"
	cp stock/kdir/include/generated/uts*.h "$build/include/generated"
done

sed -i 's/CONFIG_HZ 1000/CONFIG_HZ 250/' "$build/include/linux/module.h"
with_debug_file
tap_equal 'its own headers are taken' '250 1' "$(hz) $(grep -c 'exact types from its DWARF' said)"

rm -r "$firmware" "$root/boot/vmlinuz-$release"
with_debug_file
tap_contains 'with no banner anywhere, the headers cannot be checked' "only the kernel's image" "$(cat warned)"
tap_equal 'and give nothing' ENOENT "$(hz)"
ctfq setup --release $release --debug stock/vmlinux >said
tap_equal 'a whole vmlinux has a banner' 250 "$(hz)"

# A kernel without ELF headers, behind a boot loader's header.  Its vDSO has a build ID too.
echo | gcc -shared -nostdlib -Wl,--build-id -o vdso -x c -
echo 'struct task_struct { int pid; } task;' | gcc -g -c -o task.o -x c -
ld -e 0 -o with-task stock/core.o stock/other.o task.o
pahole --btf_encode_detached=btf with-task
objcopy --dump-section .note.gnu.build-id=note --dump-section .rodata=rodata stock/image copy
{ head -c 4000 /dev/zero; cat vdso rodata note btf; } >"$root/boot/vmlinuz-$release"
rm -r "$firmware"
ctfq setup --release $release >said
tap_equal 'a wrapped Image gives its types, its banner and its build ID' 250 "$(hz)"
tap_contains 'and ctfq-link finds that ID too' "vmlinux-$(build_id stock/vmlinux).ctf" \
	"$("$top/build/asan/ctfq-link" -o archive --kernel "$root/boot/vmlinuz-$release" 2>&1)"
tap_done
