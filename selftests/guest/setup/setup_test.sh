#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# `ctfq setup`, which installs an archive of types for the running kernel: how it reloads ctfq.ko,
# what `ctfq status` then says, and what becomes of a module that the archive lacks.  The script
# make-files makes the inputs in setup/.
# shellcheck source=selftests/support/tap.sh
. ./tap.sh

archive=/lib/firmware/ctfq/vmlinux-$(cat build-id).ctf
summary=/sys/kernel/debug/ctfq/summary
ko=/lib/modules/$(uname -r)/extra/ctfq.ko
printf '#!/bin/sh\nexec %s/ld.so --library-path %s/lib %s/ctfq-setup "$@"\n' \
	"$PWD/setup" "$PWD/setup" "$PWD/setup" >/bin/ctfq-setup
chmod +x /bin/ctfq-setup

reload() { rmmod ctfq && modprobe ctfq; }
source_of() { awk -v name="$1" '$1 == name { print $2 }' $summary; }
key() { key=$1 && shift && ctfq --json "$@" | sed -n "s/.*\"$key\": *\"\\{0,1\\}\\([^\",}]*\\).*/\\1/p"; }
has() { ctfq --no-fallback type "$1" >/dev/null 2>&1 && echo yes || echo no; }
finish() {
	rm -rf /bin/ctfq-setup /lib/firmware/ctfq
	reload
	tap_done
	exit
}

if [ ! -e setup/first ]; then
	tap_contains 'a kernel with CTF in its image' 'needs no archive' "$(ctfq setup 2>&1)"
	tap_check 'gets none' test ! -e "$archive"
	finish
fi

tap_contains 'status points to setup' "run 'sudo ctfq setup'" "$(ctfq status)"
rmmod ctfq
tap_equal 'with only BTF there is nothing to add' 'nothing to add' "$(key action setup)"
tap_equal 'but the module is loaded' btf "$(source_of vmlinux)"

tap_contains 'setup has the module take the archive' 'The module is loaded, and uses it' \
	"$(ctfq setup --debug setup/first 2>&1)"
tap_equal 'which it then answers from' 'firmware yes' "$(source_of vmlinux) $(has only_in_first)"
tap_equal 'it says how to load the module at boot' \
	'echo ctfq | sudo tee /etc/modules-load.d/ctfq.conf' "$(key load_at_boot setup)"
mkdir -p /etc/modules-load.d && echo ctfq >/etc/modules-load.d/ctfq.conf
tap_equal 'until that is done' '' "$(ctfq setup 2>&1 | grep 'each boot')"
rm /etc/modules-load.d/ctfq.conf
tap_equal "the running release's folder has it too, with no image installed" 3 \
	"$(key size --file "/lib/modules/$(uname -r)" type only_in_first)"
tap_equal 'status agrees' used "$(key state status)"
tap_equal 'and does not complain of ctfq.ko' '' "$(ctfq status | grep 'no types'; source_of ctfq)"

before=$(cat /lib/firmware/ctfq/* | md5sum)
tap_contains 'an archive that the module refuses' 'so that is not installed' \
	"$(ctfq setup --debug setup/wrong 2>&1)"
tap_equal 'leaves the old files, and the module with them' "$before yes" \
	"$(cat /lib/firmware/ctfq/* | md5sum) $(has only_in_first)"

exec 3</dev/ctfq
tap_equal 'a module that is in use' busy "$(key module setup --debug setup/second)"
exec 3<&-
tap_contains 'keeps its old types, as status says' 'has changed since the module read it' "$(ctfq status)"
tap_equal 'setup then keeps the archive, and reloads' 'kept yes' "$(key action setup) $(has only_in_second)"

# As when an initramfs without the archive has loaded the module.
mv "$archive" away && reload && mv away "$archive"
tap_contains 'status shows an archive that came late' "$archive is unused" "$(ctfq status)"
mv "$ko" away.ko
tap_equal 'a module that could not come back is left loaded' 'not installed btf' \
	"$(key module setup) $(source_of vmlinux)"
mv away.ko "$ko"
ctfq setup >/dev/null
tap_equal 'otherwise it takes that archive' firmware "$(source_of vmlinux)"
rmmod ctfq
tap_contains 'without the module' 'only the module reads it' "$(ctfq status 2>&1)"
ctfq-setup --hook >/dev/null
tap_check "which a package's hook does not load" test ! -e /sys/module/ctfq
modprobe ctfq

modprobe -a ctfq_test_a tun
expected() {
	awk -F '\t' -v path="$1" '$1 == path { print $2 }' /sys/module/ctfq_test_a/parameters/expected
}
if [ -e /sys/kernel/btf/ctfq_test_a ]; then
	for when in 'loaded later' 'loaded before ctfq'; do
		tap_equal "$when: a module that the archive lacks has its BTF" 'btf btf' \
			"$(source_of ctfq_test_a) $(source_of tun)"
		tap_equal "$when: with the compiler's offsets" "$(expected 'struct ctfq_test_outer.high')" \
			"$(key bit_offset offset ctfq_test_outer.high)"
		tap_equal "$when: also into the kernel's types" "$(expected 'struct task_struct.pid')" \
			"$(key bit_offset offset ctfq_test_a:task_struct.pid)"
		reload
	done
	tap_equal "the kernel's BTF is opened once for them" 1 "$(grep -c '^vmlinux\.btf' $summary)"
	tap_equal 'and adds no names to the kernel' 'no 1 1' \
		"$(has tcp_sock) $(ctfq names type task_struct | wc -l) $(ctfq candidates task_struct | wc -l)"
	tap_equal 'nor users of a type' '' "$(ctfq uses task_struct | grep vmlinux.btf)"
	ctfq export ctf -o /tmp/all.ctfa 2>/dev/null
	tap_equal 'an export has the module' "$(key bit_offset offset tun_struct.flags) 0" \
		"$(key bit_offset --file /tmp/all.ctfa offset tun_struct.flags) $(
			ctfq --file /tmp/all.ctfa dicts | grep -c 'vmlinux\.btf')"
	rm /tmp/all.ctfa
else
	tap_skip 'a module that the archive lacks' 'this kernel has no BTF for modules'
fi
modprobe -r ctfq_test_a tun

insmod missing.ko
tap_contains '"no such type" names a module without types' ctfq_test_b "$(ctfq type no_such 2>&1)"
rmmod ctfq_test_b

tap_contains '--remove' "Removed $archive" "$(ctfq setup --remove)"
tap_equal 'takes the module back to BTF, and leaves nothing' btf \
	"$(source_of vmlinux; find /lib/firmware -path '/lib/firmware/ctfq*')"
mkdir /lib/firmware/ctfq
: >/lib/firmware/ctfq/vmlinux-0123.ctf
tap_contains 'status shows an archive for another build' 'vmlinux-0123.ctf is for another build' \
	"$(ctfq status)"
finish
