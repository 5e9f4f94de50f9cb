"""Small widgets in the house style. Text given to them is always shown as plain text."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from kinner.gui.theme import colors, icon

Box = TypeVar("Box", bound=QBoxLayout)
Item = QWidget | QLayout | None  # None stretches


def text_label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """`role` is "title", "heading", "muted" or "warning"."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setText(text)
    label.setProperty("role", role)
    label.setWordWrap(wrap)
    return label


def button(text: str, run: Callable[[], object], role: str = "", picture: str = "") -> QPushButton:
    """`role` is "primary", "flat" or "tab"."""
    made = QPushButton(text)
    made.setProperty("role", role)
    made.setAccessibleName(text)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the text
    made.setAutoDefault(False)
    if picture:
        made.setIcon(icon(picture, colors().on_accent) if role == "primary" else icon(picture))
    made.clicked.connect(lambda: run())
    return made


def row(*items: Item, margin: int = 0, spacing: int = 8) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, margin, spacing)


def column(*items: Item, margin: int = 0, spacing: int = 8) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, margin, spacing)


def card(*items: Item, margin: int = 12) -> QFrame:
    frame = QFrame()
    frame.setProperty("role", "card")
    frame.setLayout(column(*items, margin=margin))
    return frame


def _filled(box: Box, items: tuple[Item, ...], margin: int, spacing: int) -> Box:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


def empty_state(picture: str, title: str, advice: str, *actions: QPushButton) -> QWidget:
    """What a view shows while it has nothing, with what to do next."""
    image = QLabel()
    image.setPixmap(icon(picture).pixmap(44))
    labels = (image, text_label(title, "title"), text_label(advice, "muted", wrap=True))
    for label in labels:
        label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    view = QWidget()
    view.setLayout(column(None, *labels, row(None, *actions, None), None, margin=24, spacing=12))
    return view


def show_problem(parent: QWidget | None, text: str) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.Warning, "Kinner", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
    return box
