#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
#
# Sourced by the scripts beside it.
# shellcheck disable=SC2034

top=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
cache=${CTFQ_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/ctfq}
source_tree=$cache/linux-source-6.12
mkdir -p "$cache"

say() { printf '%s\n' "$*" >&2; }
die() { say "${0##*/}: $*"; exit 1; }

# lock NAME: one process at a time fills that part of the cache.
lock() {
	exec 9>"$cache/$1.lock"
	flock 9
}

# unpack DIRECTORY [APT OPTION...] PACKAGE...: the packages' files, without installing them.
unpack() {
	local directory=$1 package
	shift

	rm -rf "$directory.new"
	mkdir -p "$directory.new"
	(cd "$directory.new" && apt-get -qq -o APT::Sandbox::User="$(id -un)" download "$@")
	for package in "$directory.new"/*.deb; do
		dpkg -x "$package" "$directory.new"
		rm "$package"
	done
	rm -rf "$directory"
	mv "$directory.new" "$directory"
}
