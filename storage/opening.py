"""Creating and opening project files."""

from pathlib import Path

from kinner.core.messages import UserError
from kinner.storage import schema
from kinner.storage.project import Project


def open_project(path: Path, *, create: bool = False, read_only: bool = False) -> Project:
    """Open `path`; with `create`, make it first if it does not exist."""
    if not path.exists():
        if not create:
            raise UserError("There is no project at {path}.", path=str(path))
        _create(path)
    return Project(path, read_only=read_only)


def _create(path: Path) -> None:
    path.touch()
    with Project(path) as project, project.write() as connection:
        connection.exec_driver_sql(f"PRAGMA application_id={schema.APPLICATION_ID}")
        schema.metadata.create_all(connection)
