# SPDX-License-Identifier: GPL-2.0-or-later
"""Making drgn's types from ctfq's.  A member's type is made only when drgn uses the member."""
from __future__ import annotations

import errno
from functools import partial

import drgn

import ctfq
from ctfq import Encoding, Kind, Trait

from . import _doubts
from ._search import Search

_QUALIFIERS = {
    Kind.CONST: drgn.Qualifiers.CONST,
    Kind.VOLATILE: drgn.Qualifiers.VOLATILE,
    Kind.RESTRICT: drgn.Qualifiers.RESTRICT,
}
_INTEGER_NAMES = {1: "char", 2: "short", 4: "int", 8: "long long"}
_GUESS = "an opaque pointer was taken to mean a module's type of that name"


class Types:
    def __init__(self, prog: drgn.Program, search: Search) -> None:
        self._prog = prog
        self._search = search
        self._source = search.scopes.source
        self._made: dict[tuple[int, int], drgn.Type] = {}

    def get(self, handle: int, user: int) -> drgn.Type:
        """`user` is the dict that refers to the type, where a forward is sought first."""
        if (handle, user) not in self._made:
            about = self._source.describe(handle)
            if about.kind in (Kind.STRUCT, Kind.UNION, Kind.ENUM) and user != about.dict:
                made = self.get(handle, about.dict)
            else:
                made = self._make(about, user)
            self._made[handle, user] = made
        return self._made[handle, user]

    def integer(self, size: int, traits: Trait) -> drgn.Type:
        """The integer type behind an enum, which the data does not name."""
        name = _INTEGER_NAMES.get(size, f"__int{8 * size}")
        if Trait.SIGNED in traits:
            return self._prog.int_type("signed char" if size == 1 else name, size, True)
        return self._prog.int_type("unsigned " + name, size, False)

    def _make(self, about: ctfq.Description, user: int) -> drgn.Type:
        kind = about.kind
        if kind == Kind.VOID:
            return self._prog.void_type()
        if kind in (Kind.INTEGER, Kind.FLOAT) and about.encoding != Encoding.COMPLEX:
            return self._scalar(about)
        if kind in (Kind.STRUCT, Kind.UNION):
            return self._compound(about, None)
        if kind == Kind.ENUM:
            return self._enum(about)
        if kind == Kind.FORWARD:
            return self._forward(about, user)
        if not about.referenced:
            raise ctfq.Error(errno.ENODATA, f"drgn cannot be given {self._source.declare(about)}: "
                             "it is complex, or the type data does not describe it")
        return self._built_on(self.get(about.referenced, user), about, user)

    def _built_on(self, inner: drgn.Type, about: ctfq.Description, user: int) -> drgn.Type:
        if about.kind == Kind.POINTER:
            return self._prog.pointer_type(inner, about.size)
        if about.kind == Kind.TYPEDEF:
            return self._prog.typedef_type(self._source.name(about), inner)
        if about.kind == Kind.ARRAY:
            return self._array(inner, about)
        if about.kind == Kind.FUNCTION:
            parameters = [
                drgn.TypeParameter(partial(self.get, entry.type, user), entry.name or None)
                for entry in self._source.members(about, warn=False)]
            return self._prog.function_type(inner, parameters, Trait.VARARGS in about.traits)
        if about.kind in _QUALIFIERS:
            return inner.qualified(inner.qualifiers | _QUALIFIERS[about.kind])
        # drgn has no annotations, and takes a slice's width from the member.
        return inner

    def _scalar(self, about: ctfq.Description) -> drgn.Type:
        name, size = self._source.name(about), about.size or 0
        if about.kind == Kind.FLOAT:
            return self._prog.float_type(name, size)
        if about.encoding == Encoding.BOOL:
            return self._prog.bool_type(name, size)
        return self._prog.int_type(name, size, Trait.SIGNED in about.traits)

    def _array(self, element: drgn.Type, about: ctfq.Description) -> drgn.Type:
        if about.doubt:
            _doubts.warn(self._source.declare(about), about.doubt)
        return self._prog.array_type(self._not_flexible(element), about.count or None)

    def _not_flexible(self, made: drgn.Type) -> drgn.Type:
        """The data has one form for [] and [0].  This is for places where C allows only [0]."""
        if made.kind == drgn.TypeKind.ARRAY and made.length is None:
            return self._prog.array_type(made.type, 0, qualifiers=made.qualifiers)
        return made

    def _compound(self, about: ctfq.Description, doubt: str | None) -> drgn.Type:
        tag = self._source.name(about) or None
        if about.size is None:
            return self._incomplete(about.kind, tag)
        entries = [] if Trait.OPAQUE in about.traits else self._source.members(about, warn=False)
        members = [drgn.TypeMember(partial(self._member, about, entry, entry is entries[-1], doubt),
                                   entry.name or None, entry.bit_offset)
                   for entry in entries]
        if about.kind == Kind.UNION:
            return self._prog.union_type(tag, about.size, members)
        return self._prog.struct_type(tag, about.size, members)

    def _member(self, holder: ctfq.Description, entry: ctfq.Entry, is_last: bool,
                doubt: str | None) -> drgn.Object:
        if doubt:
            _doubts.warn(self._source.declare(holder), doubt)
        if entry.doubt:
            _doubts.warn(f"{self._source.declare(holder)}.{entry.name}", entry.doubt)
        made = self.get(entry.type, holder.dict)
        if holder.kind == Kind.STRUCT and not is_last:
            made = self._not_flexible(made)
        return drgn.Object(self._prog, made, bit_field_size=entry.bit_size or None)

    def _enum(self, about: ctfq.Description) -> drgn.Type:
        if about.doubt:
            _doubts.warn(self._source.declare(about), about.doubt)
        enumerators = [drgn.TypeEnumerator(entry.name, entry.value)
                       for entry in self._source.members(about, warn=False)]
        return self._prog.enum_type(self._source.name(about) or None,
                                    self.integer(about.size or 0, about.traits), enumerators)

    def _incomplete(self, kind: Kind, tag: str | None) -> drgn.Type:
        if kind == Kind.ENUM:
            return self._prog.enum_type(tag)
        return self._prog.union_type(tag) if kind == Kind.UNION else self._prog.struct_type(tag)

    def _forward(self, about: ctfq.Description, user: int) -> drgn.Type:
        """As with DWARF, it becomes its definition if there is just one."""
        tag = self._source.name(about)
        kind = about.tag_kind or Kind.STRUCT
        scopes = self._search.scopes
        try:
            found = self._search.definition(
                ctfq.What.TYPE, f"{kind.name.lower()} {tag}",
                scopes.kernel.id if user in scopes.kernel_ids else user)
        except ctfq.Error as error:
            # Neither an ambiguous tag nor another build's module is a reason to lose the pointer.
            if error.errno not in (errno.ENOTUNIQ, errno.EINVAL):
                raise
            found = None
        if not found or found.kind == Kind.FORWARD:
            return self._incomplete(kind, tag)
        if found.dict == user or found.dict in scopes.kernel_ids or kind == Kind.ENUM:
            return self.get(found.type, found.dict)
        return self._compound(self._source.describe(found), _GUESS)
