# SPDX-License-Identifier: GPL-2.0-or-later
"""The plugin's types, against those that drgn itself makes from DWARF."""
import errno
import struct
import sys
import unittest

import drgn

import ctfq
import tap
from ctfq.drgn._finders import Finders
from ctfq.drgn._scopes import Scopes
from host import compile_sample, link, scratch_directory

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

    def test_a_doubt_is_a_warning_when_the_member_is_used(self):
        prog = from_ctfq(ctfq.open(compile_sample(work / "lossy.o", "-gctf", "-c")))
        padded = drgn.Object(prog, "struct padded", address=0)
        with self.assertWarnsRegex(ctfq.DoubtWarning, "struct padded.first: gcc puts"):
            padded.first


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

    def test_every_name_that_has_one_definition(self):
        dwarf = from_dwarf(f"{KERNEL_BUILD}/vmlinux")
        names = {KEYWORDS[entry.kind] + entry.name
                 for entry in self.source.names(ctfq.What.TYPE, "*") if entry.kind in KEYWORDS}
        compared, wrong = 0, []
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
        print(f"# {compared} of {len(names)} names compared, {len(wrong)} differ")
        self.assertEqual(wrong[:3], [])
        self.assertGreater(compared, 0.9 * len(names))


tap.main()
