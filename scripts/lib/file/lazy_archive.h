/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Loading libarchive at the first use.  Its own header declares the functions. */
#ifndef CTFQ_LAZY_ARCHIVE_H
#define CTFQ_LAZY_ARCHIVE_H

/* That of every libarchive 3. */
#define LIBARCHIVE_SONAME "libarchive.so.13"

#endif /* CTFQ_LAZY_ARCHIVE_H */
