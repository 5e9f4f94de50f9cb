"""The user's own settings, which belong to no project."""

from pathlib import Path

import orjson
from PySide6.QtCore import QSettings

from kinner.core.folders import data_folder

MAX_RECENT = 8


def preferences() -> QSettings:
    return QSettings(str(data_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def recent_projects() -> list[Path]:
    """Newest first. One that is missing now, as on a drive that is unplugged, is only left out."""
    return [path for path in _remembered() if path.is_file()]


def remember_project(path: Path) -> None:
    _store([path, *(other for other in _remembered() if other != path)][:MAX_RECENT])


def forget_project(path: Path) -> None:
    _store([other for other in _remembered() if other != path])


def _remembered() -> list[Path]:
    return [Path(name) for name in orjson.loads(str(preferences().value("recent", "[]")))]


def _store(paths: list[Path]) -> None:
    preferences().setValue("recent", orjson.dumps(list(map(str, paths))).decode())
