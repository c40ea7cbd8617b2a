#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# In the guest: `ctfq export` with --install and --uninstall.  A new tmpfs on /run stands for a new
# boot.

# shellcheck source=selftests/support/tap.sh
. ./tap.sh

modules=/lib/modules/$(uname -r)
btf=$modules/vmlinux-$(uname -r)
ctfa=$modules/kernel/vmlinux.ctfa

files() { find /run /lib/modules | sort; }

# refuses NAME PART ARGUMENT...: `ctfq export ARGUMENT...` fails, prints PART, and adds or removes
# no file.
refuses() {
	name=$1 part=$2 before=$(files)
	shift 2
	said=$(ctfq export "$@" 2>&1)
	tap_equal "$name: nothing changes" "2 $before" "$? $(files)"
	tap_contains "$name" "$part" "$said"
}

mkdir -p /run
mount -t tmpfs tmpfs /run
clean=$(files)
wanted=$(ctfq offset task_struct.comm)

tap_contains "btf --install" "installed $btf" "$(umask 077; ctfq export btf --install 2>&1)"
tap_equal "the file is where libbpf looks" "$wanted" "$(ctfq --file "$btf" offset task_struct.comm)"
tap_equal "only who may open the device may read it" "600 700 644" \
	"$(stat -c %a /dev/ctfq /run/ctfq /run/ctfq/vmlinux.btf | xargs)"

umount /run
mount -t tmpfs tmpfs /run
tap_check "a later kernel finds nothing there" test -L "$btf" -a ! -e "$btf"
chgrp 7 /dev/ctfq && chmod 660 /dev/ctfq
tap_check "it can install its own" ctfq export btf --install
tap_equal "for the device's group" '750 7' "$(stat -c '%a %g' /run/ctfq)"
chgrp 0 /dev/ctfq && chmod 600 /dev/ctfq
tap_check "ctf --install" ctfq export ctf --install
tap_equal "the archive is where DTrace looks" "$wanted" "$(ctfq --file "$ctfa" offset task_struct.comm)"
members() { ctfq --file "$ctfa" dicts | sed '1d; s/ .*//' | sort; }
modprobe -a tun dummy
tap_equal "it has a member for each module that is loaded later" '' \
	"$(cut -d ' ' -f 1 /proc/modules | grep -vxF "$(members)")"
rmmod tun dummy
tap_equal "and for each that can be, or is built in" \
	"$({ find "$modules" -name '*.ko'; cat "$modules/modules.builtin"; printf '%s\n' shared_ctf vmlinux; } |
		sed 's|.*/||; s/\.ko$//' | tr - _ | sort -u)" "$(members)"
modprobe tun
tap_equal "a module that is not loaded is reported, and a loaded one is not" 'dummy' \
	"$(ctfq --json export ctf --install | grep -o '"loss":"unloaded"[^]]*' | grep -ow 'tun\|dummy')"
tap_check "installing again adds the loaded module's types" ctfq --file "$ctfa" type tun:tun_struct
tap_contains "a module without types does not answer with the kernel's" 'no such type' \
	"$(ctfq --file "$ctfa" type dummy:task_struct 2>&1)"
in_tun=$(ctfq offset 'tun_struct.dev->ifindex')
rmmod tun

cp kernel-image "$modules/vmlinuz"
tap_equal "with the kernel's image installed, no module is reported" '' \
	"$(ctfq --json export ctf --install 2>&1 | grep -o '"error.*\|"loss":"unloaded"[^]]*')"
tap_equal "and one that is not loaded has its types" "$in_tun" \
	"$(ctfq --file "$ctfa" offset 'tun:tun_struct.dev->ifindex')"
rm "$modules/vmlinuz"

rmmod ctfq
tap_contains "--uninstall needs no module" '"removed":true' "$(ctfq --json export btf --uninstall)"
tap_check "and leaves the other format" test ! -L "$btf" -a -s "$ctfa"
modprobe ctfq
ctfq export ctf --uninstall >/dev/null
tap_equal "then all is as before" "$clean" "$(files)"
tap_contains "a second time is no error" '"removed":false' "$(ctfq --json export ctf --uninstall)"

echo theirs >"$btf"
refuses "another's file" "is not ctfq's" btf --install
ctfq export btf --uninstall >/dev/null
tap_equal "--uninstall leaves it too" theirs "$(cat "$btf")"
ln -sf /run/elsewhere "$btf"
refuses "another's link, even a dangling one" "is not ctfq's" btf --install
ctfq export btf --uninstall >/dev/null
tap_check "--uninstall leaves it too" test -L "$btf"
rm "$btf"
refuses "a module" "take no file or MODULE" btf ctfq --install

mount -o remount,size=64k /run
refuses "no room" "No space left" btf --install
umount /run

# The guest has no disk, so another file system stands for one.
mount -t cgroup2 cgroup2 /run
refuses "/run is not in memory" "not on a tmpfs" btf --install
umount /run
tap_done
