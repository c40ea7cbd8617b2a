# SPDX-License-Identifier: GPL-2.0-or-later
"""The callbacks that drgn gets.  Each is last in its line, so DWARF wins."""
from __future__ import annotations

import logging
import re
from typing import Any, Iterator, Sequence, cast

import drgn
from drgn import TypeKind
from drgn.helpers.linux.module import address_to_module

import ctfq

from . import _doubts
from ._kallsyms import Kallsyms, is_global, only
from ._objects import Objects
from ._scopes import Scopes, module_name
from ._search import Search
from ._types import Types

_KEYWORDS = {
    TypeKind.STRUCT: "struct ", TypeKind.UNION: "union ", TypeKind.ENUM: "enum ",
    TypeKind.TYPEDEF: "typedef ", TypeKind.INT: "", TypeKind.BOOL: "", TypeKind.FLOAT: "",
}
# Other text would be read as a query.
_IDENTIFIER = re.compile(r"[^\W\d][\w$]*")
_logger = logging.getLogger("drgn.plugins.ctfq")


class Finders:
    def __init__(self, prog: drgn.Program, scopes: Scopes) -> None:
        self._prog = prog
        self._scopes = scopes
        self._kallsyms = Kallsyms(prog)
        self._search = Search(scopes, self._kallsyms)
        self._types = Types(prog, self._search)
        self._objects = Objects(prog, self._search, self._kallsyms, self._types)

    def register(self) -> None:
        """Takes the place of any that were registered before, which drgn cannot remove."""
        prog = self._prog
        earlier = [name for name in prog.registered_debug_info_finders() if _is_ours(name)]
        name = f"ctfq-{len(earlier) + 1}" if earlier else "ctfq"
        prog.set_enabled_type_finders(_others(prog.enabled_type_finders()))
        prog.set_enabled_object_finders(_others(prog.enabled_object_finders()))
        prog.set_enabled_symbol_finders(_others(prog.enabled_symbol_finders()))
        prog.set_enabled_debug_info_finders(_others(prog.enabled_debug_info_finders()))
        prog.register_type_finder(name, self._find_type, enable_index=-1)
        prog.register_object_finder(name, self._find_object, enable_index=-1)
        prog.register_symbol_finder(name, self._find_symbols, enable_index=-1)
        prog.register_debug_info_finder(name, self.stand_in_for_files, enable_index=-1)

    def _find_type(self, prog: drgn.Program, kinds: drgn.TypeKindSet, name: str,
                   filename: str | None) -> drgn.Type | None:
        within = self._search.named(filename) if filename else None
        for keyword in dict.fromkeys(word for kind, word in _KEYWORDS.items() if kind in kinds):
            if keyword and not _IDENTIFIER.fullmatch(name):
                continue
            if within or not keyword:
                answer = self._scopes.find(ctfq.What.TYPE, keyword + name,
                                           (within or self._scopes.kernel).id)
            else:
                answer = self._search.definition(ctfq.What.TYPE, keyword + name,
                                                 self._scopes.kernel.id)
            # As with DWARF, a forward alone is not found: helpers choose their way by that.
            if answer and answer.kind != ctfq.Kind.FORWARD:
                found = self._types.get(answer.type, answer.dict)
                if found.kind in kinds:
                    _doubts.warn_about(keyword + name, answer)
                    return found
        return None

    def _find_object(self, prog: drgn.Program, name: str, flags: drgn.FindObjectFlags,
                     filename: str | None) -> drgn.Object | None:
        if not _IDENTIFIER.fullmatch(name):
            return None
        within = self._search.named(filename) if filename else None
        try:
            return self._objects.find(name, flags, within)
        except ctfq.Error as error:
            # drgn asks for this before it looks for DWARF, and an error would end its start.
            if name == "modules" and self._kernel_wants_file():
                _logger.debug("%s", error)
                return None
            raise

    def _kernel_wants_file(self) -> bool:
        return any(isinstance(module, drgn.MainModule) and module.wants_debug_file()
                   for module in self._prog.modules())

    def _find_symbols(self, prog: drgn.Program, name: str | None, address: int | None,
                      one: bool) -> list[drgn.Symbol]:
        found: list[drgn.Symbol] = []
        for index in self._indexes(address):
            found += index(prog, name, address, one and address is not None)
            if one and found and (address is not None or any(map(is_global, found))):
                break
        if not one:
            return found
        best = only([symbol for symbol in found if is_global(symbol)] or found)
        return [best] if best else []

    def _indexes(self, address: int | None) -> Iterator[drgn.SymbolIndex]:
        """Those that may have the address.  drgn has the symbols of a file that it has loaded."""
        have_files = {module.name if isinstance(module, drgn.RelocatableModule) else None
                      for module in self._prog.modules()
                      if module.debug_file_status == drgn.ModuleFileStatus.HAVE and
                      not isinstance(module, drgn.ExtraModule)}
        if None not in have_files:
            yield self._kallsyms.kernel
        if address is not None and "modules" in self._prog:
            # mypy 1.0 cannot follow the helper's decorator.
            modules = [cast(Any, address_to_module)(self._prog, address)]
        else:
            modules = list(self._kallsyms.modules())
        for module in modules:
            if module and module.name.string_().decode() not in have_files:
                yield self._kallsyms.of_module(module)

    def stand_in_for_files(self, modules: Sequence[drgn.Module]) -> None:
        """Keeps drgn from reporting as missing what ctfq has.  It may still be given DWARF."""
        described = {module_name(module_dict.name) for module_dict in self._scopes.modules()}
        for module in modules:
            if isinstance(module, drgn.MainModule):
                self._stand_in_for_vmlinux(module)
            elif module.name in described:
                _want_no_files(module)

    def _stand_in_for_vmlinux(self, module: drgn.MainModule) -> None:
        try:
            self._kallsyms.check_variables()
        except ctfq.Error as error:
            _logger.warning("%s", error)
            return
        start, end = self._kallsyms.in_kernel("_stext"), self._kallsyms.in_kernel("_end")
        # Without this drgn misses the kernel's ORC tables, and makes up stack frames.
        if start and end and not module.address_range:
            module.address_range = start.address, end.address
        if self._scopes.find(ctfq.What.SYMBOL, "init_task", self._scopes.kernel.id):
            _want_no_files(module)
        else:
            _logger.warning("this kernel's types lack most variables, which drgn's helpers need; "
                            "ctfq-link makes complete ones from its debug package")


def _is_ours(finder: str) -> bool:
    return finder.partition("-")[0] == "ctfq"


def _others(finders: list[str]) -> list[str]:
    return [finder for finder in finders if not _is_ours(finder)]


def _want_no_files(module: drgn.Module) -> None:
    if module.wants_debug_file():
        module.debug_file_status = drgn.ModuleFileStatus.DONT_WANT
    if module.wants_loaded_file():
        module.loaded_file_status = drgn.ModuleFileStatus.DONT_WANT
