#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# A stand-in for a stock kernel: its headers in kdir/, vmlinux with DWARF, image with only BTF, and
# in modules/ one module with split BTF.
. selftests/support/link.sh

export TMPDIR="$work/scratch"
mkdir scratch modules
cp -R "$top/selftests/host/headers/kernel" kdir
# These headers break the coding style on purpose, and their suffix .in keeps checkpatch away.
for header in kdir/include/linux/*.in; do mv "$header" "${header%.in}"; done
mkdir kdir/include/config kdir/include/generated
printf '#\nCONFIG_SMP=y\n' >kdir/include/config/auto.conf
echo '#define UTS_RELEASE "6.99.0"' >kdir/include/generated/utsrelease.h
echo '#define UTS_VERSION "#7 SMP today"' >kdir/include/generated/utsversion.h
printf '0x1\t%s\t%s\tEXPORT_SYMBOL\t\n' first_zone vmlinux exported_driver drivers/net >kdir/Module.symvers

kernel_cc() {
	${compiler:-gcc} -g -w -nostdinc -Ikdir/include -include linux/compiler_types.h "$@"
}

cat >core.c <<'END'
#include <linux/module.h>
/* Ubuntu's banners have more than the version that its headers name. */
const char draft[] = "Linux version 6.99.0 (me@here) (cc) # SMP today (Ubuntu 6.99.0-7)\n";
const char banner[] = "Linux version 6.99.0 (me@here) (cc) #7 SMP today (Ubuntu 6.99.0-7)\n";
struct zone first_zone;
long __percpu *counter;
struct private { int square[2][3]; struct module *owner; gfp_t gfp; umode_t mode; } private;
enum state state;
int start(void) { return 0; }
int bpf_kick(int cpu) { return 0; }
int bpf_kick_impl(int cpu, const struct bpf_prog_aux *aux) { return 0; }
int bpf_drop(void *object) { return 0; }
int bpf_drop_impl(void *object, void *meta__ign) { return 0; }
int plain(int cpu) { return 0; }
int plain_impl(int cpu, struct zone *zone) { return 0; }
END
echo 'struct clash { int cells[3][2], more; } own_clash;' >other.c
cat >net.c <<'END'
#include <linux/module.h>
const char info[] __attribute__((section(".modinfo"))) = "vermagic=6.99.0 SMP ";
struct driver exported_driver;
struct card { struct zone zone; int square[2][3]; enum { SHADOWED = 77, CARD_BUSY = 1 } mode; } card;
int probe_card(struct card *card) { return 0; }
int remove_card(struct card *card) { return 0; }
END

kernel_cc -c core.c other.c net.c
ld -e 0 --build-id -o vmlinux core.o other.o
ld -r --build-id -o net.ko net.o
cp vmlinux image
cp net.ko modules
pahole -J image
pahole -J --btf_base image modules/net.ko
# Strip the image, since a real vmlinuz has no symbols either.
objcopy -S image
objcopy -g modules/net.ko

# ask FILE FILTER ARGUMENT...: what jq's FILTER makes of ctfq's answer, or else its errno.
ask() {
	file=$1 filter=$2
	shift 2
	ctfq --json --file "$file" "$@" 2>/dev/null | jq -cr ".error // ($filter)"
}

# evaluate EXPRESSION [HEADER]: its value, from the compiler.
evaluate() {
	printf '#include <%s>\nconst long value = %s;\n' "${2:-linux/module.h}" "$1" |
		kernel_cc -g0 -x c -S -o - - | awk '$1 == ".quad" { print $2 } $1 == ".zero" { print 0 }'
}
