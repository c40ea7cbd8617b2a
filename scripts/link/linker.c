// SPDX-License-Identifier: GPL-2.0-or-later
/* Merges units, each the types of one source file or input dict, and writes them as one dict. */
#include <err.h>

#include "core/decode/ctf_format.h"
#include "lib/file/btf_note_format.h"
#include "linker.h"
#include "merge/hidden.h"
#include "merge/merge.h"
#include "read/dict.h"
#include "write/reopen.h"
#include "write/writer.h"

void linker_init(struct linker *linker, bool compress)
{
	*linker = (struct linker){ .parent_name = CTF_LD_PARENT, .compress = compress };
	known_init(&linker->known);
}

void linker_free(struct linker *linker)
{
	known_free(&linker->known);
	symbols_free(&linker->symbols);
	origins_free(&linker->origins);
	symbols_free(&linker->parent_symbols);
	lender_free(&linker->parent_marks);
	free(linker->btf_notes.data);
}

static bool check_target(struct linker *linker, const struct unit *unit, const char *path)
{
	if (linker->has_target && unit->big_endian != linker->big_endian) {
		warnx("%s: its byte order differs from that of the earlier inputs", path);
		return false;
	}
	if (linker->pointer_size && unit->pointer_size &&
	    unit->pointer_size != linker->pointer_size) {
		warnx("%s: its pointers have %u bytes, and those of the earlier inputs %u", path,
		      unit->pointer_size, linker->pointer_size);
		return false;
	}
	linker->has_target = true;
	linker->big_endian = unit->big_endian;
	if (unit->pointer_size)
		linker->pointer_size = unit->pointer_size;
	return true;
}

static bool refuse_cycle(const char *path)
{
	warnx("%s: a type is made of itself", path);
	return false;
}

static const char *label_of(const struct ctfq_dict *dict)
{
	return dict->nr_labels ? ctfq_row_name(dict, &dict->labels, 0) : "";
}

static bool inherit(struct linker *linker, struct unit *unit, const char *path)
{
	struct order order;

	/* A child must not use type 0, which among parameters means "...". */
	graph_node(&unit->graph, node_of_dict_id(0))->kind = CTFQ_KIND_NONE;
	if (!graph_anchor_and_order(&unit->graph, &order))
		return refuse_cycle(path);
	known_inherit(&linker->known, &unit->graph, &order);
	symbols_add(&linker->parent_symbols, unit, NULL);
	lender_init(&linker->parent_marks, LEND_MARKS, &linker->known.graph);
	free(order.ids);
	return true;
}

bool linker_set_parent(struct linker *linker, const struct ctfq_dict *dict, const char *path)
{
	struct unit unit;
	bool ok;

	if (dict->parent || dict->dialect != CTFQ_DIALECT_GNU_V3 ||
	    strncmp(label_of(dict), CTFQ_LINK_LABEL, strlen(CTFQ_LINK_LABEL))) {
		warnx("%s: not a parent that ctfq-link wrote", path);
		return false;
	}
	linker->parent = dict;
	unit_init(&unit);
	ok = read_dict(&unit, &(struct dict_source){ .dict = dict, .path = path }) &&
	     check_target(linker, &unit, path) && inherit(linker, &unit, path);
	unit_free(&unit);
	return ok;
}

bool linker_add_unit(struct linker *linker, struct unit *unit, const char *path, u32 **merged)
{
	u32 *known_as;

	if (!check_target(linker, unit, path))
		return false;
	if (linker->lender)
		lend(linker->lender, unit);
	else if (linker->parent)
		lend(&linker->parent_marks, unit);
	known_as = merge_unit(&linker->known, &unit->graph);
	if (!known_as)
		return refuse_cycle(path);
	symbols_add(&linker->symbols, unit, known_as);
	origins_add(&linker->origins, unit, known_as);
	if (merged)
		*merged = known_as;
	else
		free(known_as);
	return true;
}

static void add_notes(struct linker *linker, const char *notes)
{
	if (notes && *notes)
		buffer_add(&linker->btf_notes, notes, strlen(notes));
}

void linker_add_btf_notes(struct linker *linker, const struct input *input)
{
	const struct ctfq_dict *dict;

	ctfq_catalog_for_each(input->catalog, dict) {
		add_notes(linker, input_btf_notes(input, dict));
		for (u32 i = 0; i < dict->nr_labels; i++)
			add_notes(linker, notes_in_label(ctfq_row_name(dict, &dict->labels, i)));
	}
}

static bool open_written(const struct linker *linker, const struct buffer *out,
			 struct ctfq_dict **opened)
{
	char why[CTFQ_MESSAGE_SIZE];
	struct ctfq_dict *dict = reopen(out->data, out->size, linker->parent, why);

	if (!dict) {
		warnx("ctfq would refuse the dict: %s", why);
		return false;
	}
	if (opened)
		*opened = dict;
	else
		ctfq_dict_free(dict);
	return true;
}

bool linker_write(struct linker *linker, const char *build_id, struct buffer *out,
		  struct ctfq_dict **opened)
{
	struct writer_options options = {
		.parent_label = linker->parent ? label_of(linker->parent) : NULL,
		.parent_name = linker->parent_name,
		.build_id = build_id,
		.origins = &linker->origins,
		.btf_notes = &linker->btf_notes,
		.from_kernel_btf = linker->from_kernel_btf,
		.big_endian = linker->big_endian,
		.compress = linker->compress,
	};
	bool ok;

	merge_finish(&linker->known);
	copy_hidden_definitions(&linker->known, &linker->origins);
	options.long_node = known_find_or_add_long(&linker->known, linker->pointer_size);
	if (linker->omit)
		symbols_omit(&linker->symbols, linker->omit);
	if (linker->partial)
		symbols_keep_all(&linker->symbols, &linker->known.graph);
	else
		symbols_choose(&linker->symbols, &linker->known.graph,
			       linker->parent ? &linker->parent_symbols : NULL);
	origins_make_labels(&linker->origins, &linker->known, &linker->symbols, linker->partial);
	ok = write_dict(out, &linker->known, &linker->symbols, &options);

	known_forget_own(&linker->known);
	symbols_free(&linker->symbols);
	origins_forget_own(&linker->origins);
	linker->btf_notes.size = 0;
	return ok && open_written(linker, out, opened);
}
