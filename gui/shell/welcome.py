"""What the window shows while no project is open."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QPushButton, QSizePolicy, QWidget

from kinner.app.annotate.label_templates import TEMPLATES
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.preferences import forget_project, recent_projects
from kinner.gui.common.theme import logo
from kinner.gui.common.widgets import button, column, row, text_label, tooltip
from kinner.gui.shell.new_project import template_labels

_SHOWN_RECENT = 5


class Welcome(QWidget):
    command_wanted = Signal(str)
    template_wanted = Signal(str)
    project_wanted = Signal(Path)

    def __init__(self) -> None:
        super().__init__()
        self.buttons = {
            name: button(title, partial(self.command_wanted.emit, name), role, picture)
            for name, title, role, picture in (
                ("new", tr("New project…"), "primary", "add"),
                ("open", tr("Open project…"), "", "folder"),
                ("demo", tr("Try the demo"), "", "play"),
                ("tutorial", tr("Read the tutorial"), "flat", ""),
            )
        }
        self.templates: dict[str, QPushButton] = {}
        self.recent: dict[Path, QPushButton] = {}
        image = QLabel()
        image.setPixmap(logo().pixmap(60))
        motto = tr("Label a few hundred sentences, and let a model tag the rest. All offline.")
        heading = column(text_label("Kinner", "display"), text_label(motto, "muted"), spacing=0)
        body = QWidget()
        body.setFixedWidth(760)
        body.setLayout(
            column(
                row(image, heading, None, spacing=16),
                row(*self.buttons.values(), None),
                self._recent(),
                column(text_label(tr("Start from a template"), "heading"), self._templates()),
                text_label(tr("Or drop a project, or files to import, on this window."), "muted"),
                spacing=24,
            )
        )
        self.setLayout(column(None, row(None, body, None), None, margin=16))

    def _templates(self) -> QLayout:
        grid = QGridLayout()
        grid.setSpacing(8)
        for position, (key, template) in enumerate(TEMPLATES.items()):
            self.templates[key] = _tile(said(template.title), " · ".join(template_labels(key)))
            self.templates[key].clicked.connect(
                lambda _=False, key=key: self.template_wanted.emit(key)
            )
            grid.addWidget(self.templates[key], *divmod(position, 2))
        return grid

    def _recent(self) -> QLayout:
        paths = recent_projects()[:_SHOWN_RECENT]
        listed = column(spacing=6)
        if paths:
            listed.addWidget(text_label(tr("Recent projects"), "heading"))
        for path in paths:
            tile = self.recent[path] = button("", partial(self.project_wanted.emit, path), "tile")
            tile.setAccessibleName(path.stem)
            tile.setToolTip(tooltip(str(path)))
            forget = button("", partial(self._forget, path), "flat", "close")
            forget.setAccessibleName(tr("Remove from this list"))
            forget.setToolTip(forget.accessibleName())
            name = _elided(path.stem, "heading", 300)
            tile.setLayout(line := row(name, _elided(str(path.parent), "muted", 370), None, forget))
            line.setContentsMargins(14, 0, 6, 0)
            listed.addWidget(tile)
        return listed

    def _forget(self, path: Path) -> None:
        forget_project(path)
        self.recent.pop(path).hide()


def _tile(title: str, detail: str) -> QPushButton:
    tile = QPushButton()
    tile.setProperty("role", "large tile")
    tile.setAccessibleName(title)
    lines = (text_label(title, "heading"), _elided(detail, "muted", 346))
    tile.setLayout(column(*lines, margin=14, spacing=2))
    tile.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return tile


def _elided(text: str, role: str, width: int) -> QLabel:
    label = text_label(role=role)
    label.setText(label.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, width))
    return label
