/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where BTF's sections are, and how long its records are. */
#ifndef CTFQ_BTF_SECTIONS_H
#define CTFQ_BTF_SECTIONS_H

#include "btf_format.h"
#include "build.h"

struct ctfq_btf_sections {
	struct ctfq_bytes types;
	struct ctfq_bytes strings;
	/* Whole entries of struct ctfq_btf_layout; often none. */
	struct ctfq_bytes layouts;
	bool big_endian;
};

/* A 32-bit field of the struct ctfq_btf_@part at @at. */
#define ctfq_btf_get(sections, at, part, field) \
	ctfq_get32((at) + offsetof(struct ctfq_btf_##part, field), (sections)->big_endian)

bool ctfq_is_btf(const struct ctfq_bytes *input);
int ctfq_btf_find_sections(struct ctfq_opener *opener, struct ctfq_bytes *input,
			   struct ctfq_btf_sections *sections);
void ctfq_btf_inherit_layouts(struct ctfq_btf_sections *sections, const struct ctfq_dict *parent);
bool ctfq_btf_layout_of(const struct ctfq_btf_sections *sections, u32 kind,
			struct ctfq_btf_layout *layout);
u32 ctfq_btf_record_size(const struct ctfq_btf_sections *sections, u32 info);

/* Split BTF takes even the empty name from its base. */
static inline bool ctfq_btf_is_split(const struct ctfq_btf_sections *sections)
{
	return !sections->strings.size || sections->strings.data[0];
}

#endif /* CTFQ_BTF_SECTIONS_H */
