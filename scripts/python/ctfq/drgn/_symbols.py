# SPDX-License-Identifier: GPL-2.0-or-later
"""drgn's symbols, from kallsyms.

vmlinux's kallsyms has no sizes, and the distance to the next symbol may span padding, string
literals or nothing at all.  So a variable's size comes from its type.  Code does reach to the next
symbol, as in the kernel's own stack traces.
"""
from __future__ import annotations

import bisect
import errno
import functools
from typing import Any, Iterator, NamedTuple, NoReturn, Sequence, cast

import drgn
from drgn.helpers.linux.module import address_to_module, module_percpu_region

import ctfq
from ctfq import Kind

from . import _doubts
from ._kallsyms import Kallsyms, is_global, name_of, only
from ._scopes import KERNEL, Scopes, is_optimized, with_dwarf


class _Extent(NamedTuple):
    """The bytes that a variable is known to have, and whether it has no others."""

    size: int = 0
    is_whole: bool = False


def _resized(symbol: drgn.Symbol, size: int, kind: drgn.SymbolKind) -> drgn.Symbol:
    return drgn.Symbol(symbol.name, symbol.address, size, symbol.binding, kind)


@functools.cache
def _keeps_exceptions() -> bool:
    """Whether prog.symbol() passes a finder's exception on.  drgn 0.0.31 raises a bare one."""
    def fail(*arguments: object) -> NoReturn:
        raise ctfq.Error(errno.ENOTUNIQ, "")

    prog = drgn.Program()
    prog.register_symbol_finder("fail", fail, enable_index=0)
    try:
        prog.symbol("any")
    except Exception as error:
        return isinstance(error, ctfq.Error)
    return False


class Symbols:
    def __init__(self, prog: drgn.Program, scopes: Scopes, kallsyms: Kallsyms) -> None:
        self._prog = prog
        self._scopes = scopes
        self._kallsyms = kallsyms
        self._extents: dict[tuple[str, int], _Extent] = {}
        self._is_flexible = functools.cache(self._ends_in_flexible_array)

    def find(self, name: str | None, address: int | None, one: bool) -> list[drgn.Symbol]:
        found: list[drgn.Symbol] = []
        for file, symbols in self._by_file(name, address):
            found += symbols
            if one and found and address is not None:
                return found[:1]
            # Only vmlinux's global is sure to be the one, since modules need not export theirs.
            if one and file == KERNEL and any(map(is_global, found)):
                break
        if not one:
            return found
        return self._one_of([symbol for symbol in found if is_global(symbol)] or found)

    def _one_of(self, symbols: list[drgn.Symbol]) -> list[drgn.Symbol]:
        """Answers prog.symbol(name).  With DWARF drgn picks any of several, which is a guess."""
        try:
            only(symbols)
        except ctfq.Error as error:
            if _doubts.accepts_guesses(self._prog):
                _doubts.warn(str(error))
            elif _keeps_exceptions():
                raise
            else:
                # Given several symbols, drgn raises a ValueError, which a script can catch.
                _doubts.explain(str(error))
                return symbols
        return symbols[:1]

    def _by_file(self, name: str | None,
                 address: int | None) -> Iterator[tuple[str, Sequence[drgn.Symbol]]]:
        """Yields vmlinux and each module with its symbols, except where drgn has the file."""
        have_files = with_dwarf(self._prog)
        if KERNEL not in have_files:
            if address is None:
                named = self._kallsyms.kernel(self._prog, name, None, False)
                yield KERNEL, [self._sized(symbol) for symbol in named]
            else:
                yield KERNEL, [s for s in self._kernels_at(address) if name in (None, s.name)]
        for module in self._kallsyms.modules() if address is None else self._modules_at(address):
            file = name_of(module)
            if file not in have_files:
                yield file, self._kallsyms.of_module(module)(self._prog, name, address, False)

    def _modules_at(self, address: int) -> Iterator[drgn.Object]:
        """Yields the modules that may hold the address.

        A per-CPU symbol's value is only an offset, so a match in a module's per-CPU region is
        false.
        """
        if "modules" in self._prog:
            # mypy 1.0 cannot follow the helper's decorator.
            module = cast(Any, address_to_module)(self._prog, address)
            if module:
                yield module
            return
        for module in self._kallsyms.modules():
            start, size = module_percpu_region(module)
            if not start <= address < start + size:
                yield module

    @functools.cached_property
    def _image(self) -> range:
        """The addresses of vmlinux.  Before Linux 6.15, x86-64's per-CPU symbols start at 0."""
        return self._kallsyms.between("_stext", "_end")

    @functools.cached_property
    def _by_address(self) -> tuple[list[int], dict[int, list[drgn.Symbol]]]:
        """The addresses in order, and the symbols at each.  drgn's index finds only the last."""
        symbols: dict[int, list[drgn.Symbol]] = {}
        for symbol in self._kallsyms.kernel(self._prog, None, None, False):
            symbols.setdefault(symbol.address, []).append(symbol)
        return sorted(symbols), symbols

    def _kernels_at(self, address: int) -> list[drgn.Symbol]:
        """Returns vmlinux's symbols that cover the address, with the best one first."""
        if address not in self._image and not self._kallsyms.is_code(address):
            return []
        addresses, symbols = self._by_address
        start = addresses[bisect.bisect_right(addresses, address) - 1]
        if self._kallsyms.is_code(address):
            # The kernel names code by the first of its aliases in kallsyms.
            return [self._sized(symbol) for symbol in symbols[start]]
        found = [symbol for symbol in symbols[start]
                 if 0 <= address - start < max(self._extent(symbol).size, 1)]
        found.sort(key=lambda symbol: -self._extent(symbol).size)
        return [self._sized(symbol) for symbol in found]

    def _sized(self, symbol: drgn.Symbol) -> drgn.Symbol:
        """Returns the symbol with its size, which is 0 if unknown, as in ELF."""
        if self._kallsyms.is_code(symbol.address):
            return _resized(symbol, self._size_of_code(symbol.address), symbol.kind)
        extent = self._extent(symbol)
        return _resized(symbol, extent.size if extent.is_whole else 0,
                        drgn.SymbolKind.OBJECT if extent.size else symbol.kind)

    def _size_of_code(self, address: int) -> int:
        """drgn sizes only the last of a function's aliases, and only below 64 KiB."""
        last = self._kallsyms.kernel(self._prog, None, address, True)
        if last and last[0].size:
            return last[0].size
        # A symbol marks the end of the code, so there is always a next one.
        addresses, _ = self._by_address
        return addresses[bisect.bisect_right(addresses, address)] - address

    def _extent(self, symbol: drgn.Symbol) -> _Extent:
        key = symbol.name, symbol.address
        if key not in self._extents:
            self._extents[key] = self._measure(symbol)
        return self._extents[key]

    def _measure(self, symbol: drgn.Symbol) -> _Extent:
        name, kernel = symbol.name, self._scopes.kernel.id
        if not name.isidentifier():
            return _Extent()
        # Before Linux 6.15, kallsyms shows x86-64's static per-CPU variables as global too.
        namesakes = self._kallsyms.kernel(self._prog, name, None, False)
        is_the_global = (is_global(symbol) and sum(map(is_global, namesakes)) == 1 and
                         self._scopes.hides_static(kernel, name))
        if len(namesakes) > 1 and not is_the_global:
            return _Extent()
        try:
            answer = self._scopes.find(ctfq.What.SYMBOL, name, kernel, strict=not is_the_global)
        except ctfq.Error as error:
            if error.errno != errno.ENOTUNIQ:
                raise
            return _Extent()
        if not answer or not answer.size or ctfq.Trait.DOUBT_ENUM_SIZE in answer.traits:
            return _Extent()
        if is_optimized(self._scopes.source, answer):
            return _Extent()
        if not is_global(symbol) and self._scopes.is_only_declared(answer):
            return _Extent()
        return _Extent(answer.size, not self._is_flexible(answer.type))

    def _ends_in_flexible_array(self, handle: int) -> bool:
        """A variable that ends in a flexible array can be larger than its type."""
        source = self._scopes.source
        about = source.describe(source.describe(handle).resolved)
        if about.kind == Kind.STRUCT and about.count:
            return self._is_flexible(source.members(about, warn=False)[-1].type)
        return about.kind == Kind.ARRAY and not about.size
