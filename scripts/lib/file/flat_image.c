// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Nothing in an Image says where its types are, so it is searched for headers.  A match
 * counts only if it opens as a dict and describes a kernel, and only if no other one differs.
 */
#include "core/decode/btf_sections.h"
#include "flat_image.h"
#include "scanner.h"

#define MAX_TRIES		64
#define MAX_BTF_HEADER_SIZE	256
#define MIN_KERNEL_TYPES_SIZE	SZ_64K

static bool defines_struct(const struct ctfq_dict *dict, const char *name)
{
	for (u32 id = 0; id < dict->nr_types; id++)
		if (ctfq_type(dict, id)->kind == CTFQ_KIND_STRUCT &&
		    !strcmp(ctfq_type_name(dict, id), name))
			return true;
	return false;
}

/*
 * A BPF program may have a task_struct, as some other kernel lays it out.  To read one it needs a
 * section "license", which its BTF names.  A kernel's types have that word too, but only they have
 * the struct with which a kernel parses its command line.
 */
static bool is_bpf_program(const struct ctfq_dict *dict, struct ctfq_bytes bytes)
{
	static const char section[] = "\0license";

	return memmem(bytes.data, bytes.size, section, sizeof(section)) &&
	       !defines_struct(dict, "obs_kernel_param");
}

int flat_image_try_dict(struct ctfq_opener *opener, struct ctfq_bytes *bytes, u32 *nr_tries)
{
	struct ctfq_opener unheard = { .quota = CTFQ_MAX_FILE_MEMORY };
	struct ctfq_bytes rest = *bytes;
	struct ctfq_dict *dict;
	int err;

	if (++*nr_tries > MAX_TRIES)
		return ctfq_open_error(opener, -EOVERFLOW,
				       "an image with more than %d headers of type data: use its vmlinux",
				       MAX_TRIES);
	bytes->size = 0;
	err = ctfq_dict_open(&unheard, &rest, &dict);
	if (err)
		return err == -ENOMEM ? contents_explain(opener, err) : 0;
	bytes->size = rest.data - bytes->data;
	if (!defines_struct(dict, "task_struct") || is_bpf_program(dict, *bytes))
		bytes->size = 0;
	ctfq_dict_free(dict);
	return 0;
}

static u32 btf_field(struct ctfq_bytes btf, size_t offset)
{
	return ctfq_get32(btf.data + offset, ctfq_get16(btf.data, true) == CTFQ_BTF_MAGIC);
}

/* BTF's magic number also occurs by chance, and in the small .BTF.ext of a BPF program. */
static bool has_kernels_btf_header(struct ctfq_bytes btf)
{
	u32 types_size;

	if (btf.size < CTFQ_BTF_SHORTEST_HEADER)
		return false;
	types_size = btf_field(btf, offsetof(struct ctfq_btf_header, types_size));
	return types_size >= MIN_KERNEL_TYPES_SIZE &&
	       !btf_field(btf, offsetof(struct ctfq_btf_header, types)) &&
	       btf_field(btf, offsetof(struct ctfq_btf_header, header_size)) <= MAX_BTF_HEADER_SIZE;
}

int flat_image_check_btf(struct ctfq_opener *opener, struct ctfq_bytes image)
{
	enum signature signature;
	struct ctfq_bytes btf;

	while ((signature = scan_for_signature(&image, &btf))) {
		struct ctfq_opener why = { .quota = CTFQ_MAX_FILE_MEMORY };
		struct ctfq_dict *dict;
		int err;

		if (signature != SIGNATURE_BTF || !has_kernels_btf_header(btf))
			continue;
		err = ctfq_dict_open(&why, &btf, &dict);
		if (!err)
			ctfq_dict_free(dict);
		else if (err != -ENOLINK)
			return ctfq_open_error(opener, err, "the BTF in a kernel Image: %s", why.message);
	}
	return 0;
}

int flat_image_find(struct ctfq_opener *opener, struct ctfq_bytes image,
		    enum payload_format format, struct ctfq_bytes *types)
{
	struct ctfq_bytes ctf = {}, btf = {}, dict;
	enum signature signature;
	u32 nr_tries = 0;

	while ((signature = scan_for_signature(&image, &dict))) {
		struct ctfq_bytes *found;
		int err;

		if (signature == SIGNATURE_CTF && format != PAYLOAD_BTF)
			found = &ctf;
		else if (signature == SIGNATURE_BTF && format != PAYLOAD_CTF)
			found = &btf;
		else
			continue;
		err = flat_image_try_dict(opener, &dict, &nr_tries);
		if (err)
			return err;
		if (dict.size && found->size && !bytes_equal(dict, *found))
			return ctfq_open_error(opener, -ENOTUNIQ, TWO_KERNELS);
		if (dict.size)
			*found = dict;
	}
	*types = ctf.size ? ctf : btf;
	return 0;
}
