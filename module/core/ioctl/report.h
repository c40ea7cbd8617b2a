/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The ioctls that take a struct ctfq_report. */
#ifndef CTFQ_REPORT_H
#define CTFQ_REPORT_H

#include "core/dict/scope.h"

int ctfq_report(const struct ctfq_view *view, unsigned int command, struct ctfq_report *report);

#endif /* CTFQ_REPORT_H */
