# SPDX-License-Identifier: GPL-2.0-or-later
"""What queries return.  Each is a copy, and stays valid after its Source is closed."""
from __future__ import annotations

from dataclasses import dataclass

from . import _library
from ._constants import Change, Encoding, Kind, Trait
from ._library import decode


class _HasTraits:
    traits: Trait

    @property
    def doubt(self) -> str | None:
        """Why this may be wrong, or None."""
        return self.doubt_except(Trait(0))

    def doubt_except(self, ignored: Trait) -> str | None:
        """As `doubt`, for a caller to whom some doubts do not matter."""
        return decode(_library.function("doubt_text")(int(self.traits) & ~int(ignored))) or None


@dataclass(frozen=True)
class Hop:
    """A pointer that a path follows, and where it lies in the object reached so far."""

    bit_offset: int
    type: int


@dataclass(frozen=True)
class Answer(_HasTraits):
    """A type, a path's leaf, a symbol or an enumerator; see struct libctfq_answer."""

    #: A handle; 0 if the text derived the type with * or [N], and `derived` then spells it.
    type: int
    derived: str | None
    name: str
    kind: Kind
    resolved_kind: Kind
    #: In bytes; None if the type has no size.
    size: int | None
    bit_offset: int
    #: A bitfield's width, else 0.
    bit_size: int
    hops: tuple[Hop, ...]
    #: An enumerator's value.
    value: int
    dict: int
    traits: Trait
    #: A header's definition or a global was preferred to others of its name.
    preferred: bool = False


@dataclass(frozen=True)
class Entry(_HasTraits):
    """A member, parameter, enumerator, symbol or type in a list; see struct libctfq_entry."""

    name: str
    type: int
    kind: Kind
    size: int | None
    #: An enumerator's value, or a member's offset in bits.
    value: int
    bit_size: int
    dict: int
    traits: Trait

    @property
    def bit_offset(self) -> int:
        return self.value


@dataclass(frozen=True)
class Description(_HasTraits):
    """One type, without its name or members; see struct ctfq_description."""

    type: int
    kind: Kind
    size: int | None
    #: What it points to, returns, holds, qualifies or names; else 0.
    referenced: int
    resolved: int
    #: The number of members, enumerators, parameters or elements.
    count: int
    #: For a forward declaration, whether it declares a struct, a union or an enum.
    tag_kind: Kind
    encoding: Encoding
    bits: int
    dict: int
    traits: Trait


@dataclass(frozen=True)
class Dict:
    """The types of the kernel, a module or a file; see struct libctfq_dict."""

    id: int
    name: str
    parent: int
    #: Why a module has no types, or None.
    refusal: str | None
    nr_types: int
    nr_symbols: int
    source: str
    dialect: str
    pointer_size: int
    big_endian: bool


@dataclass(frozen=True)
class Event:
    """A module's types came or went; see struct ctfq_event."""

    #: Numbers the events.  If a number is skipped, events were lost: call Source.dicts().
    sequence: int
    change: Change
    dict: int
    name: str


def _size(size: int, traits: Trait) -> int | None:
    return size if Trait.SIZED in traits else None


def _value(bits: int, traits: Trait) -> int:
    """Gives a signed enumerator its sign.  A member's offset never has the top bit set."""
    return bits - (1 << 64) if bits >> 63 and Trait.SIGNED in traits else bits


def copy_answer(address: int) -> Answer:
    raw = _library.libctfq_answer.from_address(address)
    traits = Trait(raw.traits)
    return Answer(
        type=raw.type, derived=raw.derived and decode(raw.derived), name=decode(raw.name),
        kind=Kind(raw.kind), resolved_kind=Kind(raw.resolved_kind), size=_size(raw.size, traits),
        bit_offset=raw.bit_offset, bit_size=raw.bit_size,
        hops=tuple(Hop(hop.bit_offset, hop.type) for hop in raw.hops[:raw.nr_hops]),
        value=_value(raw.value, traits), dict=raw.dict, traits=traits,
        preferred=bool(raw.preferred))


def copy_entry(address: int) -> Entry:
    raw = _library.libctfq_entry.from_address(address)
    traits = Trait(raw.traits)
    return Entry(
        name=decode(raw.name), type=raw.type, kind=Kind(raw.kind), size=_size(raw.size, traits),
        value=_value(raw.value, traits), bit_size=raw.bit_size, dict=raw.dict, traits=traits)


def copy_description(raw: _library.ctfq_description) -> Description:
    traits = Trait(raw.traits)
    return Description(
        type=raw.type, kind=Kind(raw.kind), size=_size(raw.type_size, traits),
        referenced=raw.referenced, resolved=raw.resolved, count=raw.count,
        tag_kind=Kind(raw.tag_kind), encoding=Encoding(raw.encoding), bits=raw.bits,
        dict=raw.dict, traits=traits)


def copy_dict(address: int) -> Dict:
    raw = _library.libctfq_dict.from_address(address)
    return Dict(
        id=raw.id, name=decode(raw.name), parent=raw.parent,
        refusal=decode(raw.refusal) if raw.error else None,
        nr_types=raw.nr_types, nr_symbols=raw.nr_symbols,
        source=decode(_library.function("source_name")(raw.source)),
        dialect=decode(_library.function("dialect_name")(raw.dialect)),
        pointer_size=raw.pointer_size, big_endian=bool(raw.big_endian))


def copy_event(raw: _library.ctfq_event) -> Event:
    return Event(raw.sequence, Change(raw.change), raw.dict, decode(raw.name))
