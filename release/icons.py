"""Kinner's logo in the formats that Windows and macOS want."""

from pathlib import Path

from PIL import ImageQt
from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication, QImageReader

from run import ROOT

LOGO = ROOT / "resources" / "logo.svg"


def write_icon(path: Path) -> None:
    """An `.ico` or `.icns` file with every size in it."""
    if not QGuiApplication.instance():
        QGuiApplication(["icons", "-platform", "offscreen"])
    reader = QImageReader(str(LOGO))
    reader.setScaledSize(QSize(1024, 1024))
    ImageQt.fromqimage(reader.read()).save(path)
