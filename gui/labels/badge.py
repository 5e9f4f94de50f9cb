"""A label's colour and key as a small picture, and the drop-down list of labels."""

from collections.abc import Iterable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QApplication, QComboBox

from kinner.core.values import Label
from kinner.gui.common.theme import ink, tinted

SIZE = 20


def badge(color: str, key: str | None = None) -> QIcon:
    ratio = max(screen.devicePixelRatio() for screen in QApplication.screens())
    pixmap = QPixmap(round(SIZE * ratio), round(SIZE * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    box, font = QRectF(0.5, 0.5, SIZE - 1, SIZE - 1), QApplication.font()
    font.setPixelSize(12)
    font.setBold(True)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(color))
        painter.setBrush(tinted(color, 0.28))
        painter.drawRoundedRect(box, 5, 5)
        painter.setPen(ink(color))
        painter.setFont(font)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, key or "")
    made = QIcon(pixmap)
    made.addPixmap(pixmap, QIcon.Mode.Selected)  # Qt would tint it
    return made


def label_choice(name: str, labels: Iterable[Label]) -> QComboBox:
    choice = QComboBox()
    choice.setAccessibleName(name)
    choice.setMinimumWidth(140)
    fill_choice(choice, labels)
    return choice


def fill_choice(choice: QComboBox, labels: Iterable[Label]) -> None:
    chosen = choice.currentText()
    choice.clear()
    for label in labels:
        choice.addItem(badge(label.color), label.name, label.name)
    choice.setCurrentText(chosen)
