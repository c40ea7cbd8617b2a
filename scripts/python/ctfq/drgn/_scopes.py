# SPDX-License-Identifier: GPL-2.0-or-later
"""Which dict is the kernel's and which are modules', and looking for a name in one."""
from __future__ import annotations

import errno
import functools

import drgn

import ctfq

KERNEL = "vmlinux"
# The start of the first label in a dict that ctfq-link made from BTF.
_BTF_LABEL = "ctfq-link:btf"


def module_name(name: str) -> str:
    """Returns the name as the kernel spells it."""
    return name.removesuffix(".ko").replace("-", "_")


def is_optimized(source: ctfq.Source, variable: ctfq.Answer) -> bool:
    """Whether the compiler shrank or split the variable, so that its bytes are not its value."""
    return variable.kind == ctfq.Kind.TAG and source.name(variable.type) == "optimized"


def with_dwarf(prog: drgn.Program) -> set[str]:
    """The names of the kernel and the modules whose debug files drgn has loaded."""
    return {module.name if isinstance(module, drgn.RelocatableModule) else KERNEL
            for module in prog.modules()
            if module.debug_file_status == drgn.ModuleFileStatus.HAVE and
            not isinstance(module, drgn.ExtraModule)}


class Scopes:
    def __init__(self, source: ctfq.Source) -> None:
        self.source = source
        dicts = source.dicts()
        # In DTrace's archives vmlinux is a child.  In other files the kernel has the file's name.
        kernels = [d for d in dicts if d.name == KERNEL] or [d for d in dicts if not d.parent]
        self.kernel = kernels[0]
        self.kernel_ids = {self.kernel.id, self.kernel.parent}
        self._globals: dict[int, set[str]] = {}

    @property
    def follows_modules(self) -> bool:
        """Whether the source has the dicts of just those modules that are loaded now."""
        return self.source.backend in (ctfq.Backend.DEVICE, ctfq.Backend.FALLBACK)

    def has_variables(self) -> bool:
        """Whether the types describe ordinary variables.  BTF has only the per-CPU ones."""
        return self.find(ctfq.What.SYMBOL, "init_task", self.kernel.id) is not None

    def modules(self) -> list[ctfq.Dict]:
        return [d for d in self.source.dicts() if d.id not in self.kernel_ids and not d.refusal]

    def name(self, scope: ctfq.Dict) -> str:
        """Returns the name as the kernel spells it."""
        return KERNEL if scope.id in self.kernel_ids else module_name(scope.name)

    def with_id(self, dict_id: int) -> ctfq.Dict:
        if dict_id in self.kernel_ids:
            return self.kernel
        for module_dict in self.modules():
            if module_dict.id == dict_id:
                return module_dict
        raise ctfq.Error(errno.ESTALE, "the module that had this type has been removed")

    def hides_static(self, dict_id: int, name: str) -> bool:
        """Whether the dict has a global and a static of this name, and knows which is which."""
        if dict_id not in self._globals:
            self._globals[dict_id] = {entry.name for entry in self.source.globals(dict_id)}
        return name in self._globals[dict_id]

    @functools.cached_property
    def _is_made_from_btf(self) -> bool:
        return any(label.name.startswith(_BTF_LABEL)
                   for label in self.source.labels(self.kernel.id)[:1])

    def is_only_declared(self, symbol: ctfq.Answer) -> bool:
        """Whether this is a header's extern variable, whose type is never that of a static.

        BTF itself describes the functions, and the per-CPU variables, which have a tag.
        """
        return (symbol.dict in self.kernel_ids and symbol.kind != ctfq.Kind.TAG and
                symbol.resolved_kind != ctfq.Kind.FUNCTION and self._is_made_from_btf)

    def find(self, what: ctfq.What, text: str, scope: int,
             strict: bool = True) -> ctfq.Answer | None:
        """Looks in a dict and its parent, or with scope 0 in all.  Returns None on ENOENT."""
        try:
            return self.source.find(what, text, scope=scope, strict=strict)
        except ctfq.Error as error:
            if error.errno != errno.ENOENT:
                raise
        return None
