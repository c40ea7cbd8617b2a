# SPDX-License-Identifier: GPL-2.0-or-later
"""Arrays that pahole may have flattened, as it stores a[2][3] as a[6].

A subscript of such an array may give the wrong element.  drgn takes subscripts itself, so the
plugin cannot refuse one.  It hides the array in a struct instead.  That can be printed and
measured, and drgn refuses to subscript it.
"""
from __future__ import annotations

import math

import drgn

from . import _doubts

#: Members that have one dimension in every kernel, and that drgn's helpers or most scripts read.
PLAIN_MEMBERS = {("cpumask", "bits"), ("task_struct", "comm"), ("module", "name")}


def may_have_rows(length: int) -> bool:
    """Whether rows of several elements could add up to this length, which is 0 if flexible."""
    return not length or any(length % width == 0 for width in range(2, math.isqrt(length) + 1))


def hide(prog: drgn.Program, array: drgn.Type, size: int, message: str) -> drgn.Type:
    _doubts.warn(f"{message}; take its .elements, or run 'sudo ctfq setup' with the kernel's "
                 "debug package")
    return prog.struct_type("ctfq_flattened_array", size, [drgn.TypeMember(array, "elements")])
