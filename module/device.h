/* SPDX-License-Identifier: GPL-2.0-or-later */
/* /dev/ctfq */
#ifndef CTFQ_DEVICE_H
#define CTFQ_DEVICE_H

int ctfq_device_init(void);
void ctfq_device_exit(void);

#endif /* CTFQ_DEVICE_H */
