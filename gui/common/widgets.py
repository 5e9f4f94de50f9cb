"""Small widgets in the house style. Text given to them is always shown as plain text."""

import html
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QTableView,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from kinner.core.progress import Progress
from kinner.gui.common.i18n import tr
from kinner.gui.common.jobs import Jobs
from kinner.gui.common.theme import icon

T = TypeVar("T")
Box = TypeVar("Box", bound=QBoxLayout)
Table = TypeVar("Table", bound=QTableView)
Item = QWidget | QLayout | None  # None stretches


def text_label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """`role` is "display", "title", "heading", "muted" or "warning"."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setText(text)
    label.setProperty("role", role)
    label.setWordWrap(wrap)
    return label


def button(text: str, run: Callable[[], object], role: str = "", picture: str = "") -> QPushButton:
    """`role` is "primary", "danger", "flat", "tab" or "tile"."""
    made = QPushButton(text.replace("&", "&&"))
    made.setProperty("role", role)
    made.setAccessibleName(text)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the text
    made.setAutoDefault(False)
    if picture:
        made.setIcon(icon(picture, "#ffffff") if role == "primary" else icon(picture))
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


class Strip(QWidget):
    """A line of advice with its buttons, at the foot of the window."""

    def __init__(self, *items: QWidget, stretching: QWidget) -> None:
        super().__init__()
        banner = QFrame()
        banner.setProperty("role", "banner")
        banner.setLayout(inner := row(*items))
        inner.setStretchFactor(stretching, 1)
        inner.setContentsMargins(12, 6, 6, 6)
        self.setLayout(outer := row(banner))
        outer.setContentsMargins(10, 0, 10, 8)


def _filled[Box: QBoxLayout](box: Box, items: tuple[Item, ...], margin: int, spacing: int) -> Box:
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


def form(fields: Mapping[str, QWidget | QLayout]) -> QFormLayout:
    layout = QFormLayout(horizontalSpacing=12, verticalSpacing=10)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for title, field in fields.items():
        layout.addRow(title, field)
        if isinstance(field, QWidget):
            field.setAccessibleName(title)
    return layout


def search_field(hint: str) -> QLineEdit:
    field = QLineEdit(placeholderText=hint, clearButtonEnabled=True)
    field.setAccessibleName(hint)
    field.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
    return field


def tooltip(text: str) -> str:
    """Tooltips guess whether their text is markup, so users' text is escaped. It then wraps."""
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""


def table(name: str, headers: Sequence[str]) -> QTableWidget:
    made = plain_table(QTableWidget(0, len(headers)), name)
    made.setHorizontalHeaderLabels(headers)
    return made


def fill_table(view: QTableWidget, rows: Sequence[Sequence[str]]) -> None:
    view.setRowCount(len(rows))
    for number, cells in enumerate(rows):
        for place, text in enumerate(cells):
            view.setItem(number, place, QTableWidgetItem(text))


def plain_table[Table: QTableView](view: Table, name: str) -> Table:
    """Make a table read-only, with whole rows to select."""
    view.setAccessibleName(name)
    view.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
    view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    view.setShowGrid(False)
    view.setWordWrap(False)
    view.setTabKeyNavigation(False)
    view.verticalHeader().hide()
    header = view.horizontalHeader()
    header.setStretchLastSection(True)
    header.setHighlightSections(False)
    header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    return view


def room_on_screen(window: QWidget) -> QSize:
    """The most that a window can take of its screen, with room for its frame and title."""
    return window.screen().availableSize() - QSize(16, 48)


class Dialog(QDialog):
    """Show it with `open()`, which does not block. It is deleted when it closes."""

    def __init__(self, parent: QWidget | None, title: str) -> None:
        super().__init__(parent)
        self._own_jobs: dict[str, Jobs] = {}
        self._has_closed = False
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def open(self) -> None:
        if self.testAttribute(Qt.WidgetAttribute.WA_Resized):  # or else Qt finds a size that fits
            self.resize(self.size().boundedTo(room_on_screen(self)))
        super().open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F1:  # the window's own keys do not reach a dialog
            self.show_help()
        else:
            super().keyPressEvent(event)

    def show_help(self) -> None:
        """Open the manual at what it says about this dialog."""
        from kinner.gui.help.links import open_manual, topic_of  # the manual is a dialog itself

        open_manual(topic_of(self))

    def start(
        self,
        jobs: Jobs,
        name: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object] | None = None,
        title: str | None = None,
    ) -> None:
        """Run a job whose result is of no use once the dialog has closed."""
        if not self._has_closed:
            jobs.start(name, work, done, title=title, failed=failed)
            self._own_jobs[name] = jobs

    def done(self, result: int) -> None:
        self._has_closed = True
        for name, jobs in self._own_jobs.items():
            jobs.cancel(name)
        super().done(result)

    def buttons(
        self, title: str, run: Callable[[], object], role: str = "primary", cancel: str = ""
    ) -> QHBoxLayout:
        """Cancel, and the button `ok`, which Enter presses."""
        self.ok = button(title, run, role)
        self.ok.setDefault(True)
        return row(None, button(cancel or tr("Cancel"), self.reject), self.ok)


def confirm(
    parent: QWidget,
    text: str,
    title: str,
    run: Callable[[], object],
    danger: bool = False,
    cancel: str = "",
) -> Dialog:
    """Ask before running. `title` names the action on its button."""
    dialog = Dialog(parent, title)
    buttons = dialog.buttons(title, dialog.accept, "danger" if danger else "primary", cancel)
    dialog.setLayout(column(text_label(text, wrap=True), buttons, margin=20, spacing=18))
    dialog.setMinimumWidth(420)
    dialog.accepted.connect(run)
    dialog.open()
    dialog.ok.setFocus()
    return dialog
