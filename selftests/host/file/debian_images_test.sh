#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Real kernel images of other machines, from Debian's sid.  The right answers are libbpf's, for BTF
# that is cut out of the image by hand.
# shellcheck source=scripts/qemu/common.sh
. scripts/qemu/common.sh
make -s build/asan/ctfq build/release/oracle-{table,check} >&2 || die 'the programs did not build'
# shellcheck source=selftests/support/host.sh
. selftests/support/host.sh
export LC_ALL=C

# fetch ARCHITECTURE FLAVOUR: the kernel's image and configuration, without its modules, into $root.
fetch() (
	set -e
	lock "image-$1"
	[[ ! -d $root ]] || exit 0
	private_apt "$work/apt-$1" "$1" sid
	release=$(apt-cache "${apt[@]}" depends "linux-image-$2" | sed -n 's/^ *Depends: linux-image-//p')
	unpack "$root" "linux-binary-$release" "linux-base-$release"
)

# places PATTERN FILE: where FILE has the bytes, counted from 1 as tail does.
places() { grep -aboP "$1" "$2" | cut -d : -f 1 | awk '{ print $1 + 1 }'; }

# cut_out_btf IMAGE: writes kernel.btf.  The magic numbers in the decompressor's code start no stream.
cut_out_btf() {
	local at

	for at in $(places '\x28\xb5\x2f\xfd' "$1"); do tail -c "+$at" "$1" | zstd -dc; done >kernel
	for at in $(places '\xfd7zXZ\x00' "$1"); do tail -c "+$at" "$1" | xz -dc; done >>kernel
	at=$(places '\xeb\x9f\x01\x00{4}|\x9f\xeb\x01\x00.\x00{7}' kernel | head -n 1)
	tail -c "+$at" kernel >kernel.btf
}

agrees_with_libbpf() {
	cut_out_btf "$1" 2>/dev/null &&
		"$top/build/release/oracle-table" btf kernel.btf >table &&
		"$top/build/release/oracle-check" table "$1"
}

for machine in 'armhf armmp' 'loong64 loong64' 's390x s390x'; do
	read -r architecture flavour <<<"$machine"
	root=$cache/image-$architecture.root
	fetch "$architecture" "$flavour" >&2
	image=$(echo "$root"/usr/lib/modules/*/vmlinuz)
	[[ -f $image ]] || die "sid's kernel for $architecture could not be fetched"
	if grep -qx CONFIG_DEBUG_INFO_BTF=y "${image%/*}/config"; then
		tap_check "$architecture: every type agrees with libbpf" agrees_with_libbpf "$image"
		refuses "$architecture: no calling convention is assumed" 2 'calling conventions' \
			--file "$image" probe vfs_read count
	else
		refuses "$architecture: the kernel is found, and has no types" 2 \
			'a kernel Image without CTF or BTF' --file "$image" type int
	fi
done
tap_done
