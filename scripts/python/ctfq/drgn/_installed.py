# SPDX-License-Identifier: GPL-2.0-or-later
"""Giving a vmcore the archive that 'ctfq setup' has installed for its build."""
from __future__ import annotations

import errno
import logging
from pathlib import Path
from typing import Sequence

import drgn

import ctfq

from ._finders import Finders
from ._identity import check_kernel
from ._kallsyms import vmcoreinfo
from ._scopes import Scopes

_FOLDER = Path("/lib/firmware/ctfq")
_PREFIX = "vmlinux-"
_logger = logging.getLogger("drgn.plugins.ctfq")


def _archive_of(prog: drgn.Program) -> Path:
    facts = vmcoreinfo(prog)
    build_id = facts.get("BUILD-ID", "")
    if not build_id.strip("0"):
        raise ctfq.Error(errno.ENODATA, "the dump has no build ID by which ctfq could find its "
                         "types: see ctfq.drgn.attach()")
    for path in _FOLDER.glob(f"{_PREFIX}*.ctf"):
        # The kernel pads a short ID with zeros.
        if path.stem.removeprefix(_PREFIX).ljust(len(build_id), "0") == build_id:
            return path
    raise ctfq.Error(errno.ENOENT, f"{_FOLDER} has no archive of the dump's build, {build_id}: "
                     f"run 'sudo ctfq setup --release {facts.get('OSRELEASE', 'RELEASE')}'")


class InstalledArchive:
    """A finder of debug information, which drgn calls only for what it has no DWARF of.

    Until then the plugin stays out of the way, so a dump that has its DWARF cannot come to harm.
    """

    def __init__(self, prog: drgn.Program, name: str) -> None:
        self._prog = prog
        self._name = name
        self._finders: Finders | None = None

    def _open(self) -> Finders:
        path = _archive_of(self._prog)
        scopes = Scopes(ctfq.open(path, guess=True))
        check_kernel(self._prog, scopes, path)
        finders = Finders(self._prog, scopes)
        # Without kallsyms there are no addresses, and the finders would only raise errors.
        finders.kallsyms.check_variables()
        finders.register_lookups(self._name)
        return finders

    def __call__(self, modules: Sequence[drgn.Module]) -> None:
        try:
            self._finders = self._finders or self._open()
        except ctfq.Error as error:
            if any(isinstance(module, drgn.MainModule) for module in modules):
                _logger.warning("%s", error)
            return
        self._finders.stand_in_for_files(modules)
