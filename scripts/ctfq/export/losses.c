// SPDX-License-Identifier: GPL-2.0-or-later
/* What an export could not keep. */
#include <err.h>

#include "ctfq/output/reply.h"
#include "link/graph/buffer.h"
#include "link/graph/names.h"
#include "losses.h"

/* A warning lists this many names.  With --json, all are listed. */
#define MAX_NAMES_SHOWN 4

static const struct {
	const char *key;
	const char *text;
	/* The loss changes no offset, size or value, so it is a note and not a warning. */
	bool is_note;
} kinds[NR_LOSSES] = {
	[LOSS_WRAPPED] = { "wrapped",
		"a struct that was too large for its producer is only declared" },
	[LOSS_ARRAY_ORDER] = { "array_order",
		"an array whose dimensions may be reversed has only its size (see --array-order)" },
	[LOSS_MODULE] = { "module", "a module without type data has an empty dict" },
	[LOSS_UNLOADED] = { "unloaded",
		"a module that is not loaded, and whose types are not installed, has an empty dict", true },
	[LOSS_MEMBER_ALIGNMENT] = { "member_alignment",
		"a member's own declared alignment is left out", true },
	[LOSS_TYPE] = { "type",
		"a type that BTF cannot hold is an empty struct of its size, or of none if that is unknown" },
	[LOSS_OPAQUE] = { "opaque", "a type whose members are unknown has none in BTF" },
	[LOSS_LARGE_STRUCT] = { "large_struct",
		"BTF cannot hold a size of 4 GiB or more, so the type is only declared" },
	[LOSS_MEMBER] = { "member", "a member that BTF cannot hold is left out" },
	[LOSS_ENUMERATOR] = { "enumerator", "an enumerator that BTF cannot hold is left out" },
	[LOSS_ARGUMENTS] = { "arguments",
		"BTF cannot say that the compiler has changed a function's arguments or result" },
	[LOSS_TAG] = { "tag", "a declaration tag is left out, since the export lacks what it is on" },
	[LOSS_ALIGNMENT] = { "alignment", "BTF has no declared alignment", true },
	[LOSS_VECTOR] = { "vector", "in BTF a vector is an array", true },
	[LOSS_SCOPE] = { "scope", "in BTF a type from inside a function is at file scope", true },
	[LOSS_PERCPU] = { "percpu", "in BTF a per-CPU variable is a plain one", true },
};

struct place {
	u32 name;
	u32 item;
};

static DECLARE_VECTOR(struct place, places[NR_LOSSES]);

void loss_add(enum loss loss, u32 name, u32 item)
{
	vector_add(&places[loss], ((struct place){ name, item }));
}

void losses_forget(void)
{
	for (int loss = 0; loss < NR_LOSSES; loss++)
		places[loss].count = 0;
}

static const char *text_of(struct place place)
{
	const char *name = place.name ? name_text(place.name) : "(unnamed)";

	return place.item ? pool_printf("%s.%s", name, name_text(place.item)) : name;
}

static void warn_about(enum loss loss)
{
	size_t count = places[loss].count, shown = min_t(size_t, count, MAX_NAMES_SHOWN);
	const char *names = text_of(places[loss].at[0]);

	for (size_t i = 1; i < shown; i++)
		names = pool_printf("%s, %s", names, text_of(places[loss].at[i]));
	if (shown < count)
		names = pool_printf("%s and %zu more", names, count - shown);
	warnx("%s: %s: %s", kinds[loss].is_note ? "note" : "warning", kinds[loss].text,
	      printable(names));
}

static void put_json(enum loss loss)
{
	json_open(NULL, '{');
	json_string("loss", kinds[loss].key);
	json_string("message", kinds[loss].text);
	json_open("names", '[');
	for (size_t i = 0; i < places[loss].count; i++)
		json_string(NULL, text_of(places[loss].at[i]));
	json_close(']');
	json_close('}');
}

void losses_report(void)
{
	json_open("losses", '[');
	for (int loss = 0; loss < NR_LOSSES; loss++) {
		if (!places[loss].count)
			continue;
		if (reply_in_json)
			put_json(loss);
		else
			warn_about(loss);
	}
	json_close(']');
}
