"""Kinner: label named entities, train a tagger and tag text, offline. See docs/python.md.

Every module of the program is under this package, so it imports nothing until it is used.
"""

from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kinner.core.formats.options import ReadOptions
    from kinner.core.messages import UserError
    from kinner.core.tagging.model_files import load_model
    from kinner.core.tagging.tagger import Tagger
    from kinner.project import Project

__all__ = ["Project", "ReadOptions", "Tagger", "UserError", "load_model", "open"]

_HOMES = {
    "Project": "project",
    "ReadOptions": "core.formats.options",
    "Tagger": "core.tagging.tagger",
    "UserError": "core.messages",
    "load_model": "core.tagging.model_files",
}


def open(path: str | PathLike[str], *, create: bool = False, read_only: bool = False) -> Project:
    """Open a project file; with `create`, make it first if there is none."""
    from kinner.project import Project
    from kinner.storage.database.opening import open_project

    return Project(open_project(Path(path), create=create, read_only=read_only))


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'kinner' has no attribute {name!r}")
    return getattr(import_module(f"kinner.{_HOMES[name]}"), name)
