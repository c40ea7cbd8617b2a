# SPDX-License-Identifier: GPL-2.0-or-later
"""drgn.alignof() for ctfq's types.

drgn reads a declared alignment only from DWARF, and a plugin's type cannot carry one.  So this
takes the place of drgn's function, and passes other types on to it.
"""
from __future__ import annotations

import errno
import functools
import gc
from typing import Any, Callable, cast

import drgn
from drgn import TypeKind

import ctfq
from ctfq import Encoding, Kind, Trait

_CACHE_KEY = "ctfq.origins"
# Every kernel declares this one's alignment, so data that lacks it records none at all.
_ALWAYS_ALIGNED = "struct callback_head"
_ALIASES = (Kind.TYPEDEF, Kind.CONST, Kind.VOLATILE, Kind.RESTRICT, Kind.TAG, Kind.SLICE)

_Alignof = Callable[[drgn.Type], int]


def _identity(made: drgn.Type) -> int:
    """drgn wraps one type in a new object each time."""
    return int(cast(Any, made)._ptr)


def _origins(made: drgn.Type) -> set[tuple[ctfq.Source, int]]:
    """drgn makes one type of typedefs that have the same name and target, hence a set."""
    return set(made.prog.cache[_CACHE_KEY].get(_identity(made), ()))


def remember(made: drgn.Type, source: ctfq.Source, handle: int) -> None:
    """Notes which of ctfq's types a struct, union, enum or typedef was made from."""
    by_type = made.prog.cache.setdefault(_CACHE_KEY, {})
    by_type.setdefault(_identity(made), set()).add((source, handle))


class _Calculator:
    def __init__(self, prog: drgn.Program, source: ctfq.Source, drgn_alignof: _Alignof) -> None:
        self._prog = prog
        self._source = source
        self._drgn_alignof = drgn_alignof
        self._known: dict[int, int] = {}

    def _unknown(self, about: ctfq.Description, cause: str) -> ctfq.Error:
        return ctfq.Error(errno.ENODATA,
                          f"the alignment of {self._source.declare(about)} is unknown: {cause}")

    def of_named(self, handle: int) -> int:
        about = self._source.describe(handle)
        try:
            sample = self._source.find(ctfq.What.TYPE, _ALWAYS_ALIGNED, scope=about.dict)
        except ctfq.Error as error:
            if error.errno != errno.ENOENT:
                raise
            sample = None
        if not sample or not self._source.declared_alignment(sample):
            raise self._unknown(about, "BTF and gcc's CTF do not record __aligned; ctfq-link "
                                "takes it from the kernel's debug package")
        return self._of(handle)

    def _of(self, handle: int) -> int:
        if handle not in self._known:
            self._known[handle] = (self._source.declared_alignment(handle) or
                                   self._natural(self._source.describe(handle)))
        return self._known[handle]

    def _natural(self, about: ctfq.Description) -> int:
        if about.kind in _ALIASES:
            return self._of(about.referenced)
        if about.kind == Kind.ARRAY and about.referenced and Trait.VECTOR not in about.traits:
            return self._of(about.referenced)
        if about.size is not None and Trait.OPAQUE not in about.traits:
            if about.kind in (Kind.STRUCT, Kind.UNION):
                return self._of_members(about, about.size)
            if about.kind in (Kind.INTEGER, Kind.FLOAT, Kind.ENUM, Kind.POINTER):
                size = about.size // 2 if about.encoding == Encoding.COMPLEX else about.size
                return self._drgn_alignof(self._prog.int_type("int", size, True))
        raise self._unknown(about, "the type data does not describe it fully")

    def _of_members(self, about: ctfq.Description, size: int) -> int:
        if size % 2:
            return 1
        members = self._source.members(about, warn=False)
        alignment = max((self._of(member.type) for member in members), default=1)
        if size % alignment or not all(map(self._is_in_place, members)):
            raise self._unknown(about, "it is packed, and DWARF does not say how tightly")
        # A member's own declaration can raise the alignment, if the size leaves room for that.
        if size % (2 * alignment) == 0 and any(Trait.ALIGNED in m.traits for m in members):
            raise self._unknown(about, "clang declares only that of its members")
        return alignment

    def _is_in_place(self, member: ctfq.Entry) -> bool:
        start = member.bit_offset % (8 * self._of(member.type))
        return start + member.bit_size <= 8 * (member.size or 0) if member.bit_size else not start


def _parts(type: drgn.Type) -> list[drgn.Type]:
    if type.kind in (TypeKind.TYPEDEF, TypeKind.ARRAY):
        return [type.type]
    if type.kind in (TypeKind.STRUCT, TypeKind.UNION):
        return [member.type for member in type.members or ()]
    return []


def _holds_ours(type: drgn.Type) -> bool:
    """Whether drgn or the user has built the type from a struct or union of ctfq's."""
    return any(part.kind != TypeKind.TYPEDEF and _origins(part) or _holds_ours(part)
               for part in _parts(type))


def _candidates(type: drgn.Type, drgn_alignof: _Alignof) -> set[int]:
    """What each of the type's origins says, except those of modules that have gone."""
    alignments, gone = set(), None
    for source, handle in _origins(type):
        try:
            alignments.add(_Calculator(type.prog, source, drgn_alignof).of_named(handle))
        except ctfq.Error as error:
            if error.errno != errno.ESTALE:
                raise
            gone = error
    if gone and not alignments:
        raise gone
    return alignments


def _alignof(drgn_alignof: _Alignof, type: drgn.Type) -> int:
    if not type.is_complete():
        return drgn_alignof(type)
    alignments = _candidates(type, drgn_alignof)
    if len(alignments) > 1:
        raise ctfq.Error(errno.ENOTUNIQ, f"the definitions of {type.type_name()} differ in "
                         "their alignment")
    if alignments:
        return alignments.pop()
    if type.kind == TypeKind.ARRAY or _holds_ours(type):
        return max(_alignof(drgn_alignof, part) for part in _parts(type))
    return drgn_alignof(type)


@functools.cache
def install() -> None:
    """Also for those who have already imported the function from drgn."""
    drgn_alignof = drgn.alignof

    @functools.wraps(drgn_alignof)
    def alignof(type: Any) -> int:
        # Later versions of drgn take a name too.
        if isinstance(type, str):
            type = drgn.get_default_prog().type(type)
        if isinstance(type, drgn.Type) and _CACHE_KEY in type.prog.cache:
            return _alignof(drgn_alignof, type)
        return drgn_alignof(type)

    for holder in gc.get_referrers(drgn_alignof):
        if isinstance(holder, dict) and ("__spec__" in holder or "__builtins__" in holder):
            holder.update({name: alignof for name, value in holder.items()
                           if value is drgn_alignof})
