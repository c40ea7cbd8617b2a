#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Crashes Debian's 6.12, has QEMU dump it, and runs plain "drgn -c" on the dump before and after
# ctfq setup.  That happens in a stand-in root, with Debian 13's drgn and with sid's.
. selftests/host/setup/machine.sh

cache=${CTFQ_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/ctfq}
tests=$top/selftests/host/python

must() {
	"$@" >log 2>&1 && return
	tap_fail "$*" "$(tail -n 30 log)"
	tap_done
	exit
}

cat >crash <<-'END'
	set -e
	modprobe -a qemu_fw_cfg tun vfat
	hostname when-dumped
	sleep 1000 &
	sleep 1
	echo "fact sleeper $!"
	sed 's/^/fact module /' /proc/modules
	sed 's/^/fact frame /' /proc/$!/stack
	grep -w 'init_task\|tun_miscdev' /proc/kallsyms | sed 's/^/fact symbol /'
	# This waits until the console has sent everything.
	stty -onlcr </dev/console
	echo c >/proc/sysrq-trigger
END
must make -s -C "$top" KERNEL=6.12 tools guest
must make -s -C "$top" vm KERNEL=6.12 GUEST_MODULES='qemu_fw_cfg tun vfat' VMCORE="$work/vmcore" \
	CMD="$(cat crash)"
sed -n 's/^fact //p' log >facts
must "$top/scripts/qemu/fetch-debug"
debug_files=$(tail -n 1 log)
release=${debug_files##*/}
(cd "$top" && scripts/package/stage-python "$work/python")

# on_machine COMMAND...: the root has the kernel's own package, and nowhere that drgn seeks DWARF.
on_machine() {
	in_root --bind "$cache" "$cache" --setenv CTFQ_CACHE "$cache" --unsetenv DEBUGINFOD_URLS \
		--ro-bind /etc/passwd /etc/passwd --ro-bind "$cache/6.12-x86_64.root/boot" /boot \
		--ro-bind "$cache/6.12-x86_64.root/lib/modules/$release" "/usr/lib/modules/$release" \
		--setenv LD_LIBRARY_PATH "$top/build" \
		--setenv PYTHONPATH "$work/python:$top/selftests/support" "$@"
}

drgn() {
	on_machine --setenv TOOLS_SUITE "$suite" "$top/scripts/qemu/tools-python" -B -m drgn -c vmcore "$@"
}

for suite in '' sid; do
	must env TOOLS_SUITE="$suite" "$top/scripts/qemu/fetch-tools"
	tap_contains "${suite:-Debian 13}: without an archive, drgn says how to make one" \
		"ctfq setup --release $release" "$(drgn -e pass 2>&1)"
done

must on_machine "$top/build/ctfq" setup --release "$release" --debug "$debug_files"
for suite in '' sid; do
	tap_equal "${suite:-Debian 13}: then it needs no option, and complains of nothing" when-dumped \
		"$(drgn -e 'print(prog["init_uts_ns"].name.nodename.string_().decode())' 2>&1)"
	tap_check "and agrees with the guest and with DWARF" \
		drgn "$tests/drgn_vmcore_test.py" facts "$debug_files/vmlinux"
	printf '%s\n' "$tap_output" | grep '^#'
done

# Before Linux 6.0, a dump does not say where kallsyms is.
at=$(grep -abom 1 'SYMBOL(kallsyms_names)' vmcore | head -n 1 | cut -d : -f 1)
chmod u+w vmcore
printf X | dd of=vmcore bs=1 seek="$at" conv=notrunc status=none
for suite in '' sid; do
	tap_contains "${suite:-Debian 13}: a dump without kallsyms gets a warning, and drgn starts" \
		'Linux 6.0 or later started' \
		"$(drgn -e 'print("started")' 2>&1 | grep -o 'Linux 6.0 or later\|^started' | paste -sd ' ')"
done
printf S | dd of=vmcore bs=1 seek="$at" conv=notrunc status=none

archive=$(echo "$firmware"/*.ctf)
must "$top/build/ctfq-link" -o "$archive" --kernel a/vmlinux
tap_contains "another build's archive under that name is refused" "not this kernel's" \
	"$(drgn -e 'prog["init_task"]' 2>&1)"
echo damaged >"$archive"
tap_contains 'so is a damaged one' "${archive#"$root/usr"}" "$(drgn -e pass 2>&1)"
tap_equal 'which does no harm where there is DWARF' 0 \
	"$(drgn -q -s "$debug_files/vmlinux" -e 'print(prog["init_task"].pid.value_())' 2>&1)"
tap_done
