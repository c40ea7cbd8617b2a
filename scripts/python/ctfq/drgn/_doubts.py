# SPDX-License-Identifier: GPL-2.0-or-later
"""Warnings about answers that may be wrong."""
from __future__ import annotations

import warnings
from typing import Any

import ctfq

_already_shown: dict[Any, Any] = {}


def warn(subject: str, doubt: str) -> None:
    """drgn's C code is the caller, so there is no line of the user's to blame."""
    warnings.warn_explicit(f"{subject}: {doubt}", ctfq.DoubtWarning, "ctfq", 0,
                           registry=_already_shown)


def warn_about(subject: str, answer: ctfq.Answer) -> None:
    if answer.doubt:
        warn(subject, answer.doubt)
    if ctfq.Trait.ALIKE in answer.traits:
        warn(subject, "it has several definitions, which may differ behind their pointers")
