"""What every workflow is given: the open project and somewhere to run jobs.

A workflow is a blocking function `workflow(bench, ..., progress=...)`. It runs jobs, which read
the project by its path and never write it, and then stores what they return. A job imports torch
and other heavy libraries inside its body, so the window's process never loads them.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from kinner.app.jobs.workers import Runner
from kinner.storage.project import Project


@dataclass(frozen=True)
class Workbench:
    project: Project
    runner: Runner = field(default_factory=Runner)


@lru_cache(maxsize=4)
def reader(path: Path) -> Project:
    """A job's read-only view of a project that the main process has open."""
    return Project(path, read_only=True)
