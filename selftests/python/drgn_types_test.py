# SPDX-License-Identifier: GPL-2.0-or-later
"""The plugin's types, against those that drgn itself makes from DWARF."""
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
    """attach() would want a kernel's memory, which types do not need."""
    prog = drgn.Program(drgn.host_platform)
    Finders(prog, Scopes(source)).register()
    return prog


def facts(type):
    """All but what lies behind other tags.  ctfq has one form for [0] and []."""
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
    """None where drgn is no oracle: it overlooks packing, and a typedef's own alignment."""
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


class Alignment(unittest.TestCase):
    TYPES = {
        "struct callback_head": "{ void *next; } ALIGNED(8)",
        "struct plain": "{ char c; short s; unsigned int bits: 3; }",
        "struct flexible": "{ char c; long rest[]; }",
        "struct line": "{ int i; } ALIGNED(64)",
        "struct holder": "{ char c; struct line lines[2]; }",
        "struct by_member": "{ char c; int i ALIGNED(32); }",
        "struct by_typedef": "{ int i; loose_t l; }",
        "struct packed_odd": "{ char c; int i; } PACKED",
        "struct packed_even": "{ short s; int i; } PACKED",
        "struct packed_bits": "{ unsigned int low: 30, high: 30; } PACKED",
        "struct packed_aligned": "{ char c; long l; } PACKED ALIGNED(4)",
        "struct wave": "{ float _Complex z; }",
        "struct vector": "{ int v __attribute__((vector_size(16))); }",
    }
    UNKNOWN = {"struct packed_even", "struct packed_bits", "struct vector"}

    @classmethod
    def setUpClass(cls):
        names = [*cls.TYPES, "loose_t", "const struct line[3]"]
        cls.source = work / "aligned.c"
        cls.source.write_text("\n".join([
            "#include <stdio.h>",
            "#define ALIGNED(n) __attribute__((aligned(n)))",
            "#define PACKED __attribute__((packed))",
            "typedef long loose_t ALIGNED(4);",
            *(f"{name} {body} {name.split()[1]};" for name, body in cls.TYPES.items()),
            "int main(void) {",
            *(f'printf("{name}:%zu\\n", _Alignof({name}));' for name in names),
            "}"]))

    def compare(self, compiler):
        """Also gives the names that are refused.  The rest must be as the compiler says."""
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
        self.assertEqual(refused, self.UNKNOWN)
        made = prog.struct_type("made", 64, [drgn.TypeMember(prog.type("struct line"), "line")])
        self.assertEqual(drgn.alignof(made), 64)

    def test_clang(self):
        self.assertLessEqual(self.compare("clang")[1], self.UNKNOWN | {"struct by_member"})

    def test_data_that_records_none(self):
        output("gcc", "-gctf", "-c", "-o", work / "aligned.o", self.source)
        prog = from_ctfq(ctfq.open(work / "aligned.o"))
        for name in "struct line", "loose_t":
            self.assertRaisesRegex(ctfq.Error, "do not record", drgn.alignof, prog.type(name))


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

    def has_dwarfs_alignment(self, dwarf, name):
        """drgn can lose the alignment of a type that it has met before, so it may start afresh."""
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
        self.assertLess(unaligned, 0.03 * compared)
        self.assertEqual(wrong[:3], [])
        self.assertGreater(compared, 0.9 * len(names))


tap.main()
