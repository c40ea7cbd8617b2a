/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The ELF notes that sysfs shows for the kernel and for each module. */
#ifndef CTFQ_NOTES_H
#define CTFQ_NOTES_H

#include "opener.h"

/* The GNU build ID among @notes, which are in this machine's byte order; empty if there is none. */
struct ctfq_bytes ctfq_notes_build_id(struct ctfq_bytes notes);

#endif /* CTFQ_NOTES_H */
