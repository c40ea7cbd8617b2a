/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The source's types as a CTF dict or archive. */
#ifndef CTFQ_EXPORT_CTF_H
#define CTFQ_EXPORT_CTF_H

#include "link/graph/buffer.h"

/* The dict of this @name, or with NULL an archive.  Returns false after failing the reply. */
bool export_ctf(const char *name, struct buffer *out);

#endif /* CTFQ_EXPORT_CTF_H */
