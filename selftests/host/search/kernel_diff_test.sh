#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# `ctfq diff` of whole kernels: a kernel's BTF against its own CTF, and two kernels against libbpf.

# shellcheck source=selftests/support/host.sh
. selftests/support/host.sh

kernel=$(readlink -f "$top/build/test-kernel")
cache=${kernel%/*}
export LC_ALL=C

pahole --btf_gen_floats --btf_encode_detached=own.btf "$kernel/vmlinux"
"$top/build/ctfq" --json diff own.btf "$kernel/.ctfq/vmlinux.ctf" >own.json
tap_equal "a kernel's BTF has its CTF's layouts" '[]' "$(jq -c '[.changes[] |
	select(.change == "moved" or .change == "resized" or .change == "revalued")][:5]' own.json)"
tap_equal "and lacks nothing that it could have" '[]' \
	"$(jq -c '[.changes[] | select(.change == "added" or .change == "removed")][:5]' own.json)"

# agrees_with_libbpf OLD NEW: ctfq reports the added, removed and moved members that libbpf's
# offsets show, for each struct or union that both files define exactly once.
agrees_with_libbpf() {
	"$top/build/release/btf-members" "$1" >old && "$top/build/release/btf-members" "$2" >new || return
	awk 'FNR == 1 { side++ } $2 == "-" { seen[side, $1]++; tags[$1] }
		END { for (tag in tags) if (seen[1, tag] == 1 && seen[2, tag] == 1) print tag }' old new >tags
	awk 'FNR == 1 { side++ } side == 1 { tags[$1]; next }
		$2 != "-" && substr($1, 1, index($1, ".") - 1) in tags { place[side, $1] = $2; names[$1] }
		END { for (name in names)
			if (!((2, name) in place)) print name, "added"
			else if (!((3, name) in place)) print name, "removed"
			else if (place[2, name] != place[3, name])
				print name, "moved", place[2, name], place[3, name] }' tags old new | sort >wanted
	"$top/build/ctfq" --json diff "$1" "$2" | jq -r '.changes[] | (if .unit == "bytes" then 8 else 1 end) as $unit |
		if .change == "moved" then "\(.name) moved \(.old * $unit) \(.new * $unit)"
		elif .change == "added" or .change == "removed" then "\(.name) \(.change)" else empty end' |
		awk 'NR == FNR { tags[$1]; next }
			split($1, parts, ".") == 2 && parts[1] in tags && $1 !~ /->/' tags - | sort >got
	[ "$(wc -l <wanted)" -gt 1000 ] && diff wanted got | head && cmp -s wanted got
}

tap_check "the test kernel against Debian's 6.12" agrees_with_libbpf own.btf "$cache/6.12-x86_64.root/vmlinux"

# The test kernel's modules have CTF, and Debian's have BTF.  pahole gives both sizes.
cp -R "$kernel.root"/lib/modules/* installed
cp "$kernel.root/image" installed/vmlinuz
debian=$(echo "$cache"/6.12-x86_64.root/lib/modules/*)
xz -dc "$debian/kernel/drivers/net/tun.ko.xz" >tun.ko
size() { pahole -C tun_file "$@" | sed -n 's/.* size: \([0-9]*\),.*/\1/p'; }
tap_equal "a module of each, as they are installed" \
	"$(size "$kernel/drivers/net/tun.ko") $(size --btf_base "$cache/6.12-x86_64.root/vmlinux" tun.ko)" \
	"$("$top/build/ctfq" --json diff installed "$debian" tun: |
		jq -r '.changes[] | select(.name == "tun_file") | "\(.old) \(.new)"')"

if [ -e "$cache/6.1-x86_64.root/vmlinux" ]; then
	tap_check "Debian's 6.1 against its 6.12" agrees_with_libbpf "$cache/6.1-x86_64.root/vmlinux" \
		"$cache/6.12-x86_64.root/vmlinux"
else
	tap_skip "Debian's 6.1 against its 6.12" "make vm KERNEL=6.1 has not fetched it"
fi
tap_done
