# SPDX-License-Identifier: GPL-2.0-or-later
"""The types from ctfq's drgn plugin, against those that drgn itself makes from DWARF."""
import errno
import re
import struct
import sys
import unittest
import unittest.mock

import drgn

import ctfq
import ctfq.drgn
import tap
from ctfq.drgn import _identity
from ctfq.drgn._finders import Finders
from ctfq.drgn._kallsyms import Kallsyms
from ctfq.drgn._scopes import Scopes
from host import compile_sample, link, output, scratch_directory

KERNEL_BUILD = sys.argv[1]
KEYWORDS = {ctfq.Kind.STRUCT: "struct ", ctfq.Kind.UNION: "union ", ctfq.Kind.ENUM: "enum ",
            ctfq.Kind.TYPEDEF: ""}


def setUpModule():
    global work
    work = scratch_directory()


def from_dwarf(path):
    prog = drgn.Program(drgn.host_platform)
    prog.extra_module("file", create=True).try_file(path, force=True)
    return prog


def from_ctfq(source):
    """Avoids ctfq.drgn.attach(), which wants a kernel's memory.  Types do not need that."""
    prog = drgn.Program(drgn.host_platform)
    Finders(prog, Scopes(source)).register()
    return prog


def facts(type):
    """Describes a type, but not the named types in it.  ctfq cannot tell [0] from []."""
    result = [str(type).replace("[0]", "[]")]
    while type.kind == drgn.TypeKind.TYPEDEF:
        type = type.type
    if type.kind == drgn.TypeKind.INT:
        result += type.size, type.is_signed
    elif type.kind == drgn.TypeKind.ENUM and type.is_complete():
        result += type.type.size, type.type.is_signed, type.enumerators
    elif type.kind in (drgn.TypeKind.STRUCT, drgn.TypeKind.UNION) and type.is_complete():
        result += type.size, [(m.bit_offset, m.bit_field_size, None if m.name else facts(m.type))
                              for m in type.members]
    return result


def alignment(type):
    """drgn's alignof(), or None where it errs: it ignores packing, and a typedef's alignment."""
    if type.kind == drgn.TypeKind.TYPEDEF:
        return None
    try:
        return None if drgn.sizeof(type) % drgn.alignof(type) else drgn.alignof(type)
    except TypeError:
        return None


class Sample(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        program = compile_sample(work / "program", "-g")
        cls.dwarf = from_dwarf(program)
        cls.prog = from_ctfq(ctfq.open(link(work / "sample.ctf", program)))

    def test_types(self):
        for name in ("struct shape", "struct padded", "enum wide", "enum top", "enum small", "int",
                     "unsigned long", "_Bool", "double"):
            self.assertEqual(facts(self.prog.type(name)), facts(self.dwarf.type(name)))

    def test_a_value(self):
        data = bytes(range(drgn.sizeof(self.dwarf.type("struct shape"))))
        ours, theirs = (drgn.Object.from_bytes_(prog, "struct shape", data)
                        for prog in (self.prog, self.dwarf))
        self.assertEqual(ours.value_(), theirs.value_())

    def test_a_flexible_array_has_no_length(self):
        self.assertEqual(str(self.prog.type("struct message")),
                         str(self.dwarf.type("struct message")))

    def test_constants(self):
        for name in "LOWEST", "TOP", "SMALL":
            self.assertEqual(str(self.prog.constant(name)), str(self.dwarf.constant(name)))

    def test_a_forward_is_incomplete_and_not_found_by_name(self):
        self.assertFalse(self.prog.type("struct shape").member("opaque").type.type.is_complete())
        self.assertRaises(LookupError, self.prog.type, "struct undefined")

    def test_what_drgn_cannot_hold_is_an_error(self):
        wave = self.prog.type("struct wave")
        self.assertEqual(wave.member("n").offset, struct.calcsize("dd"))
        with self.assertRaisesRegex(ctfq.Error, "complex") as caught:
            wave.member("z").type
        self.assertEqual(caught.exception.errno, errno.ENODATA)


class Doubts(unittest.TestCase):
    def setUp(self):
        self.prog = from_ctfq(ctfq.open(compile_sample(work / "lossy.o", "-gctf", "-c")))

    def test_a_member_that_may_be_misplaced_is_an_error_when_it_is_used(self):
        padded = drgn.Object(self.prog, "struct padded", address=0)
        self.assertRaisesRegex(Exception, "struct padded.first: gcc puts", padded.member_, "first")

    def test_or_a_warning_if_guesses_are_accepted(self):
        ctfq.drgn.accept_guesses(self.prog)
        padded = drgn.Object(self.prog, "struct padded", address=0)
        with self.assertWarnsRegex(ctfq.DoubtWarning, "struct padded.first: gcc puts"):
            padded.first

    def test_a_gap_that_alignment_explains_is_no_error(self):
        with self.assertWarnsRegex(ctfq.DoubtWarning, "struct shape.tag"):
            self.assertEqual(drgn.Object(self.prog, "struct shape", address=0).tag.address_, 0)

    def test_an_enumerator_whose_sign_was_lost(self):
        self.assertRaisesRegex(ctfq.Error, "negative or large", self.prog.constant, "TOP")
        self.assertRaisesRegex(ctfq.Error, "negative or large", self.prog.type, "enum top")


class Disagreement(unittest.TestCase):
    def test_a_struct_on_which_its_holders_disagree_has_no_size(self):
        objects = []
        for name, member in ("one", "int i"), ("two", "long l[4]"):
            source = work / f"{name}.c"
            source.write_text(f"struct far {{ {member}; }};"
                              f"struct near {{ struct far *far; }} {name};")
            objects.append(source.with_suffix(".o"))
            output("gcc", "-g", "-c", "-o", objects[-1], source)
        prog = from_ctfq(ctfq.open(link(work / "both.ctf", *objects)))
        with self.assertLogs("drgn", "WARNING") as logs:
            far = drgn.Object(prog, prog.type("struct near").member("far").type, 4096)
        self.assertRegex(logs.output[0], "struct far.*disagree.*accept_guesses")
        self.assertIsNone(far.type_.type.size)
        for use in (lambda: drgn.sizeof(far.type_.type), lambda: drgn.alignof(far.type_.type),
                    lambda: far + 1, lambda: far[1]):
            self.assertRaisesRegex(TypeError, "incomplete", use)


class Alignment(unittest.TestCase):
    TYPES = {
        "struct callback_head": "{ void *next; } ALIGNED(8)",
        "struct plain": "{ char c; short s; int i; }",
        "struct bytes": "{ char c[8]; }",
        "struct holed": "{ char c; int i; }",
        "struct tail": "{ long l; unsigned int bits: 3; }",
        "union tailed": "{ char c[5]; int i; }",
        # Packed and unpacked structs with one layout.  Only the padding of a struct that holds them
        # shows which is which.
        "struct pair": "{ long a, b; }",
        "struct packed_pair": "{ long a, b; } PACKED",
        "struct pairs": "{ char c; struct pair p[2][2]; char d[8]; struct packed_pair q; }",
        "struct counters": "{ char c; const count_t a; packed_count_t b; }",
        "struct inner": "{ long l; }",
        "struct middle": "{ struct inner in; int i, j; }",
        "struct outer": "{ int i; struct { struct middle m; }; }",
        "struct last": "{ long l; }",
        "struct by_tail": "{ struct last l; int i; }",
        # Padding that has another cause than the packed type.
        "struct beside": "{ struct packed_pair p; long l; char c; }",
        "struct raised": "{ char c; struct packed_pair p ALIGNED(8); }",
        "struct raised_by_typedef": "{ char c; raised_t r; }",
        "struct unnamed_bits": "{ int a: 1, : 31; int b; } PACKED",
        "struct reserved": "{ int a; long : 64; int b; struct packed_pair p; } PACKED",
        "struct packed_holder": "{ struct holed h; } PACKED",
        "struct packed_member": "{ char c; int i; long l PACKED; }",
        "struct not_lowered": "{ long l; } ALIGNED(2)",
        "struct flexible": "{ char c; long rest[]; }",
        "struct line": "{ int i; } ALIGNED(64)",
        "struct holder": "{ char c; struct line lines[2]; }",
        "struct by_member": "{ char c; int i ALIGNED(32); }",
        "struct by_typedef": "{ int i; loose_t l; }",
        "struct packed_odd": "{ char c; int i; } PACKED",
        "struct packed_even": "{ short s; int i; } PACKED",
        "struct packed_bits": "{ unsigned int low: 30, high: 30; } PACKED",
        "struct packed_aligned": "{ char c; long l; } PACKED ALIGNED(4)",
        "struct wave": "{ float _Complex z; char c; }",
        "struct vector": "{ int v __attribute__((vector_size(16))); }",
    }
    UNKNOWN = {"struct packed_even", "struct packed_bits", "struct vector", "struct plain",
               "struct packed_pair", "packed_count_t", "struct unnamed_bits", "struct reserved",
               "struct packed_holder", "struct packed_member", "struct not_lowered"}

    @classmethod
    def setUpClass(cls):
        names = [*cls.TYPES, "loose_t", "const struct line[3]", "count_t", "packed_count_t",
                 "struct pragma"]
        cls.source = work / "aligned.c"
        cls.source.write_text("\n".join([
            "#include <stdio.h>",
            "#define ALIGNED(n) __attribute__((aligned(n)))",
            "#define PACKED __attribute__((packed))",
            "typedef long loose_t ALIGNED(4);",
            "typedef struct { int n; } count_t;",
            "typedef struct { int n; } PACKED packed_count_t;",
            "typedef struct { long n; } PACKED raised_t ALIGNED(8);",
            "#pragma pack(4)",
            "struct pragma { char c; long l; int i; } pragma;",
            "#pragma pack()",
            *(f"{name} {body} {name.split()[1]};" for name, body in cls.TYPES.items()),
            "int main(void) {",
            *(f'printf("{name}:%zu\\n", _Alignof({name}));' for name in names),
            "}"]))

    def compare(self, compiler):
        """Checks alignments against the compiler.  Returns the program and the refused names."""
        program = work / compiler
        output(compiler, "-g", "-o", program, self.source)
        prog = from_ctfq(ctfq.open(link(work / f"{compiler}.ctf", program)))
        refused = set()
        for name, expected in (line.split(":") for line in output(program).splitlines()):
            try:
                self.assertEqual(drgn.alignof(prog.type(name)), int(expected), name)
            except ctfq.Error as error:
                self.assertEqual(error.errno, errno.ENODATA)
                refused.add(name)
        return prog, refused

    def test_gcc(self):
        prog, refused = self.compare("gcc")
        self.assertEqual(refused, self.UNKNOWN - {"struct not_lowered"})
        made = prog.struct_type("made", 64, [drgn.TypeMember(prog.type("struct line"), "line")])
        self.assertEqual(drgn.alignof(made), 64)

    def test_clang(self):
        self.assertLessEqual(self.compare("clang")[1], self.UNKNOWN | {"struct by_typedef"})

    def test_a_guess_is_that_nothing_is_packed(self):
        prog = self.compare("gcc")[0]
        plain = prog.type("struct plain")
        self.assertRaisesRegex(ctfq.Error, "__packed.*accept_guesses", drgn.alignof, plain)
        ctfq.drgn.accept_guesses(prog)
        with self.assertWarnsRegex(ctfq.DoubtWarning, "from 2 to 4"):
            self.assertEqual(drgn.alignof(plain), struct.calcsize("i"))

    def test_data_that_records_none(self):
        output("gcc", "-gctf", "-c", "-o", work / "aligned.o", self.source)
        prog = from_ctfq(ctfq.open(work / "aligned.o"))
        for name in "struct line", "loose_t":
            self.assertRaisesRegex(ctfq.Error, "do not record", drgn.alignof, prog.type(name))


class OneName(unittest.TestCase):
    SOURCES = {
        "console.h": "struct console { char name[16]; }; struct twin { long a; };",
        "other.h": "struct twin { char b; };",
        "main.c": '#include "console.h"\nstruct console one; struct twin two; enum { MODE } three;',
        "driver.c": '#include "other.h"\nstruct console { short flags; } four; struct twin five;'
                    "enum { MODE = 2 } six;",
        "opaque.c": "struct holder { struct console *console; } seven; int main(void) {}",
    }

    @classmethod
    def setUpClass(cls):
        for name, text in cls.SOURCES.items():
            (work / name).write_text(text)
        output("gcc", "-g", "-o", work / "names", *(work / n for n in cls.SOURCES if ".c" in n))
        cls.dwarf = from_dwarf(work / "names")
        cls.prog = from_ctfq(ctfq.open(link(work / "names.ctf", work / "names")))

    def setUp(self):
        """A file's name may be a module's, and this program has no kallsyms to find those by."""
        self.enterContext(unittest.mock.patch.object(Kallsyms, "modules", lambda self: iter(())))

    def assertAmbiguous(self, function, *arguments):
        with self.assertRaises(ctfq.Error) as caught:
            function(*arguments)
        self.assertEqual(caught.exception.errno, errno.ENOTUNIQ)

    def test_a_file_chooses_as_with_dwarf(self):
        for name, file in (("struct console", "console.h"), ("struct console", "driver.c"),
                           ("struct twin", "console.h"), ("struct twin", "other.h")):
            self.assertEqual(facts(self.prog.type(name, file)), facts(self.dwarf.type(name, file)))
        for file in "main.c", "driver.c":
            self.assertEqual(self.prog.constant("MODE", file).value_(),
                             self.dwarf.constant("MODE", file).value_())

    def test_the_headers_is_preferred(self):
        self.assertEqual(facts(self.prog.type("struct console")),
                         facts(self.dwarf.type("struct console", "console.h")))

    def test_but_not_for_another_file(self):
        for file in "opaque.c", "a file.c", "a:b.c":
            self.assertAmbiguous(self.prog.type, "struct console", file)

    def test_nor_behind_an_opaque_pointer(self):
        self.assertFalse(self.prog.type("struct holder").member("console").type.type.is_complete())

    def test_two_headers_or_two_enumerators_are_ambiguous(self):
        self.assertAmbiguous(self.prog.type, "struct twin")
        self.assertAmbiguous(self.prog.constant, "MODE")

    def test_a_declared_variable_is_never_a_static(self):
        """The types act as if headers had declared their variables, and kallsyms is made up."""
        bindings = {"one": ["LOCAL"], "two": ["LOCAL", "GLOBAL"], "init_task": ["GLOBAL"]}

        def named(kallsyms, name):
            return [drgn.Symbol(name, address, 0, drgn.SymbolBinding[binding],
                                drgn.SymbolKind.OBJECT)
                    for address, binding in enumerate(bindings.get(name, ()), 100)]

        self.enterContext(unittest.mock.patch.object(Kallsyms, "_named", named))
        self.enterContext(unittest.mock.patch.object(Scopes, "_is_made_from_btf", True))
        prog = from_ctfq(ctfq.open(work / "names.ctf"))
        self.assertRaisesRegex(ctfq.Error, "is static", prog.variable, "one")
        self.assertEqual(prog.variable("two").address_, 101)
        self.assertAmbiguous(prog.variable, "two", "main.c")

    def test_the_error_lists_the_files(self):
        self.assertRaisesRegex(ctfq.Error, "filename='.*console.h' or '.*other.h'",
                               self.prog.type, "struct twin")

    def test_the_binding(self):
        source = ctfq.open(work / "names.ctf")
        self.assertAmbiguous(lambda: source.find(ctfq.What.TYPE, "console", strict=True))
        self.assertEqual([source.type(text).preferred for text in ("console", "console.h:console")],
                         [True, False])
        self.assertEqual({entry.name.rpartition("/")[2] for entry in source.source_files(0)},
                         set(self.SOURCES) - {"opaque.c"})


class Kernel(unittest.TestCase):
    def setUp(self):
        self.source = self.enterContext(ctfq.open(f"{KERNEL_BUILD}/vmlinux"))
        self.prog = from_ctfq(self.source)

    def test_types_are_made_lazily(self):
        described = []
        describe = self.source.describe
        self.source.describe = lambda type: described.append(type) or describe(type)
        task = drgn.Object(self.prog, "struct task_struct", address=0)
        self.assertEqual(task.comm.type_.type_name(), "char [16]")
        self.assertLess(len(described), 10)

    def test_a_vmlinux_is_proven_by_its_own_build_id(self):
        path = f"{KERNEL_BUILD}/vmlinux"
        dump = {"BUILD-ID": re.search(r"Build ID: (\w+)", output("readelf", "-n", path))[1]}
        self.enterContext(unittest.mock.patch.object(_identity, "vmcoreinfo", lambda prog: dump))
        _identity.check_kernel(self.prog, Scopes(self.source), path)
        dump["BUILD-ID"] = "01" * 20
        self.assertRaisesRegex(ctfq.Error, "not this kernel's", _identity.check_kernel, self.prog,
                               Scopes(self.source), path)

    def test_the_search_for_padding_is_lazy_and_done_once(self):
        self.source.types = unittest.mock.Mock(wraps=self.source.types)
        drgn.alignof(self.prog.type("struct page"))
        self.source.types.assert_not_called()
        self.assertEqual(drgn.alignof(self.prog.type("struct list_head")), struct.calcsize("P"))
        with self.assertRaisesRegex(ctfq.Error, "__packed"):
            drgn.alignof(self.prog.type("struct ethhdr"))
        self.source.types.assert_called_once()

    def has_dwarfs_alignment(self, dwarf, name):
        """drgn can lose the alignment of a type it has met before, so retry in a new program."""
        expected = alignment(dwarf.type(name))
        if expected is None:
            return True
        found = drgn.alignof(self.prog.type(name))
        return (found == expected or
                found == alignment(from_dwarf(f"{KERNEL_BUILD}/vmlinux").type(name)))

    def test_every_name_that_has_one_definition(self):
        dwarf = from_dwarf(f"{KERNEL_BUILD}/vmlinux")
        names = {KEYWORDS[entry.kind] + entry.name
                 for entry in self.source.names(ctfq.What.TYPE, "*") if entry.kind in KEYWORDS}
        compared, wrong, unaligned = 0, [], 0
        for name in sorted(names):
            query = name if " " in name else "typedef " + name
            if len(self.source.candidates(ctfq.What.TYPE, query)) > 1:
                continue
            try:
                expected = facts(dwarf.type(name))
            except LookupError:
                # drgn does not index the types inside functions.
                continue
            compared += 1
            if facts(self.prog.type(name)) != expected:
                wrong.append((facts(self.prog.type(name)), expected))
            try:
                if not self.has_dwarfs_alignment(dwarf, name):
                    wrong.append((name, drgn.alignof(self.prog.type(name))))
            except ctfq.Error:
                unaligned += 1
        print(f"# {compared} of {len(names)} names compared, {len(wrong)} differ, "
              f"{unaligned} have no known alignment")
        self.assertLess(unaligned, 0.4 * compared)
        self.assertEqual(wrong[:3], [])
        self.assertGreater(compared, 0.9 * len(names))


tap.main()
