# SPDX-License-Identifier: GPL-2.0-or-later
"""Seeking a name in the kernel and in the modules that are loaded."""
from __future__ import annotations

import errno
import re
from pathlib import PurePosixPath
from typing import NamedTuple

import drgn

import ctfq
from ctfq import Kind, Trait, What

from ._identity import check_module
from ._kallsyms import Kallsyms, name_of
from ._scopes import KERNEL, Scopes, module_name, with_dwarf

# The name of a file that can stand before a colon in a query.
_FILE_IN_QUERY = re.compile(r"[^\s:`]+")


class Found(NamedTuple):
    #: The dict of the kernel or the module that has the definition.
    dict: ctfq.Dict
    answer: ctfq.Answer
    #: The types of the name's other definitions, which may differ behind their pointers.
    alternatives: frozenset[int]
    #: It is the global among the statics of its name.
    hides_static: bool = False


class Where(NamedTuple):
    """What drgn's filename argument says."""

    #: The dict that the argument names.  For NAME.c, that of the module NAME, if there is one.
    dict: ctfq.Dict | None = None
    source_file: str | None = None


ANYWHERE = Where()


class Search:
    """Looks up names.  It caches checks of modules, so make a new one when modules change."""

    def __init__(self, prog: drgn.Program, scopes: Scopes, kallsyms: Kallsyms) -> None:
        self.scopes = scopes
        self._prog = prog
        self._kallsyms = kallsyms
        self._proven: set[int] = set()

    def _module(self, name: str) -> drgn.Object | None:
        return next((m for m in self._kallsyms.modules() if name_of(m) == module_name(name)), None)

    def loaded(self, module_dict: ctfq.Dict) -> drgn.Object | None:
        """Returns the struct module that a dict describes, or None if that is not loaded."""
        module = self._module(module_dict.name)
        if module and not self.scopes.follows_modules and module_dict.id not in self._proven:
            check_module(module, self.scopes.source, module_dict)
            self._proven.add(module_dict.id)
        return module

    def _is_loaded(self, module_dict: ctfq.Dict) -> bool:
        return self.scopes.follows_modules or self.loaded(module_dict) is not None

    def _dict_of_module(self, name: str) -> ctfq.Dict | None:
        for module_dict in self.scopes.modules():
            if module_name(module_dict.name) == module_name(name) and self._is_loaded(module_dict):
                return module_dict
        # A LookupError would tell the caller that the module is not loaded.
        if self._module(name) and module_name(name) not in with_dwarf(self._prog):
            raise ctfq.Error(errno.ENODATA, f"module {name} is loaded, but ctfq lacks its types")
        return None

    def where(self, filename: str | None) -> Where:
        if not filename:
            return ANYWHERE
        if filename == KERNEL:
            return Where(self.scopes.kernel)
        path = PurePosixPath(filename)
        if path.suffix == ".c":
            return Where(self._dict_of_module(path.stem), filename)
        if path.suffix not in ("", ".ko"):
            return Where(None, filename)
        module_dict = self._dict_of_module(path.name)
        if not module_dict:
            raise LookupError(f"'{filename}' is not {KERNEL}, a loaded module or a source file")
        return Where(module_dict)

    def in_scope(self, what: What, text: str, scope: ctfq.Dict,
                 strict: bool = True) -> Found | None:
        """Looks in a dict, and then in its parent.  A forward declaration does not count.

        Unless `strict`, a header's type or a global is preferred to others of its name.
        """
        try:
            answer = self.scopes.find(what, text, scope.id, strict)
        except ctfq.Error as error:
            if error.errno == errno.ENOTUNIQ and what != What.SYMBOL:
                self._name_the_files(error, self._candidates(what, text, scope))
            raise
        if not answer or answer.kind == Kind.FORWARD:
            return None
        holder = self.scopes.kernel if answer.dict in self.scopes.kernel_ids else scope
        alternatives: frozenset[int] = frozenset()
        if what == What.SYMBOL and not strict and self.scopes.hides_static(answer.dict, text):
            return Found(holder, answer, alternatives, hides_static=True)
        if Trait.ALIKE in answer.traits and what != What.ENUMERATOR:
            alternatives = frozenset(entry.type for entry in self._candidates(what, text, scope))
        return Found(holder, answer, alternatives)

    def _candidates(self, what: What, text: str, scope: ctfq.Dict) -> list[ctfq.Entry]:
        return self.scopes.source.candidates(what, text if ":" in text else f"{scope.name}:{text}")

    def _name_the_files(self, error: ctfq.Error, candidates: list[ctfq.Entry]) -> None:
        """Raises the error with its remedy, if the data says which files define the candidates."""
        files = sorted({file.name for candidate in candidates
                        for file in self.scopes.source.source_files(candidate.dict)
                        if file.type == candidate.type})
        if len(files) > 1:
            raise ctfq.Error(errno.ENOTUNIQ, f"{error}; choose with filename="
                             f"{' or '.join(map(repr, files))}") from None

    def _is_defined(self, what: What, text: str) -> bool:
        """Whether any dict defines the name.  For a miss, this saves a query in each module."""
        try:
            answer = self.scopes.find(what, text, 0)
        except ctfq.Error as error:
            if error.errno != errno.ENOTUNIQ:
                raise
            return True
        return answer is not None and answer.kind != Kind.FORWARD

    def in_modules(self, what: What, text: str, strict: bool = True) -> list[Found]:
        """Returns the definitions in loaded modules, without those that they inherit."""
        if not self._is_defined(what, text):
            return []
        results = []
        for module_dict in self.scopes.modules():
            try:
                found = self.in_scope(what, text, module_dict, strict)
            except ctfq.Error:
                if self._is_loaded(module_dict):
                    raise
                continue
            if found and found.dict == module_dict and self._is_loaded(module_dict):
                results.append(found)
        return results

    def for_source_file(self, what: What, text: str, where: Where) -> list[Found]:
        """The definitions that may be a source file's, where the data does not say which it has.

        Where drgn has DWARF, it has already found that the file has no such definition.
        """
        have_dwarf = with_dwarf(self._prog)
        if where.dict:
            if self.scopes.name(where.dict) in have_dwarf:
                return []
            own = self.in_scope(what, text, where.dict)
            # A module's dict leaves out the types that the kernel has too.
            if own and (own.dict == where.dict or what != What.SYMBOL):
                return [own]
        in_kernel = None if KERNEL in have_dwarf else self.in_scope(what, text, self.scopes.kernel)
        results = [in_kernel] if in_kernel else []
        results += [found for found in self.in_modules(what, text)
                    if self.scopes.name(found.dict) not in have_dwarf]
        if results and where.dict:
            other = self.scopes.name(results[0].dict)
            raise ctfq.Error(errno.ENOTUNIQ, f"'{text}' is not in module {where.dict.name}, but "
                             f"{other} may have a {where.source_file} too: choose with "
                             f"filename='{other}'")
        return results

    def _recorded(self, what: What, text: str, where: Where) -> Found | None:
        """The type or enumerator that the data says the source file defines."""
        if not _FILE_IN_QUERY.fullmatch(where.source_file or ""):
            return None
        return self.nearest(what, f"{where.source_file}:{text}", where.dict or self.scopes.kernel)

    def definition(self, what: What, text: str, where: Where) -> Found | None:
        """Finds a type or an enumerator, in the place that drgn's filename argument names."""
        if where.source_file:
            return (self._recorded(what, text, where) or
                    self._agreed(what, text, self.for_source_file(what, text, where)))
        if where.dict:
            return self.in_scope(what, text, where.dict, strict=False)
        return self.nearest(what, text, self.scopes.kernel, strict=False)

    def nearest(self, what: What, text: str, scope: ctfq.Dict, strict: bool = True) -> Found | None:
        """A type or an enumerator: in the scope, or else in the modules if they agree."""
        return (self.in_scope(what, text, scope, strict) or
                self._agreed(what, text, self.in_modules(what, text, strict)))

    def _agreed(self, what: What, text: str, results: list[Found]) -> Found | None:
        if len(results) < 2:
            return results[0] if results else None
        answers = [found.answer for found in results]
        if len({(answer.value, answer.size, Trait.SIGNED in answer.traits)
                if what == What.ENUMERATOR else self.scopes.source.layout(answer)
                for answer in answers}) > 1:
            raise self.ambiguous(text, results)
        alternatives = frozenset(answer.type for answer in answers)
        return results[0]._replace(
            alternatives=alternatives.union(*(found.alternatives for found in results)))

    def ambiguous(self, text: str, results: list[Found]) -> ctfq.Error:
        return ambiguous(text, [self.scopes.name(found.dict) for found in results])


def ambiguous(text: str, names: list[str]) -> ctfq.Error:
    return ctfq.Error(errno.ENOTUNIQ, f"'{text}' is defined in {' and '.join(names)}: "
                      f"choose with filename='{names[-1]}'")
