// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Reno as a BPF program, built with `ctfq header`.  The kernel aligns struct tcp_congestion_ops
 * to a cache line, so the header has to pad it.  The tcp_reno_* functions are kfuncs.
 */
#include "vmlinux.h"

#include <bpf/bpf_helpers.h>

SEC("license") char _license[] = "GPL";

/* The lowest local port of the sockets that have used this algorithm. */
unsigned int lowest_port = 65536;

SEC("struct_ops/init") void init(u64 *arguments)
{
	struct sock *socket = (struct sock *)arguments[0];

	if (socket->__sk_common.skc_num < lowest_port)
		lowest_port = socket->__sk_common.skc_num;
}

SEC("struct_ops/ssthresh") u32 ssthresh(u64 *arguments)
{
	return tcp_reno_ssthresh((struct sock *)arguments[0]);
}

SEC("struct_ops/cong_avoid") void cong_avoid(u64 *arguments)
{
	tcp_reno_cong_avoid((struct sock *)arguments[0], arguments[1], arguments[2]);
}

SEC("struct_ops/undo_cwnd") u32 undo_cwnd(u64 *arguments)
{
	return tcp_reno_undo_cwnd((struct sock *)arguments[0]);
}

SEC(".struct_ops") struct tcp_congestion_ops ctfq_reno = {
	.init = (void *)init,
	.ssthresh = (void *)ssthresh,
	.cong_avoid = (void *)cong_avoid,
	.undo_cwnd = (void *)undo_cwnd,
	.name = "ctfq_reno",
};
