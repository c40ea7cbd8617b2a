#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# `ctfq diff` of two kernels with their modules, as archives and as installed releases.
. selftests/host/setup/machine.sh

# build RELEASE NAME: standard input into RELEASE/NAME, a vmlinux or module with DWARF and BTF.
build() {
	mkdir -p "build/$1"
	cat "$1.h" - | gcc -g -c -o part.o -x c -
	if [ "$2" = vmlinux ]; then
		ld -e 0 --build-id -o "build/$1/$2" part.o && pahole -J "build/$1/$2"
	else
		ld -r --build-id -o "build/$1/$2" part.o && pahole -J --btf_base "build/$1/vmlinux" "build/$1/$2"
	fi
}

# kernel RELEASE, with more of its source on standard input
kernel() {
	{
		printf 'const char banner[] = "Linux version %s (me@here)\\n";\n' "$1"
		echo 'char start __attribute__((section(".init.text"))); struct task_struct task;'
		cat
	} | build "$1" vmlinux
}

echo 'struct task_struct { int pid; };' >6.1.h
echo 'struct task_struct { int state, pid; };' >6.2.h
echo 'struct leaves { int a; } l; struct leaves_as_is { int a; } m;' | kernel 6.1
echo 'struct joins { int a; } j;' | kernel 6.2
echo 'struct priv { int flags; } p; struct joins { int a; } j; struct gone { int a; } g;' | build 6.1 net-a.ko
echo 'struct priv { int id, flags; } p; struct leaves_as_is { int a; } m;' | build 6.2 net-a.ko
echo 'struct priv { int id, flags; } p; struct task_struct *owner;' | build 6.1 net_b.ko
echo 'struct priv { int id, flags; } p; struct task_struct *owner;' | build 6.2 net_b.ko
echo 'struct floppy { int a; } f;' | build 6.1 floppy.ko
echo 'struct leaves { unsigned a; } l;' | build 6.2 fresh.ko

archive() { "$top/build/ctfq-link" -o "$1.ctfa" --kernel "build/$1/vmlinux" --modules "build/$1" >log; }

archive 6.1
archive 6.2

install_release() {
	modules=$root/usr/lib/modules/$1
	mkdir -p "$modules/kernel"
	objcopy -g "build/$1/vmlinux" stripped
	{ echo boot code; gzip <stripped; } >"$root/boot/vmlinuz-$1"
	for module in "build/$1"/*.ko; do
		objcopy -g "$module" stripped && xz <stripped >"$modules/kernel/${module##*/}.xz"
	done
}

new_machine
install_release 6.1
install_release 6.2

changes='[.changes[] | [.module // empty, .name, .change, .old // empty, .new // empty] | join(" ")] | join("; ")'
in_kernel='leaves.a retyped int unsigned int; task_struct resized 4 8; task_struct.pid moved 0 4'
in_kernel="$in_kernel; task_struct.state added int"
in_net_a='net_a gone removed struct gone; net_a priv resized 4 8; net_a priv.flags moved 0 4; net_a priv.id added int'
everything="$in_kernel; floppy removed module; $in_net_a; fresh added module"

answers 'two archives' "$changes" "$everything" diff 6.1.ctfa 6.2.ctfa
answers 'two installed releases' "$changes" "$everything" diff 6.1 6.2
answers "a release's folder in another root, and an archive" "$changes" "$everything" \
	diff root/usr/lib/modules/6.1/ 6.2.ctfa
tap_contains 'as text' 'moved    net_a:priv.flags: 0 => 4 bytes' "$(ctfq diff 6.1 6.2)"
tap_equal 'a release has no changes from its own archive' 0 "$(ctfq diff 6.1 6.1.ctfa; echo $?)"
answers 'one module' "$changes" "$in_net_a" diff 6.1 6.2 net-a:
answers 'the kernel alone' "$changes" "$in_kernel" diff 6.1 6.2 vmlinux:
answers 'a module that is unchanged' "$changes" '' diff 6.1 6.2 net_b:
answers 'a path in a module' "$changes" 'net_a:priv.flags moved 0 4' diff 6.1 6.2 net_a:priv.flags
answers "a name is compared with its own module's, though another module has the new layout" "$changes" \
	'priv resized 4 8; priv.flags moved 0 4; priv.id added int' diff 6.1 6.2 priv
answers 'a name and a path of a module that is gone' "$changes" \
	'floppy removed struct floppy; floppy.a removed int' diff 6.1 6.2 floppy floppy.a
refuses 'a module that neither has' 2 'neither side has such a module' diff 6.1 6.2 nfs:
refuses 'a release that is not installed' 2 'no such release' diff 6.1 6.3
mkdir "$root/usr/lib/modules/6.3"
refuses 'or whose image is not' 2 'whose image is installed' diff 6.1 6.3
gzip <build/6.2/vmlinux | head -c 200 >"$root/usr/lib/modules/6.3/vmlinuz"
refuses 'or is damaged' 2 'vmlinuz: damaged compressed data' diff 6.1 6.3
answers 'an image does not say that the modules are gone' '[.changes, .uncompared_modules]' '[[],3]' \
	diff 6.1 /boot/vmlinuz-6.1
refuses 'and cannot be asked for one' 2 'cannot say' diff 6.1 /boot/vmlinuz-6.1 net_a:
answers 'two modules, each on its own kernel' "$changes" 'priv.flags moved 0 4' \
	diff /lib/modules/6.1/kernel/net-a.ko.xz /lib/modules/6.2/kernel/net-a.ko.xz priv.flags \
	--parent /boot/vmlinuz-6.1 --parent /boot/vmlinuz-6.2
answers 'any command takes the folder' .offset 4 --file /lib/modules/6.2 offset net_a:priv.flags

# pahole may leave a copy of a kernel's struct in a module.  This one points to another struct.
echo 'struct task_struct { struct mm *mm; };' >copy1.h
echo 'struct task_struct { struct mm *mm; int pid; };' >copy2.h
for release in copy1 copy2; do
	echo 'struct mm { int a; } mm;' | kernel $release
	echo 'struct mm { long b; } mm; struct task_struct task;' | build $release disk.ko
	install_release $release
done
answers 'the module has a copy' .dict disk --file /lib/modules/copy1 type disk:task_struct
answers "whose changes are only the kernel's" '[.changes[] | [.module, .name]]' \
	'[[null,"task_struct"],[null,"task_struct.pid"]]' diff copy1 copy2

# Namesakes that have nothing to do with each other.  The one that goes has not moved, and
# neither has the module's helper() when the kernel gets one.
echo 'struct task_struct { int pid; };' | tee twin1.h >twin2.h
echo 'struct stays { int a; } s; struct goes { int a; } g;' | kernel twin1
echo 'struct stays { int a; } s; static int helper(void) { return 0; }' | kernel twin2
echo 'struct stays { char b; } t; struct goes { char b; } h; int helper(void) { return 0; }' |
	build twin1 disk.ko
echo 'struct goes { char b; } h; int helper(void) { return 0; }' | build twin2 disk.ko
archive twin1
archive twin2
answers 'a namesake elsewhere is not taken for what was removed' "$changes" \
	'goes removed struct goes; helper added int (void); disk stays removed struct stays' diff twin1.ctfa twin2.ctfa

modules=$root/usr/lib/modules/6.2
mkdir "$root/usr/lib/store"
mv "$modules/kernel/net-a.ko.xz" "$root/usr/lib/store"
ln -s ../../../store "$modules/kernel/linked"
ln -s .. "$modules/kernel/loop"
answers 'links to folders are followed' "$changes" "$everything" diff 6.1 6.2
rm "$modules/kernel/linked" "$modules/kernel/loop"
mv "$root/usr/lib/store/net-a.ko.xz" "$modules/kernel"

echo 'struct priv { int id, spare, flags; } p;' | build 6.2 update.o
put build/6.2/update.o "$modules/updates/dkms/net_b.ko"
put build/6.1/floppy.ko "$modules/build/stray.ko"
answers "an update overrides a module, and the build tree is not searched" \
	'[.changes[] | select(.module == "net_b" and .change == "moved" or .name == "stray") | .new]' '[8]' \
	diff 6.1 6.2

# unreadable NAME CAUSE: 6.2's net_b has no types, and that is no change.
unreadable() {
	answers "$1 is counted" '[.uncompared_modules, [.changes[] | select((.module // .name) == "net_b")]]' \
		'[1,[]]' diff 6.1 6.2
	refuses 'and says why' 2 "$2" diff 6.1 6.2 net_b:
}

put build/6.2/update.o "$modules/updates/net-b.ko"
unreadable 'a module with two files' 'two files have its name'
rm -r "$modules/updates" "$modules/build"
truncate -s 100 "$modules/kernel/net_b.ko.xz"
unreadable 'a damaged module' 'damaged compressed data'
objcopy -g -R .BTF build/6.2/net_b.ko "$modules/kernel/net_b.ko.xz"
unreadable 'a module without types' 'without BTF'

# Only DWARF has the kernel's variables.
install_release 6.2
answers 'an image has only its BTF' .error ENOENT --file /lib/modules/6.2 symbol task
ctfq setup --release 6.2 --debug build/6.2 >log 2>&1
answers "setup's archive comes first" .type 'struct task_struct' --file /lib/modules/6.2 symbol task
answers 'and gives the same changes' "$changes" "$everything" diff 6.1 6.2
put build/6.2/update.o "$modules/updates/floppy.ko"
refuses 'a module that came after the archive' 2 "lacks this build of it: run 'sudo ctfq setup'" diff 6.1 6.2 floppy:
mv "$modules/updates/floppy.ko" "$modules/updates/net_b.ko"
unreadable 'a module that was overridden after the archive' 'lacks this build of it'
rm -r "$modules/updates"
xz <build/6.2/update.o >"$modules/kernel/net_b.ko.xz"
unreadable 'or replaced' 'lacks this build of it'
answers "the same name in another module still has its types" .offset 4 \
	--file /lib/modules/6.2 offset net_a:priv.flags
cp "$root/boot/vmlinuz-6.1" "$root/boot/vmlinuz-6.2"
answers "the archive of the release's earlier build is not used" "$changes" '' diff 6.1 6.2 task_struct
tap_done
