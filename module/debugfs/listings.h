/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The files that list one dict's types, members and symbols. */
#ifndef CTFQ_LISTINGS_H
#define CTFQ_LISTINGS_H

#include <linux/debugfs.h>

void ctfq_listings_create(struct dentry *directory, u32 id);

#endif /* CTFQ_LISTINGS_H */
