/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Removing the bodies of inline functions from preprocessed C. */
#ifndef CTFQ_LINK_HEADERS_INLINE_BODIES_H
#define CTFQ_LINK_HEADERS_INLINE_BODIES_H

/* Overwrites each body in @text with spaces.  Its braces, line ends and directives stay. */
void blank_inline_bodies(char *text);

#endif /* CTFQ_LINK_HEADERS_INLINE_BODIES_H */
