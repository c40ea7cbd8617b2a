/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The kernel's CTF as a file in the firmware path. */
#ifndef CTFQ_FIRMWARE_H
#define CTFQ_FIRMWARE_H

#include "blob.h"

/* The dict's name where no build ID is part of it, as in the image. */
#define CTFQ_PLAIN_FIRMWARE "ctfq/vmlinux.ctf"

bool ctfq_firmware_may_exist(const char *name);
int ctfq_firmware_request(struct ctfq_opener *opener, const char *name, struct ctfq_blob *blob);
int ctfq_firmware_find(struct ctfq_opener *opener, bool chosen, struct ctfq_blob *blob);

#endif /* CTFQ_FIRMWARE_H */
