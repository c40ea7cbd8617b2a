#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Headers and modules that are not a stand-in kernel's own, or that cannot be compiled.
. selftests/host/headers/common.sh

# refuses_headers NAME MESSAGE ARGUMENT...: ctfq-link refuses the headers in bad/ with MESSAGE.
# Afterwards bad/ is a fresh copy of kdir/ again.
refuses_headers() {
	what=$1 words=$2
	shift 2
	refuses "$what" 1 "$words" -o out/dict --kernel image --headers bad "$@"
	rm -r bad
	cp -R kdir bad
}
cp -R kdir bad

sed -i s/6.99.0/6.99.1/ bad/include/generated/utsrelease.h
refuses_headers 'another release' 'the headers of 6.99.1, and the kernel is 6.99.0'
sed -i 's/#7/#8/' bad/include/generated/utsversion.h
refuses_headers 'another build of it' "the build '#8 SMP today', and the kernel is '#7 SMP today "
sed -i 's/ today//' bad/include/generated/utsversion.h
refuses_headers 'a version without its date' "the build '#7 SMP', and"
refuses_headers 'another configuration' "its struct module is not the kernel's" --kbuild KCFLAGS=-DCONFIG_EXTRA
refuses 'beside DWARF too' 1 "its struct module is not the kernel's" \
	-o out/dict --kernel vmlinux --headers kdir --kbuild KCFLAGS=-DCONFIG_EXTRA
refuses 'an input that is no kernel' 1 'nothing shows that these headers belong' -o out/dict --headers kdir other.o

refuses 'a folder that is not there' 1 'No such file or directory: give the folder that modules are built against' \
	-o out/dict --kernel image --headers nowhere
# shellcheck disable=SC2016 # it is make's text
echo '$(error out of order)' >>bad/Makefile
refuses_headers 'a make that fails' 'out of order'
refuses_headers 'a compiler that is not there' 'no-such-cc: not found' --kbuild CC=no-such-cc
echo '#error unusable' >>bad/include/linux/module.h
refuses_headers 'the first header does not compile' '#error unusable'
refuses_headers 'a named header that is not there' 'linux/absent.h: No such file' --include linux/absent.h
echo 'missing_t member;' >broken.h
refuses_headers 'a named header that does not compile' 'cannot compile broken.h' --include broken.h
refuses 'a cache that is an input' 1 'it is the output too' \
	-o out/dict --kernel image --headers kdir --header-cache image
echo 'notes' >notes
refuses 'a cache that is some other file' 1 'notes: it is not a cache' \
	-o out/dict --kernel image --headers kdir --header-cache notes
tap_equal 'which stays' notes "$(cat notes)"

printf '#define SCHED_LOST 1\nmissing_t member;\n' >bad/include/linux/sched.h
said=$(link -o most.ctfa --kernel image --headers bad 2>&1)
tap_contains 'another main header that does not compile is left out' 'linux/sched.h does not compile' "$said"
tap_equal 'and the rest are used' 'ENOENT 42' \
	"$(ask most.ctfa .value enum SCHED_LOST) $(ask most.ctfa .value enum GOOD_INT)"

refuses '--include alone' 2 'need --headers' -o out/dict --kernel image --include linux/fs.h
refuses '--kbuild without a value' 2 'NAME=VALUE' -o out/dict --kernel image --headers kdir --kbuild clean
refuses '--headers for a child' 2 'no --parent' -o out/dict --parent vmlinux --headers kdir net.o
refuses '--from=dwarf, and only BTF' 1 'it has no DWARF' -o out/dict --kernel image --from=dwarf
refuses 'a code map, and only BTF' 1 'which a code map needs' -o out/dict --kernel image --map out/map
refuses 'a module as the kernel' 1 'net.ko' -o out/dict --kernel modules/net.ko

mkdir later foreign
sed 's/vermagic=6.99.0/vermagic=6.99.1/' modules/net.ko >later/net.ko
refuses 'a module of another release' 1 "it was built for '6.99.1 SMP ', and the kernel is '6.99.0'" \
	-o out/dict --kernel image --modules later
# The same types in the same order, so only the offsets of the module's names move.
sed 's/more/much_more/' other.c >renamed.c
kernel_cc -c renamed.c
ld -e 0 --build-id -o sibling core.o renamed.o
cp net.ko foreign
pahole -J sibling
pahole -J --btf_base sibling foreign/net.ko
refuses "a module's BTF that builds on another kernel's" 1 foreign/net.ko -o out/dict --kernel image --modules foreign

# This compiler wrapper sends SIGTERM to ctfq-link, whose process ID is in the file "pid".
# shellcheck disable=SC2016 # it is the script's text
printf '#!/bin/sh\nkill -TERM "$(cat %s/pid)"\nexec gcc "$@"\n' "$work" >stopping-cc
chmod +x stopping-cc
sh -c 'echo $$ >pid && exec "$@"' sh "$top/build/asan/ctfq-link" -o out/dict --kernel image \
	--headers kdir --kbuild "CC=$work/stopping-cc" 2>/dev/null
tap_equal 'a signal ends it, with the old output in place' '143 old' "$? $(cat out/dict)"
tap_equal 'and no failure has left a file behind' '' "$(ls scratch)"
tap_check "a make that runs ctfq-link does not reach the headers' make" \
	env MAKEFLAGS='-n -- CC=false' KBUILD_OUTPUT=/nowhere TMPDIR="$work/no such" \
	"$top/build/asan/ctfq-link" -o inner.ctfa --kernel image --headers kdir
tap_done
