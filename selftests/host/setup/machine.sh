#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# A stand-in for a machine, for the tests of ctfq setup: the folder root/ becomes /, with the
# host's programs and libraries in it, and with no /sys.  The kernels in it have a few types.
. selftests/support/host.sh

root=$work/root
firmware=$root/usr/lib/firmware/ctfq
release=6.1.0-1-default
# shellcheck disable=SC2034 # the tests use it
debug=$root/usr/lib/debug

in_root() {
	for folder in /usr/bin /usr/lib64 /usr/lib/*-linux-gnu* /usr/lib/ld-* /usr/lib/gcc \
		/usr/libexec /etc/alternatives; do
		[ ! -e "$folder" ] || set -- --ro-bind "$folder" "$folder" "$@"
	done
	bwrap --bind "$root" / --dev /dev --proc /proc --bind "$work" "$work" --chdir "$work" \
		--ro-bind "$top" "$top" --die-with-parent "$@"
}

# Only a test that sets $server may reach a debuginfod server, whatever the user's environment says.
ctfq() { DEBUGINFOD_URLS=${server:-} in_root "$top/build/asan/ctfq" "$@"; }

# new_machine [ID]: empties root/, and gives it the os-release of that distribution.
new_machine() {
	rm -rf "$root"
	mkdir -p "$root/usr/lib" "$root/boot" "$root/etc" "$root/tmp"
	for folder in bin lib lib64; do ln -s "usr/$folder" "$root/$folder"; done
	printf 'NAME="Some Linux"\nID=%s\n' "${1:-debian}" >"$root/etc/os-release"
}

# put FILE PATH
put() { mkdir -p "${2%/*}" && cp "$1" "$2"; }
build_id() { readelf -n "$1" 2>/dev/null | sed -n 's/.*Build ID: //p'; }
# by_build_id DEBUG-ROOT FILE
by_build_id() { echo "$1/.build-id/$(build_id "$2" | sed 's|^..|&/|').debug"; }

# make_kernel FOLDER RELEASE [LENGTH]: vmlinux, one-fs.ko and two.ko, whole; each also as
# NAME.debug and NAME.stripped.  LENGTH changes the layouts, and so the build IDs.
make_kernel() (
	mkdir -p "$1" && cd "$1" || exit
	cat >core.h <<-END
	struct device { long id; char name[${3:-8}]; int grid[2][3]; struct device *parent; };
	struct one { char flag; struct device device; short last; };
	struct two { struct device devices[2]; short last; };
	END
	cat >vmlinux.c <<-END
	#include "core.h"
	struct device root;
	const char banner[] = "Linux version $2 (someone@somewhere)\n";
	char start __attribute__((section(".init.text")));
	END
	gcc -g -c vmlinux.c && ld -e 0 --build-id -o vmlinux vmlinux.o
	for module in one-fs two; do
		printf '#include "core.h"\nstruct %s own;\n' "${module%-fs}" >$module.mod.c
		gcc -g -c $module.mod.c && ld -r --build-id -o $module.ko $module.mod.o
	done
	for file in vmlinux one-fs.ko two.ko; do
		objcopy --only-keep-debug $file $file.debug
		objcopy -g --add-gnu-debuglink=$file.debug $file $file.stripped
	done
	cat >truth.c <<-'END'
	#include <stddef.h>
	#include <stdio.h>
	#include "core.h"
	int main(void)
	{
		printf("%zu %zu %zu\n", offsetof(struct device, grid[1]), offsetof(struct one, last),
		       offsetof(struct two, last));
	}
	END
	gcc -o print-truth truth.c && ./print-truth >truth
)

# install_kernel FOLDER RELEASE: what a kernel's own package has.
install_kernel() {
	gzip <"$1/vmlinux.stripped" >"$root/boot/vmlinuz-$2"
	put "$1/one-fs.ko.stripped" "$root/usr/lib/modules/$2/kernel/fs/one-fs.ko"
	put "$1/two.ko.stripped" "$root/usr/lib/modules/$2/kernel/net/two.ko"
	xz "$root/usr/lib/modules/$2/kernel/net/two.ko"
}

# debian_layout FOLDER RELEASE DEBUG-ROOT
debian_layout() {
	put "$1/vmlinux" "$3/boot/vmlinux-$2"
	put "$1/one-fs.ko" "$3/lib/modules/$2/kernel/fs/one-fs.ko"
	put "$1/two.ko" "$3/lib/modules/$2/kernel/net/two.ko"
	ln -s "../../../boot/vmlinux-$2" "$3/lib/modules/$2/vmlinux"
}

# fedora_layout FOLDER MODULES-FOLDER
fedora_layout() {
	put "$1/vmlinux" "$2/vmlinux"
	put "$1/one-fs.ko.debug" "$2/kernel/fs/one-fs.ko.debug"
	put "$1/two.ko.debug" "$2/kernel/net/two.ko.debug"
}

# suse_layout FOLDER DEBUG-ROOT [DWZ-OPTION]: dwz cannot process modules, so its shared file is made
# from vmlinux and a copy of it.
suse_layout() {
	modules=$2/usr/lib/modules/$release
	fedora_layout "$1" "$modules"
	mkdir -p "$2/.dwz"
	cp "$1/vmlinux" sibling
	dwz ${3:+"$3"} -m "$2/.dwz/kernel-default" -M /usr/lib/debug/.dwz/kernel-default \
		"$modules/vmlinux" sibling
	objcopy --only-keep-debug "$modules/vmlinux" "$modules/vmlinux.debug"
	rm "$modules/vmlinux"
}

# make_deb TREE OUTPUT COMPRESSION
make_deb() {
	mkdir -p "$1/DEBIAN"
	printf 'Package: dbg\nVersion: 1\nArchitecture: all\nMaintainer: x\nDescription: x\n' \
		>"$1/DEBIAN/control"
	dpkg-deb --root-owner-group "-Z$3" --build "$1" "$2" >/dev/null
}

archive_of() { echo "$firmware/vmlinux-$(build_id "$1/vmlinux").ctf"; }
installed() { find "$firmware" -type f -exec md5sum {} + 2>/dev/null | sort -k 2; }

# offsets FOLDER: what that kernel's archive says to the questions in truth.c.
offsets() {
	printf 'offset %s\n' 'device.grid[1]' one_fs:one.last two:two.last |
		"$top/build/asan/ctfq" --file "$(archive_of "$1")" batch 2>&1 | jq -r '.offset // .error' |
		paste -sd ' '
}

# sets_up NAME FOLDER ARGUMENT...: `ctfq setup ARGUMENT...` succeeds with no warning, and the
# archive for FOLDER's kernel agrees with the compiler.
sets_up() {
	name=$1 kernel=$2
	shift 2
	rm -rf "$firmware"
	ctfq setup "$@" >said 2>warned
	tap_equal "$name" "0 $(cat "$kernel/truth")" "$? $(offsets "$kernel")$(cat warned)"
}

new_machine debian
if ! why=$(bwrap --dev-bind / / true 2>&1); then
	tap_skip 'ctfq setup' "bwrap cannot make a root here: $why"
	tap_done
	exit
fi
make_kernel a $release
