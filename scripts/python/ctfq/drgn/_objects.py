# SPDX-License-Identifier: GPL-2.0-or-later
"""Making drgn's variables, functions and constants: ctfq's types at kallsyms' addresses."""
from __future__ import annotations

import errno
from typing import NamedTuple

import drgn
from drgn import FindObjectFlags

import ctfq
from ctfq import Kind, Trait, What

from . import _doubts, _init_memory, _untyped, _vmalloc
from ._kallsyms import Kallsyms, is_global
from ._scopes import is_optimized, with_dwarf
from ._search import ANYWHERE, Found, Search, Where, ambiguous
from ._statics import Statics
from ._types import Types


class _Definition(NamedTuple):
    found: Found
    #: None if the compiler inlined it or optimised it away, or a module has freed it after init.
    symbol: drgn.Symbol | None


def _is_function(found: Found) -> bool:
    return found.answer.resolved_kind == Kind.FUNCTION


def _suits(found: Found, flags: FindObjectFlags) -> bool:
    return (FindObjectFlags.FUNCTION if _is_function(found) else FindObjectFlags.VARIABLE) in flags


class Objects:
    def __init__(self, prog: drgn.Program, search: Search, kallsyms: Kallsyms,
                 types: Types) -> None:
        self._prog = prog
        self._search = search
        self._scopes = search.scopes
        self._kallsyms = kallsyms
        self._types = types
        self._statics = Statics(prog, search)
        # A cache of vmlinux's objects, which helpers ask for in loops.  They never move.
        self._kernels_own: dict[tuple[str, FindObjectFlags], drgn.Object] = {}

    def find(self, name: str, flags: FindObjectFlags, where: Where) -> drgn.Object | None:
        if where is ANYWHERE and (name, flags) in self._kernels_own:
            return self._kernels_own[name, flags]

        defined = constant = None
        if flags & (FindObjectFlags.FUNCTION | FindObjectFlags.VARIABLE):
            defined = self._definition(name, flags, where)
        is_certain = (defined and defined.symbol and is_global(defined.symbol) and
                      not where.source_file)
        if FindObjectFlags.CONSTANT in flags and not is_certain:
            constant = self._search.definition(What.ENUMERATOR, name, where)

        if constant and defined and defined.symbol:
            raise ctfq.Error(errno.ENOTUNIQ, f"'{name}' is an enumerator and a symbol: "
                             "choose with prog.constant(), prog.variable() or prog.function()")
        if constant:
            found, made = constant, self._make_constant(constant)
        elif defined:
            found, made = defined.found, self._make_object(defined)
        elif FindObjectFlags.VARIABLE in flags and where.dict in (None, self._scopes.kernel):
            return self._without_type(name, flags)
        else:
            return None
        if where is ANYWHERE and found.dict == self._scopes.kernel and not made.absent_:
            self._kernels_own[name, flags] = made
        return made

    def _without_type(self, name: str, flags: FindObjectFlags) -> drgn.Object | None:
        made = _untyped.find(self._prog, self._scopes, self._kallsyms, name)
        if made is not None:
            self._kernels_own[name, flags] = made
        return made

    def _place(self, found: Found) -> _Definition:
        name = found.answer.name
        if found.dict == self._scopes.kernel:
            symbol = self._kallsyms.in_kernel(
                name, found.hides_static or self._scopes.is_only_declared(found.answer))
        else:
            module = self._search.loaded(found.dict)
            if not module:
                raise ctfq.Error(errno.ENODATA, f"'{name}' is in {found.dict.name}, which is "
                                 "not in the kernel's list of modules")
            symbol = self._kallsyms.in_module(module, name, found.hides_static)
        # A function that exists only as clones can share its name with a variable.  BTF then
        # describes the function, while kallsyms has the variable.
        if symbol and symbol.kind == drgn.SymbolKind.OBJECT and _is_function(found):
            raise ctfq.Error(errno.ENOTUNIQ, f"'{name}' is a function that has no symbol, and a "
                             "variable that has no type")
        return _Definition(found, symbol)

    def _suitable(self, found: Found, flags: FindObjectFlags) -> bool:
        """Raises ENOTUNIQ if a global of the wrong kind hides a static that may be meant."""
        if found.hides_static and not _suits(found, flags):
            self._search.in_scope(What.SYMBOL, found.answer.name, found.dict)
        return _suits(found, flags)

    def _own(self, name: str, flags: FindObjectFlags, scope: ctfq.Dict) -> _Definition | None:
        found = self._search.in_scope(What.SYMBOL, name, scope, strict=False)
        if found and found.dict == scope and self._suitable(found, flags):
            return self._place(found)
        return None

    def _definition(self, name: str, flags: FindObjectFlags, where: Where) -> _Definition | None:
        if where.source_file:
            return self._in_source_file(name, flags, where, where.source_file)
        if where.dict:
            return self._own(name, flags, where.dict)

        in_kernel = self._own(name, flags, self._scopes.kernel)
        if in_kernel and in_kernel.symbol and is_global(in_kernel.symbol):
            return in_kernel
        candidates = [in_kernel] if in_kernel else []
        candidates += [self._place(found)
                       for found in self._search.in_modules(What.SYMBOL, name, strict=False)
                       if self._suitable(found, flags)]
        placed = [candidate for candidate in candidates if candidate.symbol]
        if len(placed) > 1:
            raise self._search.ambiguous(name, [candidate.found for candidate in placed])
        return next(iter(placed or candidates), None)

    def _in_source_file(self, name: str, flags: FindObjectFlags, where: Where,
                        file: str) -> _Definition | None:
        """Finds a source file's definition.  Unlike in _definition(), a global is not preferred."""
        mapped = self._statics.find(name, flags, file)
        if mapped:
            found, address = mapped
            return _Definition(found, drgn.Symbol(name, address, 0, drgn.SymbolBinding.UNKNOWN,
                                                  drgn.SymbolKind.UNKNOWN))
        candidates = [self._place(found)
                      for found in self._search.for_source_file(What.SYMBOL, name, where)
                      if _suits(found, flags)]
        if not candidates or where.dict:
            return next(iter(candidates), None)
        if candidates[0].found.dict == self._scopes.kernel:
            # This raises ENOTUNIQ if a static has the name too, since that may be the file's.
            self._kallsyms.in_kernel(name)
        # Another module's symbol of this name may be the file's, even if it has no type.
        have_symbols = self._kallsyms.holders(name) - with_dwarf(self._prog)
        holders = have_symbols | {self._scopes.name(c.found.dict) for c in candidates}
        if have_symbols and len(holders) > 1:
            raise ambiguous(name, sorted(holders))
        return candidates[0]

    def _refuse_static(self, name: str) -> None:
        if self._kallsyms.in_kernel(name):
            raise ctfq.Error(errno.ENODATA, f"'{name}' is static, and not the variable that the "
                             "headers declare: use Object(prog, TYPE, "
                             f"address=prog.symbol('{name}').address)")

    def _make_object(self, definition: _Definition) -> drgn.Object:
        found, symbol = definition
        its_type = self._types.of(found)
        if is_optimized(self._scopes.source, found.answer):
            return drgn.Object(self._prog, its_type)
        if not symbol:
            if not _is_function(found):
                self._kallsyms.check_variables()
            if self._scopes.is_only_declared(found.answer):
                self._refuse_static(found.answer.name)
            return drgn.Object(self._prog, its_type)
        # drgn asks for "modules" even if it is about to load DWARF, which needs no checks here.
        if symbol.name != "modules":
            _vmalloc.forbid_false_zeros(self._prog, self._scopes, self._kallsyms)
            _init_memory.forbid_if_freed(self._prog, self._scopes, self._kallsyms)
        return drgn.Object(self._prog, its_type, address=symbol.address)

    def _make_constant(self, found: Found) -> drgn.Object:
        answer = found.answer
        if answer.doubt:
            _doubts.report(self._prog, f"{answer.name}: {answer.doubt}")
        source = self._scopes.source
        # A #define is an integer, and so is a value that several enums agree on.
        if Trait.ALIKE in answer.traits or source.is_macro(answer) or len({
                source.layout(other) for other in found.alternatives}) > 1:
            its_type = self._types.integer(answer.size or 0, answer.traits)
        else:
            its_type = self._types.of(found._replace(alternatives=frozenset()))
        return drgn.Object(self._prog, its_type, answer.value)
