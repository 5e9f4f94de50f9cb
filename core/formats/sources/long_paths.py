"""Paths of over 260 characters, which Windows takes only in its extended form."""

import ntpath
import os
from pathlib import Path

_EXTENDED = "\\\\?\\"


def unlimited(path: Path) -> Path:
    """The same file, by a path of any length. Those made from it may be long too."""
    return Path(extended(ntpath.abspath(path))) if os.name == "nt" else path


def extended(absolute: str) -> str:
    """The extended form of a Windows path."""
    if absolute.startswith((_EXTENDED, "\\\\.\\")):
        return absolute
    return _EXTENDED + (f"UNC{absolute[1:]}" if absolute.startswith("\\\\") else absolute)
