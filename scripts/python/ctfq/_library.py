# SPDX-License-Identifier: GPL-2.0-or-later
"""libctfq as ctypes sees it: its structs and functions, and who frees what."""
from __future__ import annotations

import ctypes
import errno
import functools
from ctypes import (POINTER, c_char_p, c_int, c_int64, c_size_t, c_uint8, c_uint32, c_uint64,
                    c_void_p)
from typing import Any, Callable, ContextManager, TypeVar

from ._errors import Error

SONAME = "libctfq.so.1"
Result = TypeVar("Result")


def _fields(*runs: tuple[Any, str]) -> list[tuple[str, Any]]:
    return [(name, c_type) for c_type, names in runs for name in names.split()]


class libctfq_failure(ctypes.Structure):
    _fields_ = _fields((c_char_p, "message path text"), (c_uint64, "type"),
                       (c_uint32, "code reason what position length"))


class libctfq_open_opts(ctypes.Structure):
    _fields_ = _fields((c_size_t, "sz"), (c_char_p, "parent strtab sysfs"),
                       (c_uint32, "flags array_order pointer_size reserved"))


class libctfq_query(ctypes.Structure):
    _fields_ = _fields((c_size_t, "sz"), (c_char_p, "text"), (c_uint64, "from"),
                       (c_uint32, "what scope skip reserved"), (c_uint64, "flags"))


class ctfq_hop(ctypes.Structure):
    _fields_ = _fields((c_uint64, "bit_offset type"))


class libctfq_answer(ctypes.Structure):
    _fields_ = _fields((c_uint64, "type named bit_offset value size"), (c_char_p, "name derived"),
                       (POINTER(ctfq_hop), "hops"),
                       (c_uint32, "nr_hops dict traits kind resolved_kind bit_size from_target "
                                  "names_dict preferred"))


class libctfq_entry(ctypes.Structure):
    _fields_ = _fields((c_char_p, "name"), (c_uint64, "type value size"),
                       (c_uint32, "dict traits kind bit_size"))


class ctfq_description(ctypes.Structure):
    _fields_ = _fields((c_uint32, "size flags"), (c_uint64, "type referenced resolved type_size"),
                       (c_uint32, "count dict traits"), (c_uint8, "kind tag_kind encoding bits"))


class ctfq_details(ctypes.Structure):
    _fields_ = _fields((c_uint32, "size flags"), (c_uint64, "type"), (c_uint32, "alignment doubts"))


class libctfq_dict(ctypes.Structure):
    _fields_ = _fields((c_char_p, "name refusal"), (c_uint64, "memory"),
                       (c_uint32, "id parent error nr_types nr_symbols source dialect"),
                       (c_uint32, "pointer_size big_endian machine own unit"))


class ctfq_event(ctypes.Structure):
    _fields_ = _fields((c_uint64, "sequence"), (c_uint32, "change dict"),
                       (ctypes.c_char * 64, "name"), (c_uint64 * 2, "reserved"))


# The functions that allocate their result, each with the types of the arguments that come after the
# handle and before the result and the failure.
_ALLOCATING: dict[str, list[Any]] = {
    "at": [c_uint64, c_uint64],
    "build_id": [c_uint32],
    "candidates": [c_int, c_char_p],
    "declare": [c_uint64, c_char_p],
    "decode": [c_size_t, c_void_p],
    "dicts": [],
    "enum_names": [c_uint64, c_uint64],
    "failure_candidates": [POINTER(libctfq_failure)],
    "failure_suggestions": [POINTER(libctfq_failure)],
    "format": [c_uint64, c_char_p, c_size_t],
    "globals": [c_uint32],
    "labels": [c_uint32],
    "layout": [c_uint64],
    "members": [c_uint64],
    "name": [c_uint64],
    "names": [c_int, c_char_p],
    "query": [POINTER(libctfq_query)],
    "read": [c_int64],
    "sites": [c_char_p],
    "source_files": [c_uint32],
    "symbols": [c_uint32],
    "types": [c_uint32],
    "variables": [c_char_p],
    "where": [c_char_p, c_uint32],
}
_OUT = POINTER(c_void_p)
_PROTOTYPES: dict[str, tuple[Any, list[Any]]] = {
    "is_macro": (c_int, [c_void_p, c_uint64, _OUT]),
    "backend": (c_int, [c_void_p]),
    "close": (None, [c_void_p]),
    "describe": (c_int, [c_void_p, c_uint64, POINTER(ctfq_description), c_size_t, _OUT]),
    "details": (c_int, [c_void_p, c_uint64, c_uint32, POINTER(ctfq_details), c_size_t, _OUT]),
    "dialect_name": (c_char_p, [c_int]),
    "doubt_text": (c_char_p, [c_uint32]),
    "event_fd": (c_int, [c_void_p, _OUT]),
    "field_value": (c_int, [c_void_p, c_uint32, c_void_p, c_void_p, c_void_p, _OUT]),
    "free": (None, [c_void_p]),
    "kprobe_bind": (c_int, [c_void_p, c_void_p, c_char_p, _OUT]),
    "map_check_running": (c_int, [c_void_p, c_char_p, _OUT]),
    "map_close": (None, [c_void_p]),
    "map_info": (c_void_p, [c_void_p]),
    "map_open": (c_void_p, [c_char_p, c_void_p, _OUT]),
    "map_resolve": (c_int, [c_void_p, c_void_p, c_void_p, _OUT]),
    "next_event": (c_int, [c_void_p, POINTER(ctfq_event), _OUT]),
    "open": (c_void_p, [c_char_p, POINTER(libctfq_open_opts), _OUT]),
    "probe_check_traceable": (c_int, [c_void_p, c_void_p, _OUT]),
    "probe_parameter": (c_int, [c_void_p, c_void_p, c_uint32, _OUT, _OUT]),
    "probes_check_module": (c_int, [c_void_p, c_char_p, _OUT]),
    "probes_close": (None, [c_void_p]),
    "probes_function": (c_int, [c_void_p, c_char_p, _OUT, _OUT]),
    "probes_function_at": (c_int, [c_void_p, c_uint64, _OUT, _OUT]),
    "probes_open": (c_void_p, [c_void_p, c_void_p, _OUT]),
    "query_batch": (c_int, [c_void_p, POINTER(libctfq_query), c_size_t, _OUT, _OUT, _OUT]),
    "reader_close": (None, [c_void_p]),
    "reader_open": (c_void_p, [c_void_p, c_char_p, c_void_p, _OUT]),
    "record_add_strings": (c_int, [c_void_p, c_char_p, c_size_t, _OUT]),
    "record_parse": (c_int, [c_void_p, c_char_p, c_size_t, c_uint64, c_void_p, _OUT]),
    "source_name": (c_char_p, [c_int]),
    **{name: (c_int, [c_void_p, *inputs, _OUT, _OUT]) for name, inputs in _ALLOCATING.items()},
}


@functools.cache
def _library() -> ctypes.CDLL:
    try:
        return ctypes.CDLL(SONAME)
    except OSError as cause:
        raise Error(errno.ELIBACC, f"{cause}; install libctfq1, or run `make install`") from None


@functools.cache
def function(name: str) -> Any:
    """Returns the library's function ctfq__NAME, with its prototype set."""
    result = _library()["ctfq__" + name]
    result.restype, result.argtypes = _PROTOTYPES[name]
    return result


def encode(text: str) -> bytes:
    return terminable(text.encode("utf-8", "surrogateescape"))


def decode(text: bytes) -> str:
    """Keeps bytes that are not UTF-8, so that encode() gives the same name back."""
    return text.decode("utf-8", "surrogateescape")


def encode_optional(text: str | None) -> bytes | None:
    return None if text is None else encode(text)


def decode_optional(text: bytes | None) -> str | None:
    return None if text is None else decode(text)


def terminable(text: bytes) -> bytes:
    """Refuses text with a NUL, since C would stop there and answer another question."""
    if b"\0" in text:
        raise Error(errno.EINVAL, f"{text!r} holds a NUL")
    return text


def unsigned(number: int, bits: int) -> int:
    """Refuses a number that does not fit, since ctypes would silently cut it short."""
    if not 0 <= number < 1 << bits:
        raise Error(errno.ERANGE, f"{number} does not fit {bits} unsigned bits")
    return number


def copy_failure(address: int) -> Error:
    failure = libctfq_failure.from_address(address)
    error = Error(failure.code, decode(failure.message))
    error._type, error._reason, error._what = failure.type, failure.reason, failure.what
    if failure.text is not None:
        error.text = decode(failure.text)
        error.position, error.length = failure.position, failure.length
    return error


def as_failure(error: Error) -> libctfq_failure:
    """Undoes copy_failure().  Checks the position, which a caller may have changed and C trusts."""
    text = encode_optional(error.text)
    if not 0 <= error.position <= error.position + error.length <= len(text or b""):
        raise Error(errno.EINVAL, "the error's position and length lie outside its text")
    return libctfq_failure(b"", None, text, error._type, error.errno or 0, error._reason,
                           error._what, error.position, error.length)


def call(name: str, *arguments: object) -> Any:
    """Calls a function whose last argument receives a failure, and raises that as an Error."""
    pointer = c_void_p()
    result = function(name)(*arguments, pointer)
    if not pointer.value:
        return result
    error = copy_failure(pointer.value)
    function("free")(pointer)
    raise error


def fetch(copy: Callable[[int], Result], name: str, handle: ContextManager[int],
          *arguments: object) -> Result:
    """Calls a function that allocates its result.  `copy` gets the address before it is freed."""
    pointer = c_void_p()
    with handle as ctfq:
        call(name, ctfq, *arguments, pointer)
    try:
        return copy(pointer.value or 0)
    finally:
        function("free")(pointer)


def fetch_text(name: str, handle: ContextManager[int], *arguments: object) -> str:
    return decode(fetch(ctypes.string_at, name, handle, *arguments))


def fetch_list(copy: Callable[[int], Result], name: str, handle: ContextManager[object],
               *arguments: object) -> list[Result]:
    """As fetch(), for an array of pointers.  `copy` gets each of them."""
    pointers = POINTER(c_void_p)()
    with handle as ctfq:
        count = call(name, ctfq, *arguments, ctypes.cast(ctypes.pointer(pointers), _OUT))
    try:
        return [copy(address) for address in pointers[:count]]
    finally:
        function("free")(pointers)


def fetch_batch(copy: Callable[[int], Result], handle: ContextManager[int],
                queries: list[libctfq_query]) -> list[Result | Error]:
    """As fetch(), for many queries.  One that fails has its error in the list."""
    count = len(queries)
    answers, failures = (c_void_p * count)(), (c_void_p * count)()
    with handle as ctfq:
        call("query_batch", ctfq, (libctfq_query * count)(*queries), count, answers, failures)
    try:
        return [copy(answer) if answer else copy_failure(failure)
                for answer, failure in zip(answers, failures)]
    finally:
        for pointer in *answers, *failures:
            function("free")(pointer)
