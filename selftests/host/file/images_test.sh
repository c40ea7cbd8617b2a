#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Kernel images give the answers of the kernel inside them, however they wrap it.

# shellcheck source=selftests/host/file/wrapping.sh
. selftests/host/file/wrapping.sh

# vmlinux COMPILER OUTPUT FLAG...: built-in firmware as kbuild lays it out, without symbols.
vmlinux() {
	compiler=$1 output=$2
	shift 2
	"$compiler" -nostdlib -s -Wl,-e,0,-z,noexecstack "$@" -o "$output" -x assembler - <<-'END'
	.section .rodata
	other: .ascii "other"
	.p2align 4
	dict: .incbin "builtin.ctf"
	end:
	other_name: .string "ctfq/vmlinux.ctfa"
	name: .string "ctfq/vmlinux.ctf"
	.section .builtin_fw, "aw"
	.p2align 3
	.dc.a other_name, other, 5
	.dc.a name, dict, end - dict
	.section .init.text, "ax"
	.long 0
	END
}

: >builtin.ctf
vmlinux gcc bare -static
refuses "a kernel without types" 2 "a kernel without CTF or BTF" --file bare type int
cp kernel.ctf builtin.ctf
vmlinux gcc vmlinux -static
same "the dict built into vmlinux" vmlinux
vmlinux aarch64-linux-gnu-gcc vmlinux.pie -shared -Wl,--no-apply-dynamic-relocs
same "a vmlinux that relocates itself" vmlinux.pie
for target in i686 s390x; do
	"$(compiler_for $target)" -gctf -c -o $target.o kernel.c
	link -o builtin.ctf $target.o
	vmlinux "$(compiler_for $target)" vmlinux.$target -static
	truth $target kernel.c rows >expected.$target
	tap_check "vmlinux for $target" agrees "expected.$target" --file "vmlinux.$target"
done

# bzimage PAYLOAD: one setup sector, and 16 bytes of code before the payload.
bzimage() {
	printf MZ
	zeros $((0x1f1 - 2))
	le32 1
	zeros $((0x202 - 0x1f5))
	printf HdrS
	le32 $((0x20f))
	zeros $((0x248 - 0x20a))
	le32 16 "$(size_of "$1")"
	zeros $((1024 + 16 - 0x250))
	cat "$1"
	echo signature
}

for tool in gzip 'xz --check=crc32 --x86 --lzma2' zstd bzip2 lzma 'lz4 -l'; do
	$tool -c <vmlinux >payload
	[ "$tool" = gzip ] || le32 "$(size_of vmlinux)" >>payload
	bzimage payload >bzImage
	same "a bzImage with ${tool%% *}" bzImage
done
echo 'struct tun { struct task_struct *owner; } tun;' | compile tun
tap_check "ctfq-link takes a bzImage as the parent" link -o tun.ctf --parent bzImage tun.o
answers "and so does ctfq" .size 16 --file tun.ctf --parent bzImage offset 'tun.owner->comm'
head -c 1100 bzImage >short
refuses "a bzImage cut short" 2 "lz4: truncated" --file short type int

# The kernel's decompressor has LZO's magic number too.
{ printf '\211LZO\0\r\n\32\n\0'; lzop -9 <vmlinux; le32 "$(size_of vmlinux)"; } >payload
bzimage payload >FILE
refuses "a bzImage with LZO" 2 "LZO is not supported" --file FILE type int
sh -c "$(cut -d "'" -f 2 stderr)" >unpacked 2>/dev/null
same "and what the command in that message writes" unpacked
gzip FILE
refuses "LZO inside gzip" 2 "remove the compression around it" --file FILE.gz type int

# Stands for a kernel's code, which does not compress.  It has what only looks like headers.
awk 'BEGIN { srand(1); for (i = 0; i < 20000; i++) print int(rand() * 1e6) }' | gzip | tail -c +20 >code
printf '\237\353\1\0\362\337\4\0\37\213\10\0BZh9\2\41\114\30\50\265\57\375]\0\0\0\1\0\0\0\0' >>code

banner() { printf 'Linux version %s (me@here) (gcc) #%s\n\0' "$1" "$2"; }

# image RELEASE FILE...: a kernel's memory, with the two drafts of its banner that kbuild may leave.
image() {
	cat code
	banner "$1" ' SMP '
	banner "$1" '1 SMP '
	banner "$1" '1 SMP Mon Jan 1'
	echo CONFIG_BPF=y | gzip
	shift
	cat "$@"
}

# initramfs FILE...
initramfs() { printf '%s\n' "$@" | cpio --quiet -o -H newc; }

# btf NAME: standard input into NAME.btf
btf() { gcc -g -c -o "$1.o" -x c - && pahole --btf_encode_detached="$1.btf" "$1.o"; }

# A kernel may have a BPF program built in, whose types are not its own.
clang-19 -target bpf -g -O2 -c -o program.bpf -x c - <<'END'
struct task_struct { char comm[16]; };
char terms[] __attribute__((section("license"))) = "GPL";
int first(struct task_struct *task) { return *task->comm; }
END
echo 'struct bpf_map { int id; } map;' | btf program
echo 'struct task_struct { char comm[16]; } task;' | btf other
image 6.1.0 program.btf kernel.ctf >Image
same "CTF in an Image" Image
image 6.1.0 other.btf kernel.ctf >Image
same "CTF comes before BTF" Image
image 6.1.0 program.bpf program.btf kernel.btf >Image
same "BTF in an Image" Image
image 6.2.0 other.btf >Other
image 6.2.0 program.bpf program.btf >Untyped
gzip -k Image Other Untyped
same "an Image, through gzip" Image.gz
refuses "an Image without types" 2 "Image without CTF or BTF" --file Untyped type int
refuses "and through gzip" 2 "Image without CTF or BTF" --file Untyped.gz type int
echo '.incbin "program.bpf"' | gcc -nostdlib -static -Wl,-e,0,-z,noexecstack -o loader -x assembler -
refuses "a BPF program's loader is no kernel" 2 "ELF file without CTF" --file loader type task_struct

for version in '#5-Ubuntu SMP %s (Ubuntu 6.8.0-5.5-generic 6.8.12)' '#1 SMP %s ()'; do
	for date in '' 'Fri Jan  3 10:00:00 UTC 2025'; do
		banner 6.8.0 "$(echo "${version#?}" | sed "s/%s/$date/")"
	done | cat - kernel.btf >Signed
	same "banners of the form $version" Signed
done

seq -f 'struct filler%g { int one; };' 3000 | cat kernel.c - |
	gcc -g -fno-eliminate-unused-debug-types -c -o large.o -x c -
pahole --btf_encode_detached=large.btf large.o
image 6.1.0 large.btf | head -c -100 >short
refuses "an Image that ends inside its BTF" 2 "string section, offset" --file short type int
image 6.1.0 /dev/null >short
refuses "or before it" 2 "Image without CTF or BTF, unless the file is damaged" --file short type int
# The last byte of the first type's second word has its kind.
printf '\37' | dd of=large.btf bs=1 seek=31 conv=notrunc status=none
image 6.1.0 large.btf >Newer
answers "an Image whose BTF has an unknown kind" .error EOPNOTSUPP --file Newer type int

# As Arm's zImage, s390's bzImage and EFI's zboot: code, the kernel, its size, and more code.
for tool in cat gzip 'xz --check=crc32 --arm --lzma2' zstd pzstd bzip2 lzma lz4 'lz4 -l'; do
	{ $tool <Image; le32 "$(size_of Image)"; cat code; } >sized
	same "${tool%% -*}, with a size and more appended" sized
	cat code sized >zImage
	same "and after code" zImage
done
"$(compiler_for s390x)" -gctf -c -o s390x.o kernel.c
link -o s390x.ctf s390x.o
{ cat code; image 6.1.0 s390x.ctf | xz; } >bzImage.s390
tap_check "a big-endian kernel" agrees expected.s390x --file bzImage.s390
echo '.incbin "zImage"' | gcc -nostdlib -static -Wl,-e,0,-z,noexecstack -o vmlinuz.elf -x assembler -
same "an ELF program that unpacks a kernel" vmlinuz.elf

initramfs Other Other.gz other.btf >initrd
gzip -k initrd
for kernel in Image Image.gz; do
	for ramdisk in initrd initrd.gz; do
		mkbootimg --header_version 3 --kernel $kernel --ramdisk $ramdisk -o boot.img
		same "Android's $kernel, and another kernel in its $ramdisk" boot.img
	done
done
xz -0 <boot.img >boot.img.xz
same "a compressed boot.img" boot.img.xz
mkimage -A arm -T kernel -C none -d zImage uImage >/dev/null
same "a zImage in a U-Boot image" uImage
mkimage -A arm -T multi -C gzip -d Image.gz:initrd.gz uImage >/dev/null
same "a U-Boot image with an initramfs" uImage
xz --format=lzma --lzma1=lc=1,lp=2,pb=2 <Image >Image.lzma
mkimage -A mips -T kernel -C lzma -d Image.lzma uImage >/dev/null
same "a U-Boot image with OpenWrt's options for lzma" uImage
objcopy -I binary -O pei-i386 --add-section .initrd=initrd.gz --add-section .linux=bzImage code linux.efi
same "a unified kernel image" linux.efi
tap_check "ctfq-link takes it too" link -o again.ctf linux.efi
same "and writes the same types" again.ctf
image 6.3.0 initrd >Outer
refuses "a kernel without types, and one with them in its initramfs" 2 "without CTF" --file Outer type int
answers "an initramfs alone" .error ENOEXEC --file initrd.gz type int

if [ -e "$shared/cases/images.py" ]; then
	python3 "$shared/cases/images.py" kernel.btf
	for file in Image.lz4-sized boot.img uImage; do
		same "the shared $file" $file
	done
else
	tap_skip "the shared images" "$shared is absent"
fi

gzip -k vmlinux vmlinux.i686
{ banner 6.1.0 '2 SMP Tue Jan 2'; cat code; } >Rebuilt
for pair in 'Image Other' 'Image Untyped' 'Image Rebuilt' 'kernel.btf other.btf' 'Image.gz Other.gz' \
	'Untyped.gz Image.gz' 'Image Other.gz' 'Image.gz Untyped' 'bzImage Other.gz' 'vmlinux.gz vmlinux.i686.gz'; do
	# shellcheck disable=SC2086 # two files
	cat code $pair >both
	answers "two kernels: $pair" .error ENOTUNIQ --file both type int
done
cat vmlinux Other >both
refuses "a second kernel after a vmlinux" 2 "two kernels" --file both type int
cat Image.gz code Other.gz >both
refuses "and after a compressed file" 2 "two kernels" --file both type int
for kernel in Image Image.gz; do
	cat code $kernel code $kernel >both
	same "the same $kernel twice" both
done

# A kernel fills more than one block, of which lz4's are the largest.
for tool in gzip 'xz -0' zstd lz4 bzip2; do
	{ zeros 4M; cat Image; } | $tool >whole
	tool=${tool% *}
	{ cat code; head -c -30 whole; } >short
	refuses "$tool in an image, cut short" 2 "damaged compressed data: $tool" --file short type int
	flip whole $(($(size_of whole) - 200))
	cat code whole code >bad
	refuses "and with a wrong bit" 2 "damaged compressed data: $tool" --file bad type int
done
{ cat code Image.gz code; head -c -30 Other.gz; } >bad
refuses "a damaged stream may be a second kernel" 2 "damaged compressed data" --file bad type int
{ cat code Image.gz code; head -c -30 initrd.gz; } >bad
same "but a damaged initramfs does no harm" bad

cp Image nested
for layers in 1 2 3 4; do
	{ echo header; gzip -1 <nested; } >outer && mv outer nested
	[ $layers != 3 ] || same "an image in three others" nested
done
refuses "in four, its own config.gz is too deep" 2 "times over" --file nested type int
truncate -s 5G huge
refuses "a huge file" 2 "limit for a kernel image: 1024 MiB" --file huge type int
{ printf 07070; zeros 300M; } | zstd -1 >bomb
for _ in 1 2 3 4; do echo header && cat bomb; done >bombs
tap_contains "streams that inflate to too much" "1024 MiB once inflated" \
	"$("$top/build/ctfq" --file bombs type int 2>&1)"
yes 'Linux version 1' | head -n 70000 >many
refuses "too many magic numbers" 2 "65536 magic numbers" --file many type int
for _ in $(seq 70); do echo header && cat program.btf; done >many
refuses "too many dicts" 2 "more than 64 headers" --file many type int
tap_done
