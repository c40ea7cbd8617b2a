// SPDX-License-Identifier: GPL-2.0-or-later
/* The source's types as raw BTF.  A module's is split from the base as that is exported. */
#include "btf.h"
#include "btf_types.h"
#include "ctfq/output/reply.h"
#include "losses.h"

struct export {
	struct merger merger;
	struct btf_ids ids;
	struct btf *base;
	struct btf *split;
};

static bool libbpf_succeeded(int err)
{
	return !err || fail_setup(-err, "libbpf cannot make the BTF: %s", strerror(-err));
}

static bool make_base(struct export *export)
{
	bool big_endian = export->merger.big_endian;

	export->base = btf__new_empty();
	if (!export->base)
		return libbpf_succeeded(-errno);
	btf__set_endianness(export->base, big_endian ? BTF_BIG_ENDIAN : BTF_LITTLE_ENDIAN);
	return libbpf_succeeded(add_btf_types(export->base, &export->ids, &export->merger));
}

static bool make_split(struct export *export, const struct libctfq_dict *module)
{
	losses_forget();
	merger_inherit(&export->merger, NULL);
	if (!merger_read_module(&export->merger, module))
		return false;
	export->split = btf__new_empty_split(export->base);
	if (!export->split)
		return libbpf_succeeded(-errno);
	btf__set_endianness(export->split, btf__endianness(export->base));
	return libbpf_succeeded(add_btf_types(export->split, &export->ids, &export->merger));
}

static bool add_bytes(struct buffer *out, const struct btf *btf)
{
	u32 size;
	const void *data = btf__raw_data(btf, &size);

	if (!data)
		return libbpf_succeeded(-errno);
	buffer_add(out, data, size);
	return true;
}

bool export_btf(const char *name, struct buffer *out)
{
	struct export export = {};
	struct family family;
	bool ok = name ? family_of_name(&family, name) : family_of_main(&family);

	if (!ok)
		return false;
	ok = merger_read_base(&export.merger, &family) && make_base(&export);
	if (ok && family.modules[0])
		ok = make_split(&export, family.modules[0]);
	merger_free(&export.merger);
	free(export.ids.of_node.at);

	ok = ok && add_bytes(out, export.split ?: export.base);
	btf__free(export.split);
	btf__free(export.base);
	return ok;
}
