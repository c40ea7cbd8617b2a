# SPDX-License-Identifier: GPL-2.0-or-later
"""Seeking a name in the kernel and in the modules that are loaded."""
from __future__ import annotations

import dataclasses
import errno

import drgn

import ctfq

from ._identity import check_module
from ._kallsyms import Kallsyms
from ._scopes import KERNEL, Scopes, module_name


class Search:
    def __init__(self, scopes: Scopes, kallsyms: Kallsyms) -> None:
        self.scopes = scopes
        self._kallsyms = kallsyms
        self._proven: set[int] = set()

    def loaded(self, module_dict: ctfq.Dict) -> drgn.Object | None:
        """The struct module that a dict describes.  An archive has those not loaded too."""
        name = module_name(module_dict.name).encode()
        module = next((m for m in self._kallsyms.modules() if m.name.string_() == name), None)
        if module and not self.scopes.follows_modules and module_dict.id not in self._proven:
            check_module(module, self.scopes.source, module_dict)
            self._proven.add(module_dict.id)
        return module

    def _is_loaded(self, module_dict: ctfq.Dict) -> bool:
        return self.scopes.follows_modules or self.loaded(module_dict) is not None

    def named(self, filename: str) -> ctfq.Dict:
        """drgn's filename argument chooses a dict here, since the data knows no source files."""
        if filename == KERNEL:
            return self.scopes.kernel
        for module_dict in self.scopes.modules():
            if module_name(module_dict.name) == module_name(filename):
                if self._is_loaded(module_dict):
                    return module_dict
        raise LookupError(f"ctfq knows no source files, and '{filename}' is neither {KERNEL} nor "
                          "a loaded module that has types")

    def _is_defined(self, what: ctfq.What, text: str) -> bool:
        """One query, which spares most misses a query for each module."""
        try:
            answer = self.scopes.find(what, text, 0)
        except ctfq.Error as error:
            if error.errno != errno.ENOTUNIQ:
                raise
            return True
        return answer is not None and answer.kind != ctfq.Kind.FORWARD

    def in_modules(self, what: ctfq.What, text: str) -> list[tuple[ctfq.Dict, ctfq.Answer]]:
        """Each loaded module that has the name itself."""
        if not self._is_defined(what, text):
            return []
        found = []
        for module_dict in self.scopes.modules():
            try:
                answer = self.scopes.find(what, text, module_dict.id)
            except ctfq.Error:
                if self._is_loaded(module_dict):
                    raise
                continue
            if answer and answer.dict == module_dict.id and self._is_loaded(module_dict):
                found.append((module_dict, answer))
        return found

    def definition(self, what: ctfq.What, text: str, scope: int) -> ctfq.Answer | None:
        """A type or an enumerator: in the scope, or else in the modules if they agree."""
        near = self.scopes.find(what, text, scope)
        if near and near.kind != ctfq.Kind.FORWARD:
            return near
        found = [(module_dict, answer) for module_dict, answer in self.in_modules(what, text)
                 if answer.kind != ctfq.Kind.FORWARD]
        if len(found) < 2:
            return found[0][1] if found else near
        try:
            agreed = self.scopes.source.find(what, text)
        except ctfq.Error as error:
            if error.errno != errno.ENOTUNIQ:
                raise
            raise ambiguous(text, [module_dict for module_dict, _ in found]) from None
        # In an archive that answer may be from a module that is not loaded.
        return dataclasses.replace(found[0][1], traits=agreed.traits)


def ambiguous(text: str, dicts: list[ctfq.Dict]) -> ctfq.Error:
    names = [d.name if d.parent else KERNEL for d in dicts]
    return ctfq.Error(errno.ENOTUNIQ, f"'{text}' is defined in {' and '.join(names)}: "
                      f"choose with filename='{names[-1]}'")
