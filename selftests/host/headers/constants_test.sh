#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# The #defines of a stand-in kernel's headers, through ctfq-link and the commands that show them.
. selftests/host/headers/common.sh

sed -n 's/^#define \(GOOD_[A-Z_0-9]*\).*/\1/p' kdir/include/linux/fs.h | sort -u >good

# Prints C that asserts the value, size and sign that the dict $1 gives each GOOD_* macro of fs.h.
assertions() {
	sed 's/^/enum /' good | ctfq --file "$1" batch | sed -n \
		's/^{"name":"\([^"]*\)","value":\([-0-9]*\),.*"size":\([0-9]\),"signed":\([a-z]*\).*/\1 \2 \3 \4/p' |
		while read -r name value size signed; do
			[ "$signed" = true ] && signed=1 || signed=0
			echo "_Static_assert((unsigned long long)$name == ${value}ULL && sizeof($name) == $size &&"
			echo "((__typeof__($name))-1 < 0) == $signed, \"$name\");"
		done
}

# has_true_values DICT HEADER: the compiler agrees with the dict on every good macro.
has_true_values() {
	assertions "$1" >assertions.c
	[ "$(grep -c _Static_assert assertions.c)" = "$(wc -l <good)" ] || { cat assertions.c; return 1; }
	kernel_cc -fsyntax-only -include "$2" assertions.c
}

for compiler in gcc clang-19 i686-linux-gnu-gcc s390x-linux-gnu-gcc; do
	case $compiler in
	clang*) printf '#\nCONFIG_CC_IS_CLANG=y\nCONFIG_CLANG_VERSION=190107\n' ;;
	*) printf '#\nCONFIG_CC_VERSION_TEXT="%s (Some) 1.0"\n' "$compiler" ;;
	esac >kdir/include/config/auto.conf
	kernel_cc -c -o target.o core.c
	must_link -o target.ctf --headers kdir target.o
	tap_check "$compiler: each constant's value, size and sign" has_true_values target.ctf linux/fs.h
	tap_equal "$compiler: no other macro is stored" ENOENT \
		"$(ask target.ctf '[.names[].name]' names enumerator 'BAD_*')"
	ctfq --file target.ctf header --constants >target.h
	tap_check "$compiler: and as the #defines of a header" has_true_values target.ctf "$work/target.h"
done
compiler=gcc
printf '#\nCONFIG_SMP=y\n' >kdir/include/config/auto.conf

must_link -o all.ctfa --kernel image --modules modules --headers kdir
must_link -o plain.ctfa --kernel image --modules modules
constant() { ask "${2:-all.ctfa}" '[.value, .macro]' enum "$1"; }
tap_equal 'a constant' '[64,true]' "$(constant O_CREAT)"
tap_equal 'as text' 'O_CREAT = 64, a #define' "$(ctfq --file all.ctfa enum O_CREAT)"
tap_equal "the kernel's enumerator wins" '[1,false]' "$(constant LIVE)"
tap_equal "and so does a module's" '[77,false]' "$(constant SHADOWED)"
tap_equal "the compiler's own macros are not stored" 'ENOENT ENOENT' \
	"$(constant __GNUC__) $(constant __SIZEOF_LONG__)"
tap_equal 'a constant as a subscript' "$(evaluate '__builtin_offsetof(struct zone, line[2])')" \
	"$(ask all.ctfa .offset offset 'zone.line[O_RDWR]')"
must_link -o fewer.ctfa --kernel image --headers kdir --omit-macros 'O_*' --omit-macros 'S_I*'
tap_equal '--omit-macros' 'ENOENT ENOENT [42,true]' \
	"$(constant O_CREAT fewer.ctfa) $(constant S_IFMT fewer.ctfa) $(constant GOOD_INT fewer.ctfa)"

mkdir 'my headers'
printf '%s\n' 'struct regs { int a; };' '#define REG_SIZE sizeof(struct regs)' '#define REG_SAME 4' \
	'#define REG_TWICE 1' '#define REG_TWICE 2' '#define ON_TWICE (REG_TWICE + 100)' \
	'#define ON_ON_TWICE ON_TWICE' '#define ON_EITHER (REG_TWICE > 0)' \
	'#define CALL(n) (n + 1)' '#define CALL(n) (n + 2)' '#define ON_CALL CALL(1)' >'my headers/first.h'
printf '%s\n' 'struct regs { int a, b; };' '#define REG_SIZE sizeof(struct regs)' \
	'#define REG_SAME 4UL' '#define REG_ONLY (GOING * 3)' >kdir/include/linux/second.h
must_link -o more.ctfa --kernel image --headers kdir --include 'my headers/first.h' --include linux/second.h
tap_equal 'a header that the user names' '[6,true]' "$(constant REG_ONLY more.ctfa)"
tap_equal 'headers that agree' '[4,true]' "$(constant REG_SAME more.ctfa)"
tap_equal 'headers that disagree' ENOTUNIQ "$(constant REG_SIZE more.ctfa)"
tap_equal 'a macro that is defined twice' ENOTUNIQ "$(constant REG_TWICE more.ctfa)"
for name in ON_TWICE ON_ON_TWICE ON_CALL; do
	tap_equal "$name, which is built on such a macro" ENOTUNIQ "$(constant $name more.ctfa)"
done
tap_equal 'unless its value is the same either way' '[1,true]' "$(constant ON_EITHER more.ctfa)"
tap_equal 'an ambiguous name is in no header' '#define REG_ONLY 6 #define REG_SAME 4' \
	"$(ctfq --file more.ctfa header --constants 2>/dev/null | grep 'define REG_' | sort | xargs)"
tap_equal 'and names no flag' 0x1 "$(ctfq --file more.ctfa flags 'REG_*' 1)"

printf '#define %s %s\n' AF_UNIX 1 AF_INET 2 AF_AX25 3 AF_IPX 4 AF_APPLETALK 5 AF_ATMPVC 8 AF_INET6 10 AF_IUCV 32 \
	PF_INET AF_INET PF_INET6 AF_INET6 PF_IUCV AF_IUCV PF_IDLE 2 PF_W 2 PF_WQ_WORKER 32 \
	OP_A 0x10 OP_B 0x20 OP_C 0x30 OP_D 0x40 OP_E 0x50 OP_FLAG 0x100 OP_LOW 1 \
	ETH_P_IP 0x800 ETH_P_ARP 0x806 ETH_P_IPV6 0x86dd ETH_P_PAE 0x888e \
	REQ_OP_MASK 0xff REQ_OP_READ 0 REQ_OP_WRITE 1 REQ_OP_FLUSH 2 REQ_OP_DISCARD 3 REQ_SYNC 0x800 \
	REQ_F_NOWAIT 0x800 VM_READ 1 VM_IOREMAP 1 VM_FAULT_OOM 1 CARD_UP 2 \
	EV_IN 1 EV_URGENT 2 EV_OUT 4 EV_ERROR 8 EV_CMD_READ 0 EV_CMD_WRITE 1 EV_CMD_SYNC 2 \
	EV_CMD_POLL 3 EV_CMD_NOOP 5 SEND_OOB 1 SEND_DIRECT 4 SEND_CUT 8 SEND_INFO 12 \
	POLLIN 1 POLLOUT 4 POLL_IN 1 POLL_OUT 2 POLL_MSG 3 POLL_PRI 5 ATTR_GID 4 ATTR_SIZE 8 \
	FUTEX_WAIT 0 FUTEX_WAKE 1 FUTEX_WAIT_BITSET 9 FUTEX_PRIVATE_FLAG 128 FUTEX_OP_ADD 1 \
	FUTEX_CMD_MASK '~128' FUTEX_WAIT_PRIVATE 128 FUTEX_WAKE_PRIVATE 129 \
	LINK_WIDTH 0x3f0 LINK_WIDTH_X4 0x40 LINK_WIDTH_X8 0x80 LINK_UP 0x1000 \
	WATCH_END 7 WATCH_END_WRITE 1 WATCH_END_READ 2 WATCH_END_MAP 4 WATCH_OPEN 8 \
	TWO_NONE 0 TWO_FIRST 0 >families.h
must_link -o flags.ctfa --kernel image --modules modules --headers kdir --include families.h
while read -r names value wanted; do
	tap_equal "flags $names $value" "$wanted" "$(ctfq --file flags.ctfa flags "$names" "$value" 2>&1)"
done <<'END'
O_* 0x41 O_WRONLY|O_CREAT
O_* 0 O_RDONLY
O_* 04000 O_RDONLY|O_NONBLOCK
O_* 04010002 O_RDWR|O_SYNC
O_* 010000 O_RDONLY|O_DSYNC
O_* 0200 O_RDONLY|O_EXCL
O_* 0x4b O_CREAT|0xb
O_[CE]* 0300 O_CREAT|O_EXCL
O_* 089 ctfq: '089' starts with 0, but is not an octal number
gfp_t 0x1c0 GFP_KERNEL|__GFP_ZERO
gfp_t 0x40 __GFP_IO
gfp_t 0 0
private.gfp 0xc0 GFP_KERNEL
umode_t 0140410 S_IFSOCK|S_IRUSR|0x8
umode_t 0100000 S_IFREG
O_* 01001 O_WRONLY|O_OTHER/O_TWO_NAMES
AF_* 10 AF_INET6
AF_* 11 0xb
PF_* 0x22 PF_IDLE|PF_WQ_WORKER
PF_* 10 PF_INET6
EV_* 5 EV_CMD_NOOP/(EV_IN|EV_OUT)
EV_* 1 EV_CMD_WRITE/EV_IN
EV_* 9 EV_IN|EV_ERROR
EV_* 0 0
EV_CMD_* 0 EV_CMD_READ
EV_CMD_* 5 EV_CMD_NOOP
SEND_* 12 SEND_INFO/(SEND_DIRECT|SEND_CUT)
SEND_* 4 SEND_DIRECT
SEND_* 13 SEND_OOB|0xc
POLL* 5 POLLIN|POLLOUT
FUTEX_* 0x89 FUTEX_WAIT_BITSET|FUTEX_PRIVATE_FLAG
FUTEX_* 0x80 FUTEX_WAIT|FUTEX_PRIVATE_FLAG
FUTEX_* 1 FUTEX_WAKE
LINK_* 0x10c0 LINK_UP|0xc0
LINK_* 0x40 LINK_WIDTH_X4
WATCH_* 9 WATCH_END_WRITE|WATCH_OPEN
ATTR_* 12 ATTR_GID|ATTR_SIZE
PF_* 2 PF_INET/PF_IDLE
OP_* 0x50 OP_E
OP_* 0x151 OP_LOW|OP_FLAG|0x50
ETH_P_* 0x806 ETH_P_ARP
ETH_P_* 0x88ff 0x88ff
REQ_* 0x803 REQ_OP_DISCARD|REQ_SYNC
TWO_* 0 0
VM_* 1 VM_READ
VM_?* 1 VM_READ/VM_IOREMAP/VM_FAULT_OOM
CARD_* 3 CARD_UP|0x1
CARD_B* 1 CARD_BUSY
net:CARD_* 1 CARD_BUSY
Q_* 1 ctfq: no constant matches 'Q_*'
END
tap_equal 'flags as JSON' '[["O_RDWR","O_CREAT"],4]' "$(ask all.ctfa '[.names, .rest]' flags 'O_*' 0x46)"
for words in 'flags O_* 1' 'flags gfp_t 1' 'header --constants' 'enum O_CREAT'; do
	# shellcheck disable=SC2086 # the words are the arguments
	tap_contains "$words, without constants" 'ctfq-link --headers' "$(ctfq --file plain.ctfa $words 2>&1)"
done

compiles() { printf '%s\n' "$@" | gcc -Werror -fsyntax-only -x c -; }
ctfq --file all.ctfa header >types.h 2>/dev/null
ctfq --file all.ctfa header --constants net >defines.h 2>/dev/null
tap_equal 'a header has no constants unless asked' 0 "$(grep -c 'O_CREAT\|ctfq_macros' types.h)"
tap_check 'so it compiles beside the usual #defines' compiles '#define O_CREAT 0100' '#include "types.h"'
tap_check "with constants, it leaves the user's own and real enumerators alone" \
	compiles '#define O_CREAT 0100' '#include "defines.h"' \
	'_Static_assert(O_EXCL == 0200 && SHADOWED == 77 && cube == 9, "");'

must_link -o exact.ctfa --kernel vmlinux
must_link -o exact-more.ctfa --kernel vmlinux --headers kdir
tap_check 'diff takes constants for no change' ctfq diff exact.ctfa exact-more.ctfa
tap_check 'nor the dimensions that BTF has got' ctfq diff all.ctfa exact.ctfa zone
tap_contains 'a side without constants cannot say' 'plain.ctfa cannot say' \
	"$(ctfq diff plain.ctfa all.ctfa O_CREAT 2>&1)"
sed -i 's/\(O_CREAT.*\)0100/\10400/' kdir/include/linux/fs.h
must_link -o changed.ctfa --kernel image --headers kdir
tap_equal 'a constant by its name' '[64,256]' \
	"$(ctfq --json diff all.ctfa changed.ctfa O_CREAT | jq -c '.changes[0] | [.old, .new]')"

for format in btf ctf; do
	said=$(ctfq --file exact-more.ctfa export $format -o exported.$format 2>&1)
	tap_check "exported $format has the constants" has_true_values exported.$format linux/fs.h
	tap_equal 'as #defines, with no loss' '[64,true] 0' \
		"$(constant O_CREAT exported.$format) $(echo "$said" | grep -c ctfq_macros)"
done
tap_contains 'pahole finds them' 'O_CREAT = 64' "$(pahole -F btf -C __ctfq_macros_s32 exported.btf 2>&1 | tr -s ' ')"
tap_equal 'and so does Python' '64 True False' "$(
	PYTHONPATH=$top/scripts/python PYTHONDONTWRITEBYTECODE=1 LD_LIBRARY_PATH=$top/build python3 -c '
import ctfq
source = ctfq.open("all.ctfa")
found = source.enum("O_CREAT")
print(found.value, source.is_macro(found), source.is_macro(source.enum("LIVE")))' 2>&1)"
tap_done
