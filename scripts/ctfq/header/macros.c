// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Keeping a header's identifiers from being taken for a compiler's macros, or for keywords of C23
 * or C++.
 *
 * Which macros there are depends on the compiler, the target and the options.  So
 * each identifier that could be one is undefined for the length of the header.
 */
#include <ctype.h>
#include <search.h>

#include "macros.h"

/* gcc 13 and clang 15 have the keywords while their __STDC_VERSION__ is still a draft's. */
#define ELIF_C23 \
	"#elif defined(__STDC_VERSION__) && __STDC_VERSION__ > 201710L && \\\n" \
	"\t(__STDC_VERSION__ >= 202311L || (defined(__GNUC__) && __GNUC__ >= 13) || \\\n" \
	"\t (defined(__clang_major__) && __clang_major__ >= 15))\n"

struct macro {
	const char *name;
	bool is_c23_keyword;
	bool is_cxx_keyword;
	struct macro *older;
};

/* Before C23, these keywords were ordinary identifiers or macros. */
static const char *const c23_keywords[] = {
	"alignas", "alignof", "bool", "constexpr", "false", "nullptr", "static_assert",
	"thread_local", "true", "typeof_unqual", NULL
};

/* C++ has these too, besides most of C23's.  g++ declares std before it reads a file. */
static const char *const cxx_keywords[] = {
	"catch", "char8_t", "char16_t", "char32_t", "class", "co_await", "co_return", "co_yield",
	"concept", "const_cast", "consteval", "constinit", "contract_assert", "decltype", "delete",
	"dynamic_cast", "explicit", "export", "friend", "mutable", "namespace", "new", "noexcept",
	"operator", "private", "protected", "public", "reinterpret_cast", "requires", "static_cast",
	"std", "template", "this", "throw", "try", "typeid", "typename", "using", "virtual",
	"wchar_t", "__decltype", "__nullptr", "__underlying_type", NULL
};

/* Names that C does not reserve, but that compilers for some of Linux's targets predefine. */
static const char *const system_names[] = {
	"LANGUAGE_C", "MIPSEB", "MIPSEL", "PPC", "R3000", "R4000", "_mips", "i386", "linux",
	"mc68000", "mc68010", "mc68020", "mc68030", "mc68040", "mc68060", "mc68332", "mcpu32",
	"mips", "pixel", "powerpc", "sparc", "sun", "unix", "vector", NULL
};

/* The typedefs that <stdarg.h> has too.  For BPF they are of another type than the kernel's. */
static const char *const stdarg_names[] = { "va_list", "__gnuc_va_list", NULL };

bool is_among(const char *text, const char *const *words)
{
	for (; *words; words++)
		if (*text == **words && !strcmp(text, *words))
			return true;
	return false;
}

/* Whether C reserves the identifier for the compiler. */
static bool is_reserved(const char *text)
{
	return text[0] == '_' && (text[1] == '_' || isupper((u8)text[1]));
}

static int compare(const void *a, const void *b)
{
	return strcmp(((const struct macro *)a)->name, ((const struct macro *)b)->name);
}

void macros_note(struct macros *macros, const char *identifier)
{
	struct macro key = { identifier, is_among(identifier, c23_keywords), .older = macros->newest };
	struct macro *macro;

	/* C++ compilers keep adding type traits, such as __is_class. */
	key.is_cxx_keyword = key.is_c23_keyword || is_among(identifier, cxx_keywords) ||
			     !strncmp(identifier, "__is_", strlen("__is_"));
	if (!key.is_cxx_keyword && !is_reserved(identifier) && !is_among(identifier, system_names) &&
	    !is_among(identifier, stdarg_names))
		return;
	if (tfind(&key, &macros->tree, compare))
		return;
	macro = pool_alloc(sizeof(*macro));
	*macro = key;
	must_have(tsearch(macro, &macros->tree, compare));
	macros->newest = macro;
}

static void hide(const struct macros *macros, FILE *out, bool keywords)
{
	for (const struct macro *macro = macros->newest; macro; macro = macro->older)
		if (macro->is_cxx_keyword == keywords)
			fprintf(out, "#pragma push_macro(\"%s\")\n#undef %s\n", macro->name,
				macro->name);
}

static const char helpers[] =
	"#pragma push_macro(\"_Bool\")\n"
	"#undef _Bool\n"
	"#ifdef __cplusplus\n"
	"typedef decltype(0 == 0) _Bool;\n"
	"#define " CXX_NAME "(name) name##" CXX_SUFFIX "\n"
	"#define " CXX_GLOBAL " ::\n"
	"#define " CXX_EMPTY "(name) char name[0];\n"
	"#define " CXX_ENUM_BASE " : int\n"
	"#else\n"
	"#define " CXX_NAME "(name) name\n"
	"#define " CXX_GLOBAL "\n"
	"#define " CXX_EMPTY "(name)\n"
	"#define " CXX_ENUM_BASE "\n"
	"#if defined(__bpf__) && defined(__clang__)\n"
	"#if !__is_identifier(__int8)\n"
	"#define " MS_EXTENSIONS "\n"
	"#endif\n"
	"#endif\n"
	"#endif\n";

/*
 * Under C23 and C++ the kernel's own bool, class and so on are renamed, so that its uses of them
 * still compile.  Once the macros are restored, those words are the language's own.
 */
void macros_hide(const struct macros *macros, FILE *out)
{
	fputs(helpers, out);
	hide(macros, out, true);
	fputs("#ifdef __cplusplus\n", out);
	for (const struct macro *macro = macros->newest; macro; macro = macro->older)
		if (macro->is_cxx_keyword)
			fprintf(out, "#define %s %s" CXX_SUFFIX "\n", macro->name, macro->name);
	fputs(ELIF_C23, out);
	for (const struct macro *macro = macros->newest; macro; macro = macro->older)
		if (macro->is_c23_keyword)
			fprintf(out, "#define %s %s" C23_SUFFIX "\n", macro->name, macro->name);
	fputs("#endif\n", out);
	/* The other macros are hidden last, because the test for C23 may use some of them. */
	hide(macros, out, false);
	for (const struct macro *macro = macros->newest; macro; macro = macro->older)
		if (is_among(macro->name, stdarg_names))
			fprintf(out, "#ifdef __bpf__\ntypedef __builtin_va_list %s;\n#define %s %s___kernel\n#endif\n",
				macro->name, macro->name, macro->name);
}

void macros_restore(const struct macros *macros, FILE *out)
{
	for (const struct macro *macro = macros->newest; macro; macro = macro->older)
		fprintf(out, "#pragma pop_macro(\"%s\")\n", macro->name);
	fputs("#pragma pop_macro(\"_Bool\")\n", out);
}

void macros_free(struct macros *macros)
{
	tdestroy(macros->tree, pool_leave);
}
