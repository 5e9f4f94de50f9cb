"""The user's own settings, which belong to no project."""

from PySide6.QtCore import QSettings

from kinner.core.folders import data_folder


def preferences() -> QSettings:
    return QSettings(str(data_folder() / "preferences.ini"), QSettings.Format.IniFormat)
