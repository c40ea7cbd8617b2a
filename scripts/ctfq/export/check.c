// SPDX-License-Identifier: GPL-2.0-or-later
/* An export is written only if ctfq can open it. */
#include "check.h"
#include "ctfq/output/reply.h"
#include "link/write/reopen.h"

bool check_opens(const void *data, size_t size, struct ctfq_dict **base)
{
	char why[CTFQ_MESSAGE_SIZE];
	struct ctfq_dict *dict = reopen(data, size, *base, why);

	if (!dict)
		return fail_setup(EBADMSG, "ctfq would refuse the export: %s", why);
	if (*base)
		ctfq_dict_free(dict);
	else
		*base = dict;
	return true;
}
