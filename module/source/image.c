// SPDX-License-Identifier: GPL-2.0-or-later
/* Finding built-in firmware without taking a file of the same name for it. */
#include <linux/firmware.h>

#include "firmware.h"
#include "image.h"

/* The one function that looks only in the image is exported in this namespace. */
CTFQ_IMPORT_NAMESPACE("TEST_FIRMWARE");

/*
 * For a kernel that lacks that function.  What the loader finds is built in if
 * there is no such file.  It may log a miss, so a kernel with BTF asks only if
 * the user has @chosen this source.
 */
static int find_through_loader(struct ctfq_opener *opener, bool chosen, struct ctfq_blob *blob)
{
	if (!chosen && IS_ENABLED(CONFIG_DEBUG_INFO_BTF))
		return -ENOENT;
	if (ctfq_firmware_may_exist(CTFQ_PLAIN_FIRMWARE))
		return -ENOENT;
	return ctfq_firmware_request(opener, CTFQ_PLAIN_FIRMWARE, blob);
}

int ctfq_image_find(struct ctfq_opener *opener, bool chosen, struct ctfq_blob *blob)
{
	struct firmware builtin;

	if (!CTFQ_EXPORTS_FIRMWARE_REQUEST_BUILTIN)
		return find_through_loader(opener, chosen, blob);
	if (!ctfq_builtin_firmware(&builtin, CTFQ_PLAIN_FIRMWARE))
		return -ENOENT;
	*blob = (struct ctfq_blob){
		.bytes = { builtin.data, builtin.size },
		.name = CTFQ_PLAIN_FIRMWARE,
	};
	return 0;
}
