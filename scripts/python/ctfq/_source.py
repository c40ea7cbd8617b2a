# SPDX-License-Identifier: GPL-2.0-or-later
"""An open kernel or file, and the questions that it answers."""
from __future__ import annotations

import errno
import os
import time
import warnings
from ctypes import sizeof, string_at
from typing import Iterable, Iterator, Union

from . import _library
from ._constants import ArrayOrder, Backend, OpenFlag, QueryFlag, Trait, What
from ._errors import DoubtWarning, Error
from ._handle import Handle
from ._library import (as_failure, decode, encode, fetch, fetch_batch, fetch_list, fetch_text,
                       unsigned)
from ._results import (Answer, Description, Dict, Entry, Event, Hop, copy_answer, copy_description,
                       copy_dict, copy_entry, copy_event)

#: A type: its name as in a query, its handle, or a result that has one.
TypeLike = Union[str, int, Answer, Description, Entry, Hop]
Path = Union[str, bytes, "os.PathLike[str]", "os.PathLike[bytes]"]


def open(path: Path | None = None, *, parent: Path | None = None, strtab: Path | None = None,
         load: bool = False, fallback: bool = True, array_order: ArrayOrder = ArrayOrder.UNKNOWN,
         pointer_size: int = 0, guess: bool = False) -> Source:
    """Opens a file or, without a path, the running kernel.  See struct libctfq_open_opts.

    An answer that may be wrong is an Error or, with `guess`, an answer with a DoubtWarning.
    """
    options = _library.libctfq_open_opts(
        sz=sizeof(_library.libctfq_open_opts), parent=_encode_path(parent),
        strtab=_encode_path(strtab),
        flags=((OpenFlag.LOAD if load else 0) | (0 if fallback else OpenFlag.NO_FALLBACK) |
               (OpenFlag.GUESS if guess else 0)),
        array_order=ArrayOrder(array_order), pointer_size=unsigned(pointer_size, 32))
    return Source(_library.call("open", _encode_path(path), options))


def _encode_path(path: Path | None) -> bytes | None:
    return None if path is None else _library.terminable(os.fsencode(path))


def _query(what: What, text: str, scope: int, start: int, guess: bool,
           strict: bool) -> _library.libctfq_query:
    flags = (QueryFlag.GUESS if guess else 0) | (QueryFlag.STRICT if strict else 0)
    return _library.libctfq_query(sizeof(_library.libctfq_query), encode(text), start, What(what),
                                  unsigned(scope, 32), flags=flags)


def _warn(subject: str, result: Answer | Entry) -> None:
    """Warns of a doubt, at the user's line that called a method of Source."""
    if result.doubt:
        warnings.warn(f"{subject}: {result.doubt}", DoubtWarning, stacklevel=3)


class Source:
    """What open() returns.  Threads may share it, and any of them may close it."""

    def __init__(self, pointer: int) -> None:
        self._ctfq = Handle(pointer)

    def close(self) -> None:
        """Calls that are under way still finish.  Later ones fail with EBADF."""
        self._ctfq.close()

    def __enter__(self) -> Source:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _handle(self, type: TypeLike) -> int:
        if isinstance(type, str):
            # Only the handle is used, and a guess about the size does not change that.
            type = self.find(What.TYPE, type, guess=True)
        if isinstance(type, Answer) and not type.type:
            raise Error(errno.EINVAL, f"'{type.derived}' is derived, so no dict holds it")
        return unsigned(type if isinstance(type, int) else type.type, 64)

    @property
    def backend(self) -> Backend:
        """What answers the queries: ctfq.ko, the library reading sysfs's BTF, or a file."""
        with self._ctfq as pointer:
            return Backend(_library.function("backend")(pointer))

    def find(self, what: What, text: str, *, scope: int = 0, start: TypeLike | None = None,
             guess: bool = False, strict: bool = False) -> Answer:
        """Any query, in the dict whose ID is `scope`, or a path's steps from the type `start`.

        `guess` is as for open().  It gives no warning, so look at the answer's `doubt`.
        With `strict`, a header's type or a global is not preferred to others of its name.
        """
        handle = 0 if start is None else self._handle(start)
        return fetch(copy_answer, "query", self._ctfq,
                     _query(what, text, scope, handle, guess, strict))

    def batch(self, queries: Iterable[tuple[What, str]], *, scope: int = 0,
              start: TypeLike | None = None, guess: bool = False,
              strict: bool = False) -> list[Answer | Error]:
        """As find() for each query, in few system calls.  A query's error is not raised."""
        handle = 0 if start is None else self._handle(start)
        return fetch_batch(copy_answer, self._ctfq,
                           [_query(what, text, scope, handle, guess, strict)
                            for what, text in queries])

    def suggestions(self, error: Error) -> list[str]:
        """After ENOENT from this source, up to three names that are near the one at fault."""
        return fetch_list(lambda name: decode(string_at(name)), "failure_suggestions", self._ctfq,
                          as_failure(error))

    def failure_candidates(self, error: Error) -> list[Entry]:
        """After ENOTUNIQ from this source, the definitions that disagree."""
        return fetch_list(copy_entry, "failure_candidates", self._ctfq, as_failure(error))

    def type(self, text: str) -> Answer:
        """A type, such as "struct page" or "tun:tun_struct"."""
        answer = self.find(What.TYPE, text)
        _warn(text, answer)
        return answer

    def offset(self, path: str) -> Answer:
        """Where a path such as "task_struct.mm->pgd" ends.  Its `hops` are the pointers."""
        answer = self.find(What.PATH, path)
        _warn(path, answer)
        return answer

    def symbol(self, name: str) -> Answer:
        """A function or variable."""
        answer = self.find(What.SYMBOL, name)
        _warn(name, answer)
        return answer

    def enum(self, name: str) -> Answer:
        """An enumerator, or a #define of the kernel's headers."""
        answer = self.find(What.ENUMERATOR, name)
        _warn(name, answer)
        return answer

    def is_macro(self, enumerator: TypeLike) -> bool:
        """Whether what enum() or names() found is a #define, and no real enumerator."""
        with self._ctfq as pointer:
            return bool(_library.call("is_macro", pointer, self._handle(enumerator)))

    def members(self, type: TypeLike, *, warn: bool = True) -> list[Entry]:
        """A type's members, enumerators or parameters, seen through typedefs."""
        handle = self._handle(type)
        members = fetch_list(copy_entry, "members", self._ctfq, handle)
        if warn:
            whole = self.describe(handle)
            if Trait.DOUBT_INCOMPLETE in whole.traits:
                warnings.warn(f"{self.declare(handle)}: {whole.doubt}", DoubtWarning, stacklevel=2)
            for member in members:
                _warn(member.name, member)
        return members

    def at(self, type: TypeLike, byte: int) -> list[Entry]:
        """The paths that cover a byte of a type."""
        paths = fetch_list(copy_entry, "at", self._ctfq, self._handle(type), unsigned(byte, 64))
        for path in paths:
            _warn(path.name, path)
        return paths

    def enum_names(self, type: TypeLike, value: int) -> list[Entry]:
        """The enumerators that have this value."""
        bits = unsigned(value + (1 << 64) if -(1 << 63) <= value < 0 else value, 64)
        enumerators = fetch_list(copy_entry, "enum_names", self._ctfq, self._handle(type), bits)
        for enumerator in enumerators:
            _warn(enumerator.name, enumerator)
        return enumerators

    def describe(self, type: TypeLike) -> Description:
        """What a type is, and what it refers to.  Its `doubt` covers its members too."""
        raw = _library.ctfq_description()
        with self._ctfq as pointer:
            _library.call("describe", pointer, self._handle(type), raw, sizeof(raw))
        return copy_description(raw)

    def declared_alignment(self, type: TypeLike) -> int | None:
        """The alignment in bytes that the source declares for a type, if the data records one."""
        raw = _library.ctfq_details()
        with self._ctfq as pointer:
            _library.call("details", pointer, self._handle(type), 0, raw, sizeof(raw))
        return int(raw.alignment) or None

    def name(self, type: TypeLike) -> str:
        """A type's own name, without a keyword; empty if it has none."""
        return fetch_text("name", self._ctfq, self._handle(type))

    def declare(self, type: TypeLike, name: str = "") -> str:
        """A C declaration of `name`, or the type alone."""
        return fetch_text("declare", self._ctfq, self._handle(type), encode(name))

    def layout(self, type: TypeLike) -> str:
        """A type's definition, with offsets, holes and cache lines."""
        return fetch_text("layout", self._ctfq, self._handle(type))

    def format(self, type: TypeLike, data: bytes) -> str:
        """The bytes as a value of the type, in C."""
        if isinstance(type, (Answer, Entry)) and type.bit_size:
            raise Error(errno.ENOTDIR, "a bitfield has no bytes of its own: format its struct")
        return fetch_text("format", self._ctfq, self._handle(type), data, len(data))

    def names(self, what: What, glob: str) -> list[Entry]:
        """The types, symbols or enumerators whose names match."""
        return fetch_list(copy_entry, "names", self._ctfq, What(what), encode(glob))

    def candidates(self, what: What, text: str) -> list[Entry]:
        """The definitions of a name, which is how to go on after ENOTUNIQ."""
        return fetch_list(copy_entry, "candidates", self._ctfq, What(what), encode(text))

    def dicts(self) -> list[Dict]:
        """Every dict that a query can name, and the modules that have no types."""
        return fetch_list(copy_dict, "dicts", self._ctfq)

    def types(self, dict: int) -> list[Entry]:
        """Every type of the dict with this ID, without its parent's."""
        return fetch_list(copy_entry, "types", self._ctfq, unsigned(dict, 32))

    def symbols(self, dict: int) -> list[Entry]:
        """The functions and variables of the dict with this ID."""
        return fetch_list(copy_entry, "symbols", self._ctfq, unsigned(dict, 32))

    def labels(self, dict: int) -> list[Entry]:
        """A dict's labels, each with the last type that it covers."""
        return fetch_list(copy_entry, "labels", self._ctfq, unsigned(dict, 32))

    def source_files(self, dict: int) -> list[Entry]:
        """The files that define a dict's types of one name.  An entry's name is a file's path."""
        return fetch_list(copy_entry, "source_files", self._ctfq, unsigned(dict, 32))

    def globals(self, dict: int) -> list[Entry]:
        """A dict's global functions and variables that share their name with a static."""
        return fetch_list(copy_entry, "globals", self._ctfq, unsigned(dict, 32))

    def build_id(self, dict: int) -> bytes:
        """The GNU build ID that a dict of a file says it describes; else ENODATA."""
        return bytes.fromhex(fetch_text("build_id", self._ctfq, unsigned(dict, 32)))

    def fileno(self) -> int:
        """Returns a descriptor for select() or an event loop.  It is readable when events wait."""
        with self._ctfq as pointer:
            return int(_library.call("event_fd", pointer))

    def next_event(self, timeout: float | None = None) -> Event | None:
        """The next module that came or went since open(), or None after `timeout` seconds."""
        deadline = None if timeout is None else time.monotonic() + timeout
        raw = _library.ctfq_event()
        while True:
            with self._ctfq as pointer:
                # Wait in Python and not in C, so that a timeout, a signal or close() can end it.
                descriptor = self.fileno()
                os.set_blocking(descriptor, False)
                try:
                    _library.call("next_event", pointer, raw)
                    return copy_event(raw)
                except Error as error:
                    if error.errno != errno.EAGAIN:
                        raise
                remaining = None if deadline is None else deadline - time.monotonic()
                if remaining is not None and remaining <= 0:
                    return None
                self._ctfq.wait(descriptor, remaining)

    def events(self, timeout: float | None = None) -> Iterator[Event]:
        """Each event as it comes, until none has for `timeout` seconds."""
        while event := self.next_event(timeout):
            yield event
