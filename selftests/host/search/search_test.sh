#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# The commands `ctfq uses`, `ctfq names member` and `ctfq diff`.

# shellcheck source=selftests/support/host.sh
. selftests/support/host.sh

# btf NAME: standard input into NAME.o, with BTF
btf() {
	cat >"$1.c"
	clang-19 -target bpf -g -O2 -w -c "$1.c"
}

btf net <<'END'
struct buffer { struct buffer *next; int length; };
typedef struct { struct buffer *head; } queue_t;
typedef struct buffer buffer_t;
struct sock {
	struct { const struct buffer *head; int length; } backlog;
	union { buffer_t spare[2]; long word; };
	int (*receive)(struct buffer *);
	queue_t queue;
} sock;
struct buffer *pool;
struct buffer *clone(struct buffer *buffer) { return buffer; }
int unrelated(struct sock *sock) { return 0; }
END
answers "uses" '[.uses[] | .how + " " + .name] | sort | join(", ")' \
	"holds sock.spare, points buffer.next, points pool, points queue_t.head, points sock.backlog.head, returns clone, takes clone, takes sock.receive" \
	--file net.o uses buffer
answers "uses of a typedef" '[.uses[].name]' '["sock.spare"]' --file net.o uses buffer_t
answers "names member" '[.names[].name] | sort' '["buffer.length","sock.backlog.length"]' \
	--file net.o names member 'len*'
refuses "no such member" 1 "no name matches" --file net.o names member nothing

"$top/selftests/support/mock_kernel/make-sysfs" .
mv unloaded/left module
tap_equal "uses in a module, where the kernel has a forward" \
	"points vmlinux:shape.left takes left:left_open" \
	"$(SHIM_SYSFS=$work SHIM_DEVICE=absent "$top/build/asan/ctfq-shim" uses left_state | xargs)"

btf old <<'END'
enum color { RED, GREEN, BLUE } color;
enum { LIMIT = 4 } limit;
struct inode { int number; } inode;
struct file { int flags; unsigned mode:3; short gone; struct inode *inode; long same_size; } file;
struct still { int a; } still;
int open(struct file *file) { return 0; }
END
btf new <<'END'
enum color { RED, BLUE, GREEN } color;
enum { LIMIT = 5 } limit;
struct inode { int generation, number; } inode;
struct file { long flags; unsigned mode:4; struct inode *inode; void *same_size; } file;
struct still { int a; } still;
int open(struct file *file, int how) { return 0; }
END
changes='[.changes[] | [.name, .change, .old, .new] | map(tostring) | join(" ")] | join("; ")'
answers "members" "$changes" "file resized 24 32; file.flags resized 4 8; file.flags retyped int long; \
file.gone removed short null; file.inode moved 8 16; file.mode moved 32 64; file.mode resized 3 4; \
file.same_size moved 16 24; file.same_size retyped long void *" diff old.o new.o struct file
answers "enumerators and prototypes" "$changes" "color.BLUE revalued 2 1; color.GREEN revalued 1 2; \
LIMIT revalued 4 5; open retyped int (struct file *) int (struct file *, int)" \
	diff old.o new.o color LIMIT open
echo 'enum all { ALL = -1 } all;' | gcc -g -c -o signed.o -x c -
echo 'enum all { ALL = ~0UL } all;' | gcc -g -c -o unsigned.o -x c -
tap_contains "a value that changes only in sign" 'ALL: -1 => 18446744073709551615' \
	"$(ctfq diff signed.o unsigned.o ALL)"
answers "everything" '[.changes[].name | split(".")[0]] | unique' \
	'["LIMIT","color","file","inode","open"]' diff old.o new.o
printf '\357\273\277# mine\r\nfile.inode->number\r\n\r\nstill.a # stays\r\ninode.generation' >paths
answers "a file of paths" "$changes" \
	"file.inode->number moved 8->0 16->4; inode.generation added null int" diff old.o new.o --paths paths

unnamed='typedef struct { int a, b; } *P, A[1]; struct s { long pad; struct { int a, b; } *p, **q; } s; P p; A a;'
echo "$unnamed" | btf ab
echo "$unnamed" | sed 's/a, b/b, a/g' | btf ba
answers "unnamed structs behind pointers and typedefs" '[.changes[] | select(.old == 0 and .new == 4) | .name]' \
	'["A[0].a","P->a","s.p->a","s.q[0]->a"]' diff ab.o ba.o

# BTF that no compiler writes: typedef loop, of a pointer to an unnamed struct that holds that pointer.
python3 - >loop.btf <<'END'
import struct, sys
types = struct.pack("<12I", 1, 8 << 24, 2, 0, 2 << 24, 3, 0, 4 << 24 | 1, 8, 1, 2, 0)
sys.stdout.buffer.write(struct.pack("<HBB5I", 0xeb9f, 1, 0, 24, 0, 48, 48, 6) + types + b"\0loop\0")
END
refuses "an unnamed struct that points to itself" 2 "fan out too far" diff loop.btf loop.btf --pointer-size 8

status() { ctfq diff "$@" >/dev/null 2>&1 && echo 0 || echo $?; }
tap_equal "the exit statuses" "0 0 1 2 2 2" "$(status old.o old.o) $(status old.o new.o still) \
$(status old.o new.o) $(status old.o new.o nowhere) $(status old.o new.o file.nowhere) $(status old.o absent)"
refuses "an empty file of paths proves nothing" 2 "holds no path" diff old.o new.o --paths /dev/null

# One kernel in three forms: as an archive from its DWARF, with a module, as BTF, and as that BTF
# linked to CTF.
cat >core.c <<'END'
struct task { int pid; char grid[2][3]; } init_task;
static inline int folded(struct task *task) { return task->pid; }
int called(struct task *task) { return folded(task); }
END
printf '.text\n.type routine, @function\nroutine: ret\n.size routine, 1\n' >routine.S
gcc -g -O2 -c core.c routine.S
ld -e 0 -z noexecstack --build-id -o vmlinux core.o routine.o
echo 'struct tun { int flags; } tun; enum { TUN_UP = 1 } up; int tun_open(void) { return 0; }' |
	gcc -g -x c -c -o tun.o -
mkdir modules
ld -r --build-id -o modules/tun.ko tun.o
"$top/build/ctfq-link" -o kernel.ctfa --kernel vmlinux --modules modules >log
pahole --skip_encoding_btf_vars --btf_encode_detached=kernel.btf vmlinux
"$top/build/ctfq-link" -o linked.ctf kernel.btf
for other in kernel.btf linked.ctf; do
	for sides in "kernel.ctfa $other" "$other kernel.ctfa"; do
		# shellcheck disable=SC2086 # two files
		set -- $sides
		answers "$sides: no change" '[.changes, .uncompared > 0]' '[[],true]' diff "$@"
		tap_equal "$sides: nor in what both have" 0 "$(status "$@" task task.grid called)"
		for text in tun tun.flags tun_open TUN_UP; do
			refuses "$sides: $text" 2 "$other cannot say: it has no types of the module tun" \
				diff "$@" $text
		done
		for text in tun:task tun:task.pid; do
			refuses "$sides: $text" 2 "$other cannot say: 'tun': no such module" diff "$@" $text
		done
		refuses "$sides: an inlined function" 2 "no inlined functions" diff "$@" folded
		refuses "$sides: a variable" 2 "lacks most variables" diff "$@" init_task.pid
	done
done
tap_contains "what is not compared is counted" "1 of the other side's functions" \
	"$(ctfq diff kernel.ctfa kernel.btf 2>&1)"

echo 'struct task { char grid[3][3]; } task; int fresh(int x) { return x; }' | gcc -g -x c -c -o next.o -
echo 'struct net { int id; } net;' | gcc -g -x c -c -o tun.o -
ld -e 0 --build-id -o vmlinux next.o
ld -r --build-id -o modules/tun.ko tun.o
"$top/build/ctfq-link" -o next.ctfa --kernel vmlinux --modules modules >log
pahole --btf_encode_detached=next.btf vmlinux
names='[.changes[] | .name + " " + .change] | join("; ")'
answers "a side that has it all can say" "$names" \
	"tun.flags removed; tun_open removed; folded removed; init_task.pid removed" \
	diff kernel.ctfa next.ctfa tun.flags tun_open folded init_task.pid
answers "BTF can say what it has" "$names" \
	"fresh added; task resized; task.grid moved; task.grid resized; task.grid retyped; task.pid removed" \
	diff kernel.ctfa next.btf
answers "and so can two BTFs, of functions with code" "$names" "called removed" diff kernel.btf next.btf called

tap_equal "@kernel" 0 "$(SHIM_SYSFS=$work SHIM_DEVICE=absent "$top/build/asan/ctfq-shim" \
	diff @kernel kernel/btf/vmlinux; echo $?)"
tap_done
