# SPDX-License-Identifier: GPL-2.0-or-later
"""What the methods of CodeMap, and decode(), return.  <ctfq/code_map.h> explains each field."""
from __future__ import annotations

import itertools
from dataclasses import dataclass
from typing import Any, Iterator

from . import _map_library
from ._library import decode
from ._library import decode_optional as _optional

_PIECE_KINDS = ("absent", "constant", "register", "address")
_SITE_KINDS = ("entry", "clone", "inlined")


@dataclass(frozen=True)
class Address:
    """An offset from the kernel's _text or from a module's section."""

    module: str | None
    base: str | None
    offset: int


@dataclass(frozen=True)
class Piece:
    """How to compute `size` bytes of a parameter's value.

    Start with 0, `register` or `address`.  For each of `loads`, add it and read memory there.  Then
    add `addend`.
    """

    #: "absent", "constant", "register" or "address".
    kind: str
    register: str | None
    address: Address | None
    loads: tuple[int, ...]
    addend: int
    offset: int
    size: int


@dataclass(frozen=True)
class Parameter:
    name: str
    #: Text for Source.type(); empty if the type has no name.
    type: str
    size: int
    location: str | None
    pieces: tuple[Piece, ...]


@dataclass(frozen=True)
class Site:
    """A place where a function's code starts."""

    function: str
    function_file: str | None
    symbol: str
    offset: int
    address: Address
    #: "entry", "clone" or "inlined".
    kind: str
    caller: str | None
    file: str | None
    line: int | None
    #: Why no probe can go here, or None.
    refused: str | None
    parameters: tuple[Parameter, ...]
    complete: bool


@dataclass(frozen=True)
class Variable:
    """A variable with a fixed address.  `function` is the one inside which it is defined."""

    name: str
    function: str | None
    file: str | None
    line: int | None
    unit: str | None
    type: str
    address: Address
    size: int
    per_cpu: bool
    init: bool
    static: bool


@dataclass(frozen=True)
class Frame:
    function: str
    file: str | None
    line: int | None
    inlined: bool


@dataclass(frozen=True)
class Where:
    """The source of an address.  The innermost frame is first."""

    symbol: str
    offset: int
    address: Address
    frames: tuple[Frame, ...]


@dataclass(frozen=True)
class Candidate:
    """A pointer that may have been NULL, and the member that it would have been read for."""

    function: str
    pointer: str
    type: str
    member: str


@dataclass(frozen=True)
class DecodedLine:
    """A line of a log.  `where` is None if the line has no stack frame, or if `problem` is set."""

    text: str
    where: Where | None
    reliable: bool
    problem: str | None
    errno: int
    candidates: tuple[Candidate, ...]


def _items(pointers: Any) -> Iterator[Any]:
    """The structs of a list that ends with NULL."""
    return (pointer.contents for pointer in itertools.takewhile(bool, pointers))


def _address(raw: Any) -> Address:
    return Address(_optional(raw.module), _optional(raw.base), raw.offset)


def _piece(raw: Any) -> Piece:
    kind = _PIECE_KINDS[raw.kind]
    return Piece(kind, _optional(raw.reg_name),
                 _address(raw.address) if kind == "address" else None,
                 tuple(raw.loads[i] for i in range(raw.nr_loads)), raw.addend, raw.offset, raw.size)


def _parameter(raw: Any) -> Parameter:
    return Parameter(decode(raw.name), decode(raw.type), raw.size, _optional(raw.location),
                     tuple(map(_piece, _items(raw.pieces))))


def _where(raw: Any) -> Where:
    frames = (Frame(decode(frame.function), _optional(frame.file), frame.line or None,
                    bool(frame.inlined)) for frame in _items(raw.frames))
    return Where(decode(raw.symbol), raw.offset, _address(raw.address), tuple(frames))


def copy_parameter(address: int) -> Parameter:
    return _parameter(_map_library.libctfq_parameter.from_address(address))


def copy_site(address: int) -> Site:
    raw = _map_library.libctfq_site.from_address(address)
    return Site(decode(raw.function), _optional(raw.function_file), decode(raw.symbol), raw.offset,
                _address(raw.address), _SITE_KINDS[raw.kind], _optional(raw.caller),
                _optional(raw.file), raw.line or None, _optional(raw.refused),
                tuple(map(_parameter, _items(raw.parameters))), bool(raw.complete))


def copy_variable(address: int) -> Variable:
    raw = _map_library.libctfq_variable.from_address(address)
    return Variable(decode(raw.name), _optional(raw.function), _optional(raw.file),
                    raw.line or None, _optional(raw.unit), decode(raw.type), _address(raw.address),
                    raw.size, bool(raw.per_cpu), bool(raw.init), not getattr(raw, "global"))


def copy_where(address: int) -> Where:
    return _where(_map_library.libctfq_where.from_address(address))


def copy_decoded(address: int) -> DecodedLine:
    raw = _map_library.libctfq_decoded.from_address(address)
    candidates = (Candidate(decode(one.function), decode(one.pointer), decode(one.type),
                            decode(one.member)) for one in _items(raw.candidates))
    return DecodedLine(decode(raw.text), _where(raw.where.contents) if raw.where else None,
                       bool(raw.reliable), _optional(raw.problem), raw.error, tuple(candidates))
