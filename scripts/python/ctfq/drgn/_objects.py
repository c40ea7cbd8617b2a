# SPDX-License-Identifier: GPL-2.0-or-later
"""Making drgn's variables, functions and constants: ctfq's types at kallsyms' addresses."""
from __future__ import annotations

import errno
from typing import NamedTuple

import drgn
from drgn import FindObjectFlags

import ctfq
from ctfq import Kind, What

from . import _doubts
from ._kallsyms import Kallsyms, is_global
from ._search import Search, ambiguous
from ._types import Types


class _Definition(NamedTuple):
    dict: ctfq.Dict
    answer: ctfq.Answer
    #: None if the compiler inlined it or optimised it away.
    symbol: drgn.Symbol | None


def _suits(answer: ctfq.Answer, flags: FindObjectFlags) -> bool:
    is_function = answer.resolved_kind == Kind.FUNCTION
    return (FindObjectFlags.FUNCTION if is_function else FindObjectFlags.VARIABLE) in flags


class Objects:
    def __init__(self, prog: drgn.Program, search: Search, kallsyms: Kallsyms,
                 types: Types) -> None:
        self._prog = prog
        self._search = search
        self._scopes = search.scopes
        self._kallsyms = kallsyms
        self._types = types
        # Helpers ask for these in their loops.  Unlike a module's, they stay where they are.
        self._kernels_own: dict[tuple[str, FindObjectFlags], drgn.Object] = {}

    def find(self, name: str, flags: FindObjectFlags,
             within: ctfq.Dict | None) -> drgn.Object | None:
        if not within and (name, flags) in self._kernels_own:
            return self._kernels_own[name, flags]

        defined = constant = None
        if flags & (FindObjectFlags.FUNCTION | FindObjectFlags.VARIABLE):
            defined = self._definition(name, flags, within)
        is_certain = defined and defined.symbol and is_global(defined.symbol)
        if FindObjectFlags.CONSTANT in flags and not is_certain:
            constant = self._enumerator(name, within)

        if constant and defined and defined.symbol:
            raise ctfq.Error(errno.ENOTUNIQ, f"'{name}' is an enumerator and a static symbol: "
                             "choose with prog.constant(), prog.variable() or prog.function()")
        if constant:
            answer, found = constant, self._make_constant(constant)
        elif defined:
            answer, found = defined.answer, self._make_object(defined)
        else:
            return None
        if not within and answer.dict in self._scopes.kernel_ids and not found.absent_:
            self._kernels_own[name, flags] = found
        return found

    def _enumerator(self, name: str, within: ctfq.Dict | None) -> ctfq.Answer | None:
        if within:
            return self._scopes.find(What.ENUMERATOR, name, within.id)
        return self._search.definition(What.ENUMERATOR, name, self._scopes.kernel.id)

    def _in_kernel(self, name: str, flags: FindObjectFlags) -> _Definition | None:
        answer = self._scopes.find(What.SYMBOL, name, self._scopes.kernel.id)
        if not answer or not _suits(answer, flags):
            return None
        return _Definition(self._scopes.kernel, answer, self._kallsyms.in_kernel(name))

    def _in_module(self, module_dict: ctfq.Dict, answer: ctfq.Answer) -> _Definition:
        module = self._search.loaded(module_dict)
        if not module:
            raise ctfq.Error(errno.ENODATA, f"'{answer.name}' is in {module_dict.name}, which is "
                             "not in the kernel's list of modules")
        return _Definition(module_dict, answer, self._kallsyms.in_module(module, answer.name))

    def _definition(self, name: str, flags: FindObjectFlags,
                    within: ctfq.Dict | None) -> _Definition | None:
        if within and within != self._scopes.kernel:
            answer = self._scopes.find(What.SYMBOL, name, within.id)
            if answer and answer.dict == within.id and _suits(answer, flags):
                return self._in_module(within, answer)
            return None

        in_kernel = self._in_kernel(name, flags)
        if within or (in_kernel and in_kernel.symbol and is_global(in_kernel.symbol)):
            return in_kernel
        rivals = [in_kernel] if in_kernel else []
        rivals += [self._in_module(module_dict, answer)
                   for module_dict, answer in self._search.in_modules(What.SYMBOL, name)
                   if _suits(answer, flags)]
        placed = [rival for rival in rivals if rival.symbol]
        if len(placed) > 1:
            raise ambiguous(name, [rival.dict for rival in placed])
        return next(iter(placed or rivals), None)

    def _make_object(self, definition: _Definition) -> drgn.Object:
        answer = definition.answer
        _doubts.warn_about(answer.name, answer)
        its_type = self._types.get(answer.type, answer.dict)
        if definition.symbol:
            return drgn.Object(self._prog, its_type, address=definition.symbol.address)
        if answer.resolved_kind != Kind.FUNCTION:
            self._kallsyms.check_variables()
        return drgn.Object(self._prog, its_type)

    def _make_constant(self, answer: ctfq.Answer) -> drgn.Object:
        if answer.doubt:
            _doubts.warn(answer.name, answer.doubt)
        # Several enums agree on the value, so none of them is its type.
        if ctfq.Trait.ALIKE in answer.traits:
            its_type = self._types.integer(answer.size or 0, answer.traits)
        else:
            its_type = self._types.get(answer.type, answer.dict)
        return drgn.Object(self._prog, its_type, answer.value)
