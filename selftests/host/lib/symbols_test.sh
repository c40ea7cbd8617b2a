#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# The symbols that the shared and the static libctfq export and import.  The manual must have every
# exported function.

# shellcheck source=selftests/support/host.sh
. selftests/support/host.sh

so=$top/build/libctfq.so.1
archive=$top/build/libctfq.a
grep -ohE '\bctfq__[a-z_]+\(' "$top"/include/ctfq/*.h |
	tr -d '(' | sort -u >declared
names() { awk '$2 ~ /^[A-Z]$/ && $2 != "A" { print $3 }' | sort; }

tap_equal "the shared library has the header's functions, with a version, and no others" \
	"$(sed 's/$/@@LIBCTFQ/' declared | sort)" \
	"$(nm -D --defined-only "$so" | sed 's/_[0-9]*$//' | names)"
tap_equal "so has the static one" "$(cat declared)" "$(nm --defined-only "$archive" | names)"
tap_contains "the soname" "[libctfq.so.1]" "$(readelf -d "$so")"
tap_equal "it neither prints nor exits" "" "$(nm -u "$archive" | awk '{ print $2 }' |
	grep -xE '_?exit|abort|std(out|err)|v?(err|warn)x?|perror|puts|(__)?v?printf(_chk)?')"
# last_id gives each dict in the process its own ID, so a type handle from one file is stale in
# another.
tap_equal "its only variable counts dicts" last_id \
	"$(objdump -t "$archive" | awk '/ O \.(bss|data)\t/ { print $NF }')"

for page in docs/library.md scripts/package/libctfq.3; do
	tap_equal "$page has every function" "" \
		"$(while read -r name; do grep -qw "$name" "$top/$page" || echo "$name"; done <declared)"
done
tap_equal "libctfq.3 formats cleanly" "" "$(groff -man -ww -z "$top/scripts/package/libctfq.3" 2>&1)"

for compiler in 'gcc -std=c99' 'g++ -x c++ -std=c++11'; do
	# shellcheck disable=SC2086
	tap_check "a user compiles with $compiler" $compiler -Wall -Wextra -Werror \
		-I"$top/include/uapi" -idirafter "$top/include" -fsyntax-only "$top/selftests/host/lib/user.c"
done
tap_done
