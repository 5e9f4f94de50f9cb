"""Opening the project that a command names."""

from pathlib import Path
from typing import TYPE_CHECKING

from kinner.cli.terminal import progress_bar
from kinner.core.collector import collecting_seldom, keep_for_good

if TYPE_CHECKING:
    import kinner
    from kinner.storage.project import Project


def opened(path: Path, *, create: bool = False, read_only: bool = False) -> Project:
    """As `open_project`, with a progress bar while a project of an older format is upgraded."""
    with collecting_seldom():
        from kinner.storage.database.opening import needs_upgrade, open_project

        keep_for_good("storage")
    if not needs_upgrade(path):
        return open_project(path, create=create, read_only=read_only)
    with progress_bar() as progress:
        return open_project(path, read_only=read_only, progress=progress)


def api_project(path: Path, *, create: bool = False, read_only: bool = False) -> kinner.Project:
    """The same, as `kinner.open` gives it."""
    with collecting_seldom():
        from kinner.project import Project

        return Project(opened(path, create=create, read_only=read_only))
