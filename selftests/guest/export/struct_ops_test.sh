#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# In the guest: the kernel runs congestion.bpf.c, a struct_ops program that has ctfq's header.

# shellcheck source=selftests/support/tap.sh
. ./tap.sh

setting=/proc/sys/net/ipv4/tcp_congestion_control
usual=$(cat $setting)

tap_check 'bpftool registers it' bpftool struct_ops register congestion.bpf.o
tap_check 'the kernel knows it by its name' sh -c "echo ctfq_reno >$setting"

ip link set lo up
python3 -c 'import socket
server = socket.create_server(("127.0.0.1", 4321))
client = socket.create_connection(server.getsockname())
server.accept()'
ip link set lo down
tap_contains 'it reads the port of a connection' '"lowest_port": 4321' \
	"$(bpftool map dump name congesti.data)"

echo "$usual" >$setting
tap_check 'bpftool unregisters it' bpftool struct_ops unregister name ctfq_reno
tap_done
