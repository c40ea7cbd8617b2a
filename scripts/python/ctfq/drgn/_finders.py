# SPDX-License-Identifier: GPL-2.0-or-later
"""The finders that drgn calls.  Each is registered last, so drgn tries DWARF first."""
from __future__ import annotations

import logging
import re
from typing import NamedTuple, Sequence

import drgn
from drgn import TypeKind

import ctfq

from . import _alignment, _changes, _doubts, _init_memory, _vmalloc
from ._kallsyms import Kallsyms
from ._objects import Objects
from ._scopes import Scopes, module_name
from ._search import Search
from ._symbols import Symbols
from ._types import Types

_KEYWORDS = {
    TypeKind.STRUCT: "struct ", TypeKind.UNION: "union ", TypeKind.ENUM: "enum ",
    TypeKind.TYPEDEF: "typedef ", TypeKind.INT: "", TypeKind.BOOL: "", TypeKind.FLOAT: "",
}
# Only plain identifiers are looked up.  ctfq would read other text as a path or a scope.
_IDENTIFIER = re.compile(r"[^\W\d][\w$]*")
_logger = logging.getLogger("drgn.plugins.ctfq")


class _Snapshot(NamedTuple):
    """All that depends on which modules are loaded."""

    stamp: object
    search: Search
    types: Types
    objects: Objects


class Finders:
    def __init__(self, prog: drgn.Program, scopes: Scopes) -> None:
        self._prog = prog
        self._scopes = scopes
        self.kallsyms = Kallsyms(prog)
        self._symbols = Symbols(prog, scopes, self.kallsyms)
        self._snapshot: _Snapshot | None = None

    def _current(self) -> _Snapshot:
        """Returns the state for the modules that are loaded now.

        A drgn type cannot be changed once it is made.  A new module can change what a forward
        declaration means, so all types are then made again.
        """
        stamp = _changes.stamp(self._prog), _doubts.accepts_guesses(self._prog)
        if not self._snapshot or self._snapshot.stamp != stamp:
            self.kallsyms.forget_modules()
            search = Search(self._prog, self._scopes, self.kallsyms)
            types = Types(self._prog, search)
            self._snapshot = _Snapshot(stamp, search, types,
                                       Objects(self._prog, search, self.kallsyms, types))
        return self._snapshot

    def register(self) -> None:
        """Registers the finders, and disables earlier ones of ctfq's, which drgn cannot remove."""
        prog = self._prog
        earlier = [name for name in prog.registered_debug_info_finders() if _is_ours(name)]
        name = f"ctfq-{len(earlier) + 1}" if earlier else "ctfq"
        prog.set_enabled_type_finders(_others(prog.enabled_type_finders()))
        prog.set_enabled_object_finders(_others(prog.enabled_object_finders()))
        prog.set_enabled_symbol_finders(_others(prog.enabled_symbol_finders()))
        prog.set_enabled_debug_info_finders(_others(prog.enabled_debug_info_finders()))
        prog.register_debug_info_finder(name, self.stand_in_for_files, enable_index=-1)
        self.register_lookups(name)

    def register_lookups(self, name: str) -> None:
        """Registers all but stand_in_for_files(), so a finder of that kind may call this."""
        self._prog.register_type_finder(name, self._find_type, enable_index=-1)
        self._prog.register_object_finder(name, self._find_object, enable_index=-1)
        self._prog.register_symbol_finder(name, self._find_symbols, enable_index=-1)
        _alignment.install()

    def _find_type(self, prog: drgn.Program, kinds: drgn.TypeKindSet, name: str,
                   filename: str | None) -> drgn.Type | None:
        _, search, types, _ = self._current()
        where = search.where(filename)
        for keyword in dict.fromkeys(word for kind, word in _KEYWORDS.items() if kind in kinds):
            if not keyword:
                found = search.in_scope(ctfq.What.TYPE, name, where.dict or self._scopes.kernel)
            elif _IDENTIFIER.fullmatch(name):
                found = search.definition(ctfq.What.TYPE, keyword + name, where)
            else:
                continue
            # As with DWARF, a type that is only declared is not found.  drgn's helpers rely on that
            # to tell kernel versions apart.
            made = types.of(found) if found else None
            if made and made.kind in kinds:
                return made
        return None

    def _find_object(self, prog: drgn.Program, name: str, flags: drgn.FindObjectFlags,
                     filename: str | None) -> drgn.Object | None:
        if not _IDENTIFIER.fullmatch(name):
            return None
        _, search, _, objects = self._current()
        try:
            return objects.find(name, flags, search.where(filename))
        except ctfq.Error as error:
            # drgn asks for "modules" before it looks for DWARF, and an error would abort its start.
            if name == "modules" and self._kernel_wants_file():
                _logger.debug("%s", error)
                return None
            raise

    def _kernel_wants_file(self) -> bool:
        return any(isinstance(module, drgn.MainModule) and module.wants_debug_file()
                   for module in self._prog.modules())

    def _find_symbols(self, prog: drgn.Program, name: str | None, address: int | None,
                      one: bool) -> list[drgn.Symbol]:
        self._current()
        return self._symbols.find(name, address, one)

    def stand_in_for_files(self, modules: Sequence[drgn.Module]) -> None:
        """Stops drgn from reporting missing debug files for the modules whose types ctfq has.

        The user can still load DWARF for them.
        """
        described = {module_name(module_dict.name) for module_dict in self._scopes.modules()}
        for module in modules:
            if isinstance(module, drgn.MainModule):
                self._stand_in_for_vmlinux(module)
            # Include ctfq.ko, since a warning that it has no debug file would only be noise.
            elif module.name in described or module.name == "ctfq":
                _want_no_files(module)

    def _stand_in_for_vmlinux(self, module: drgn.MainModule) -> None:
        try:
            self.kallsyms.check_variables()
        except ctfq.Error as error:
            _logger.warning("%s", error)
            return
        image = self.kallsyms.between("_stext", "_end")
        # Without this drgn misses the kernel's ORC tables, and makes up stack frames.
        if image and not module.address_range:
            module.address_range = image.start, image.stop
        _vmalloc.forbid_false_zeros(self._prog, self._scopes, self.kallsyms)
        _init_memory.forbid_if_freed(self._prog, self._scopes, self.kallsyms)
        if self._scopes.has_variables():
            _want_no_files(module)
        else:
            _logger.warning("this kernel's types lack most variables, which drgn's helpers need; "
                            "'sudo ctfq setup' adds them from its headers or its debug package")


def _is_ours(finder: str) -> bool:
    return finder.partition("-")[0] == "ctfq"


def _others(finders: list[str]) -> list[str]:
    return [finder for finder in finders if not _is_ours(finder)]


def _want_no_files(module: drgn.Module) -> None:
    if module.wants_debug_file():
        module.debug_file_status = drgn.ModuleFileStatus.DONT_WANT
    if module.wants_loaded_file():
        module.loaded_file_status = drgn.ModuleFileStatus.DONT_WANT
