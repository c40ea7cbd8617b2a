# SPDX-License-Identifier: GPL-2.0-or-later
"""The C types of the running kernel, or of a file of CTF or BTF.

>>> with ctfq.open() as kernel:
...     kernel.offset("task_struct.comm").bit_offset
"""
import importlib
from typing import TYPE_CHECKING

from ._constants import (ArrayOrder, Backend, Change, Encoding, Form, Kind, Machine, Names,
                         ProbeFlag, Style, Trait, What)
from ._errors import DoubtWarning, Error
from ._results import Answer, Description, Dict, Entry, Event, Hop
from ._source import Source, TypeLike, open

__all__ = [
    "Answer", "ArrayOrder", "Backend", "Change", "Description", "Dict", "DoubtWarning", "Encoding",
    "Entry", "Error", "Event", "Hop", "Kind", "Source", "Trait", "TypeLike", "What", "open",
    "Address", "Candidate", "CodeMap", "DecodedLine", "Frame", "Parameter", "Piece", "Site",
    "Variable", "Where", "decode", "open_map",
    "Cut", "Field", "Form", "Format", "Kprobe", "Machine", "Names", "Probe", "ProbeFlag", "Probes",
    "Reader", "Reading", "Record", "Steps", "Style", "Symbol", "Value", "open_probes",
    "open_reader",
]

# The code map, probes and readers take most of the time to import, and drgn starts without them.
if TYPE_CHECKING:
    from ._map import CodeMap, decode, open_map
    from ._map_results import (Address, Candidate, DecodedLine, Frame, Parameter, Piece, Site,
                               Variable, Where)
    from ._probe_results import Field, Kprobe, Probe, Steps, Symbol
    from ._probes import Probes, open_probes
    from ._reader import Reader, Reading, open_reader
    from ._record import Record
    from ._values import Cut, Format, Value
else:
    # _map is first, since the others import another function that is called decode.
    _LATE = "_map", "_map_results", "_values", "_probe_results", "_record", "_probes", "_reader"

    def __getattr__(name: str) -> object:
        if name in __all__:
            for late in _LATE:
                names = vars(importlib.import_module(f".{late}", __name__))
                if name in names:
                    return globals().setdefault(name, names[name])
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
