# SPDX-License-Identifier: GPL-2.0-or-later
"""Making drgn's types from ctfq's.  A member's type is made only when drgn uses the member."""
from __future__ import annotations

import errno
from functools import partial
from typing import NamedTuple, NoReturn

import drgn

import ctfq
from ctfq import Encoding, Kind, Trait

from . import _alignment, _doubts, _flattened
from ._members import check_member
from ._search import Found, Search

_QUALIFIERS = {
    Kind.CONST: drgn.Qualifiers.CONST,
    Kind.VOLATILE: drgn.Qualifiers.VOLATILE,
    Kind.RESTRICT: drgn.Qualifiers.RESTRICT,
}
_INTEGER_NAMES = {1: "char", 2: "short", 4: "int", 8: "long long"}
_COMPOUNDS = (Kind.STRUCT, Kind.UNION)
_TAGGED = (*_COMPOUNDS, Kind.ENUM)

_OTHER_MODULES = "an opaque pointer leads to it, and only the name links that to module {}'s type"
_DIFFERENT = "a type that has several definitions leads to it, and they disagree on this one"
_FLATTENED = "an array of pointers leads to it, and pahole flattens a[2][3] into a[6]"


class _Use(NamedTuple):
    """How a type is reached, which decides what lies behind its pointers."""

    #: The dict that refers to the type.  A forward declaration is looked up there first.
    dict: int
    #: If a name on the way has several definitions, the types that the others have here.
    alternatives: frozenset[int] = frozenset()
    #: Why the type at the end of the pointers may be the wrong one.
    doubt: str | None = None


def _refuse(message: str) -> NoReturn:
    raise _doubts.refusal(message)


class Types:
    """Makes and caches types.  Make a new one when modules change: they may define new structs."""

    def __init__(self, prog: drgn.Program, search: Search) -> None:
        self._prog = prog
        self._search = search
        self._source = search.scopes.source
        self._made: dict[tuple[int, _Use], drgn.Type] = {}

    def of(self, found: Found) -> drgn.Type:
        return self._get(found.answer.type, _Use(found.answer.dict, found.alternatives))

    def integer(self, size: int, traits: Trait) -> drgn.Type:
        """The integer type behind an enum, which the data does not name."""
        name = _INTEGER_NAMES.get(size, f"__int{8 * size}")
        if Trait.SIGNED in traits:
            return self._prog.int_type("signed char" if size == 1 else name, size, True)
        return self._prog.int_type("unsigned " + name, size, False)

    def _get(self, handle: int, use: _Use) -> drgn.Type:
        if (handle, use) not in self._made:
            about = self._source.describe(handle)
            simplest = self._simplify(about, use)
            if simplest != use:
                made = self._get(handle, simplest)
            else:
                made = self._make(about, use)
                if about.kind in (*_TAGGED, Kind.TYPEDEF):
                    _alignment.remember(made, self._source, handle)
            self._made[handle, use] = made
        return self._made[handle, use]

    def _innermost(self, handle: int) -> ctfq.Description:
        about = self._source.describe(handle)
        while about.referenced:
            about = self._source.describe(about.referenced)
        return about

    def _simplify(self, about: ctfq.Description, use: _Use) -> _Use:
        """Drops the parts of `use` that cannot affect this type, so that more uses share one."""
        if about.kind in _TAGGED:
            use = use._replace(dict=about.dict)
        if about.kind == Kind.FUNCTION:
            use = use._replace(doubt=None)
        if not use.alternatives or about.referenced or about.kind == Kind.FORWARD:
            return use
        others = {other.type for other in map(self._innermost, use.alternatives)
                  if other.kind != Kind.FORWARD} - {about.type}
        if others and len({self._source.layout(other) for other in (about.type, *others)}) > 1:
            return _Use(use.dict, doubt=_DIFFERENT)
        return use._replace(alternatives=frozenset(others if about.kind in _COMPOUNDS else ()))

    def _make(self, about: ctfq.Description, use: _Use) -> drgn.Type:
        kind = about.kind
        if kind == Kind.VOID:
            return self._prog.void_type()
        if kind in _COMPOUNDS:
            return self._compound(about, use)
        if kind == Kind.FORWARD:
            return self._forward(about, use)
        if about.referenced:
            return self._built_on(about, use)
        if use.doubt:
            _doubts.report(self._prog, f"{self._source.declare(about)}: {use.doubt}")
        if kind in (Kind.INTEGER, Kind.FLOAT) and about.encoding != Encoding.COMPLEX:
            return self._scalar(about)
        if kind == Kind.ENUM:
            return self._enum(about)
        raise ctfq.Error(errno.ENODATA, f"drgn cannot be given {self._source.declare(about)}: "
                         "it is complex, or the type data does not describe it")

    def _built_on(self, about: ctfq.Description, use: _Use) -> drgn.Type:
        if about.kind == Kind.ARRAY:
            return self._array(about, use)
        inner = self._get(about.referenced, use)
        if about.kind == Kind.POINTER:
            return self._prog.pointer_type(inner, about.size)
        if about.kind == Kind.TYPEDEF:
            return self._prog.typedef_type(self._source.name(about), inner)
        if about.kind == Kind.FUNCTION:
            parameters = [
                drgn.TypeParameter(partial(self._get, entry.type, _Use(use.dict)),
                                   entry.name or None)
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

    def _array(self, about: ctfq.Description, use: _Use) -> drgn.Type:
        """Makes an array, or refuses its subscripts if pahole may have flattened it.

        A second subscript on a flattened array is normally an error.  On an array of pointers it
        would silently follow the pointer, so what lies behind those is in doubt.
        """
        element = self._source.describe(self._source.describe(about.referenced).resolved)
        is_doubtful = Trait.DOUBT_FLATTENED in about.traits
        if is_doubtful and element.kind == Kind.POINTER:
            use = use._replace(doubt=_FLATTENED)
        made = self._prog.array_type(self._not_flexible(self._get(about.referenced, use)),
                                     about.count or None)
        if not is_doubtful:
            return made
        message = f"{self._source.declare(about)}: {about.doubt}"
        if _flattened.may_have_rows(about.count) and not _doubts.accepts_guesses(self._prog):
            return _flattened.hide(self._prog, made, about.size or 0, message)
        _doubts.warn(message)
        return made

    def _not_flexible(self, made: drgn.Type) -> drgn.Type:
        """Turns [] into [0], for places where C allows only that.  The data stores both alike."""
        if made.kind == drgn.TypeKind.ARRAY and made.length is None:
            return self._prog.array_type(made.type, 0, qualifiers=made.qualifiers)
        return made

    def _compound(self, about: ctfq.Description, use: _Use) -> drgn.Type:
        tag = self._source.name(about) or None
        if about.size is None:
            return self._incomplete(about.kind, tag)
        if Trait.DOUBT_ENUM_SIZE in about.traits:
            _doubts.report(self._prog, f"{self._source.declare(about)}: {about.doubt}")
        if use.doubt and not _doubts.accepts_guesses(self._prog):
            name = self._source.declare(about)
            cause = (f"{use.doubt}; if it is the type that you mean, use "
                     f"cast(prog.type('{name} *'), pointer)")
            if use.doubt != _FLATTENED:
                # The size is a guess too, and only an incomplete type keeps drgn from using one.
                _doubts.explain(f"{name} is left incomplete: {cause}")
                return self._incomplete(about.kind, tag)
            # Keep the size, but make every member an error: drgn searches an unnamed member for any
            # name, which calls _refuse().
            members = [drgn.TypeMember(partial(_refuse, f"{name}: {cause}"))]
        else:
            members = self._members(about, use)
        if about.kind == Kind.UNION:
            return self._prog.union_type(tag, about.size, members)
        return self._prog.struct_type(tag, about.size, members)

    def _members(self, about: ctfq.Description, use: _Use) -> list[drgn.TypeMember]:
        if Trait.OPAQUE in about.traits:
            return []
        entries = self._source.members(about, warn=False)
        others = [self._source.members(other, warn=False) for other in use.alternatives]
        return [drgn.TypeMember(partial(self._member, about, entries, index, others, use.doubt),
                                entry.name or None, entry.bit_offset)
                for index, entry in enumerate(entries)]

    def _member(self, holder: ctfq.Description, entries: list[ctfq.Entry], index: int,
                others: list[list[ctfq.Entry]], doubt: str | None) -> drgn.Object:
        entry = entries[index]
        if doubt:
            _doubts.warn(f"{self._source.declare(holder)}: {doubt}")
        check_member(self._prog, self._source, holder, entry)
        use = _Use(holder.dict, frozenset(other[index].type for other in others))
        if (entry.kind == Kind.ARRAY and
                (self._source.name(holder), entry.name) in _flattened.PLAIN_MEMBERS):
            array = self._source.describe(entry)
            made = self._prog.array_type(self._get(array.referenced, use), array.count)
        else:
            made = self._get(entry.type, use)
        if holder.kind == Kind.STRUCT and entry is not entries[-1]:
            made = self._not_flexible(made)
        return drgn.Object(self._prog, made, bit_field_size=entry.bit_size or None)

    def _enum(self, about: ctfq.Description) -> drgn.Type:
        # An incomplete enum is accepted: a missing enumerator only leaves a value unnamed.
        doubt = about.doubt_except(Trait.DOUBT_INCOMPLETE)
        if doubt:
            _doubts.report(self._prog, f"{self._source.declare(about)}: {doubt}")
        enumerators = [drgn.TypeEnumerator(entry.name, entry.value)
                       for entry in self._source.members(about, warn=False)]
        return self._prog.enum_type(self._source.name(about) or None,
                                    self.integer(about.size or 0, about.traits), enumerators)

    def _incomplete(self, kind: Kind, tag: str | None) -> drgn.Type:
        if kind == Kind.ENUM:
            return self._prog.enum_type(tag)
        return self._prog.union_type(tag) if kind == Kind.UNION else self._prog.struct_type(tag)

    def _forward(self, about: ctfq.Description, use: _Use) -> drgn.Type:
        """Makes a forward declaration, or as with DWARF its definition if there is just one."""
        tag = self._source.name(about)
        kind = about.tag_kind or Kind.STRUCT
        scopes = self._search.scopes
        scope = scopes.with_id(use.dict)
        try:
            found = self._search.nearest(ctfq.What.TYPE, f"{kind.name.lower()} {tag}", scope)
        except ctfq.Error as error:
            # If the tag is ambiguous, or its module's build is unproven, leave the type incomplete.
            if error.errno not in (errno.ENOTUNIQ, errno.EINVAL, errno.ENODATA):
                raise
            found = None
        is_near = found and found.dict in (scope, scopes.kernel)
        if not found or (kind == Kind.ENUM and not is_near):
            return self._incomplete(kind, tag)
        return self._get(found.answer.type, _Use(
            found.answer.dict, found.alternatives | use.alternatives,
            use.doubt if is_near else _OTHER_MODULES.format(found.dict.name)))
