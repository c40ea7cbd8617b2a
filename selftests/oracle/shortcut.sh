#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# The shortcut against the full evaluation, on every struct of two real kernels.
. selftests/tap.sh

kernel=$(readlink -f build/cli/kernel)

for file in "$kernel/.ctfq/vmlinux.ctf" "${kernel%/*}/6.12-x86_64.root/vmlinux"; do
	read -r asked answered different <<-END
		$(build/asan/oracle-shortcut "$file")
	END
	echo "# the shortcut answered $answered of $asked queries"
	tap_equal "${file##*/}: its answers are those of the full evaluation" 0 "$different"
	tap_check "${file##*/}: it answers most queries" test "$((2 * answered))" -gt "$asked"
done
tap_done
