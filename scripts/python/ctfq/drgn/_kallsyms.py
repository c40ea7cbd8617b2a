# SPDX-License-Identifier: GPL-2.0-or-later
"""The kernel's and the modules' symbols, read when they are first needed."""
from __future__ import annotations

import errno
import functools
import os
import struct
from pathlib import Path
from typing import Iterator, Sequence

import drgn
from drgn.helpers.linux.kallsyms import load_vmlinux_kallsyms
from drgn.helpers.linux.list import list_for_each_entry

import ctfq

from ._scopes import KERNEL

# ELF's STB_* and STT_*, which are the high and the low four bits of a symbol's info.
_BINDINGS = {0: drgn.SymbolBinding.LOCAL, 1: drgn.SymbolBinding.GLOBAL, 2: drgn.SymbolBinding.WEAK}
_KINDS = {1: drgn.SymbolKind.OBJECT, 2: drgn.SymbolKind.FUNC}
_SHN_UNDEF = 0
# Indexing /proc/kallsyms costs about as much as this many searches of it, and most runs need few.
_SCANS_PER_INDEX = 64


def vmcoreinfo(prog: drgn.Program) -> dict[str, str]:
    lines = prog["VMCOREINFO"].string_().decode("ascii", "replace").splitlines()
    return {key: value for key, _, value in (line.partition("=") for line in lines)}


def name_of(module: drgn.Object) -> str:
    """Reads a module's name as a char *, since its array type from BTF would give a warning."""
    start = module.value_() + module.type_.type.member("name").offset
    return os.fsdecode(drgn.Object(module.prog_, "char *", start).string_())


def is_global(symbol: drgn.Symbol) -> bool:
    return symbol.binding in (drgn.SymbolBinding.GLOBAL, drgn.SymbolBinding.WEAK)


def only(symbols: Sequence[drgn.Symbol]) -> drgn.Symbol | None:
    """The one symbol of a name, if it has any."""
    addresses = sorted({symbol.address for symbol in symbols})
    if len(addresses) > 1:
        raise ctfq.Error(errno.ENOTUNIQ, f"{len(addresses)} symbols are named {symbols[0].name}, "
                         f"at {', '.join(map(hex, addresses))}; prog.symbols() lists them")
    return symbols[0] if symbols else None


def _choose(symbols: Sequence[drgn.Symbol], global_only: bool) -> drgn.Symbol | None:
    return only([symbol for symbol in symbols if is_global(symbol) or not global_only])


def _scan(text: bytes, name: str) -> list[drgn.Symbol]:
    """Finds vmlinux's symbols of this name in the text of /proc/kallsyms.

    Lines are "ADDRESS LETTER NAME".  A module's lines go on after the name, and so do not match.
    """
    symbols = []
    ending = f" {name}\n".encode()
    at = text.find(ending)
    while at >= 0:
        address, letter = text[text.rfind(b"\n", 0, at) + 1:at].split()
        binding = drgn.SymbolBinding.GLOBAL if letter.isupper() else drgn.SymbolBinding.LOCAL
        kind = drgn.SymbolKind.OBJECT if letter.lower() in b"bdr" else drgn.SymbolKind.UNKNOWN
        symbols.append(drgn.Symbol(name, int(address, 16), 0, binding, kind))
        at = text.find(ending, at + 1)
    return symbols


def _check_visible(start_of_text: Sequence[drgn.Symbol]) -> None:
    if not any(symbol.address for symbol in start_of_text):
        raise ctfq.Error(errno.EPERM, "/proc/kallsyms hides its addresses: it needs CAP_SYSLOG, "
                         "and kernel.kptr_restrict below 2")


def _elf_symbols(table: bytes, flags: drgn.PlatformFlags) -> list[tuple[int, int, int, int]]:
    """The name's offset, value, size and info of each symbol that is defined."""
    order = "<" if drgn.PlatformFlags.IS_LITTLE_ENDIAN in flags else ">"
    if drgn.PlatformFlags.IS_64_BIT in flags:
        return [(name, value, size, info) for name, info, section, value, size
                in struct.iter_unpack(order + "IBxHQQ", table) if name and section != _SHN_UNDEF]
    return [(name, value, size, info) for name, value, size, info, section
            in struct.iter_unpack(order + "IIIBxH", table) if name and section != _SHN_UNDEF]


class Kallsyms:
    def __init__(self, prog: drgn.Program) -> None:
        self._prog = prog
        # Only root can count on /proc/kallsyms's addresses.  For others drgn reads kernel memory.
        has_file = drgn.ProgramFlags.IS_LIVE in prog.flags and os.geteuid() == 0
        self._scans_left = _SCANS_PER_INDEX if has_file else 0
        # Each module's index, by its name, with the symbol table that the index was made from.  The
        # kernel replaces that table when the module's init ends.
        self._module_indexes: dict[str, tuple[bytes, drgn.SymbolIndex]] = {}

    @functools.cached_property
    def kernel(self) -> drgn.SymbolIndex:
        try:
            index = load_vmlinux_kallsyms(self._prog)
        except (drgn.FaultError, drgn.MissingDebugInfoError) as cause:
            raise ctfq.Error(errno.ENODATA, f"drgn cannot read kallsyms from memory ({cause}): it "
                             "needs Linux 6.0 or later, and a drgn that knows this "
                             "kernel's format") from None
        _check_visible(index(self._prog, "_stext", None, False))
        self._scans_left = 0
        return index

    @functools.cached_property
    def _text(self) -> bytes:
        text = Path("/proc/kallsyms").read_bytes()
        _check_visible(_scan(text, "_stext"))
        return text

    def _named(self, name: str) -> Sequence[drgn.Symbol]:
        """Returns vmlinux's symbols of this name.  They lack sizes, and may lack kinds."""
        if self._scans_left:
            self._scans_left -= 1
            return _scan(self._text, name)
        return self.kernel(self._prog, name, None, False)

    def in_kernel(self, name: str, global_only: bool = False) -> drgn.Symbol | None:
        return _choose(self._named(name), global_only)

    def in_module(self, module: drgn.Object, name: str, global_only: bool) -> drgn.Symbol | None:
        return _choose(self.of_module(module)(self._prog, name, None, False), global_only)

    def between(self, first: str, last: str) -> range:
        """The addresses between two symbols of vmlinux; empty if it lacks either."""
        start, end = self.in_kernel(first), self.in_kernel(last)
        return range(start.address, end.address) if start and end else range(0)

    @functools.cached_property
    def _code(self) -> list[range]:
        return [self.between("_stext", "_etext"), self.between("_sinittext", "_einittext")]

    def is_code(self, address: int) -> bool:
        """Whether the address is in vmlinux's code.

        A symbol's kind cannot tell, because some kernels mark all of .data as text.
        """
        return any(address in code for code in self._code)

    def holders(self, name: str) -> set[str]:
        """The names of the kernel and the modules that have such a symbol."""
        names = {name_of(module) for module in self.modules()
                 if self.of_module(module)(self._prog, name, None, True)}
        return names | {KERNEL} if self._named(name) else names

    def check_variables(self) -> None:
        if not self.in_kernel("init_task"):
            raise ctfq.Error(errno.ENODATA, "kallsyms has no variables: the kernel was built "
                             "without CONFIG_KALLSYMS_ALL")

    def modules(self) -> Iterator[drgn.Object]:
        """Lists the modules.  drgn's for_each_module() would call back into this plugin."""
        heads = self._named("modules")
        symbol = only([head for head in heads if is_global(head)] or heads)
        if symbol:
            head = drgn.Object(self._prog, "struct list_head *", value=symbol.address)
            unformed = self._prog.constant("MODULE_STATE_UNFORMED")
            for module in list_for_each_entry("struct module", head, "list"):
                if module.state != unformed:
                    yield module

    def forget_modules(self) -> None:
        self._module_indexes.clear()

    def of_module(self, module: drgn.Object) -> drgn.SymbolIndex:
        """Returns one module's symbols.  drgn's own helper mixes those of all modules."""
        tables = module.kallsyms[0].read_()
        table = self._prog.read(tables.symtab, tables.num_symtab * drgn.sizeof(tables.symtab[0]))
        name = name_of(module)
        known = self._module_indexes.get(name)
        if not known or known[0] != table:
            known = self._module_indexes[name] = table, self._index(table, tables.strtab)
        return known[1]

    def _index(self, table: bytes, strtab: drgn.Object) -> drgn.SymbolIndex:
        assert self._prog.platform
        symbols = _elf_symbols(table, self._prog.platform.flags)
        last = max((name for name, *_ in symbols), default=0)
        names = self._prog.read(strtab, last) + (strtab + last).string_() + b"\0"
        return drgn.SymbolIndex(
            drgn.Symbol(names[name:names.index(0, name)].decode("utf-8", "replace"), value, size,
                        _BINDINGS.get(info >> 4, drgn.SymbolBinding.UNKNOWN),
                        _KINDS.get(info & 15, drgn.SymbolKind.UNKNOWN))
            for name, value, size, info in symbols)
