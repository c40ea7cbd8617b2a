/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Following other modules as they come and go. */
#ifndef CTFQ_MODULES_H
#define CTFQ_MODULES_H

int ctfq_modules_init(void);
void ctfq_modules_exit(void);

#endif /* CTFQ_MODULES_H */
