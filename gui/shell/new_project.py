"""The dialog that starts a project: its name, its folder and its first labels."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QButtonGroup, QFileDialog, QLineEdit, QRadioButton, QWidget

from kinner.app.annotate.label_templates import TEMPLATES
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.preferences import preferences
from kinner.gui.common.widgets import Dialog, button, card, column, form, row, text_label

SUFFIX = ".kinner"
_FORBIDDEN = '/\\:*?"<>|'  # on some system that the file may be copied to


def template_labels(key: str) -> dict[str, str]:
    """Names and guidelines, in the user's language."""
    labels = TEMPLATES[key].labels if key else {}
    return {said(name): said(guideline) for name, guideline in labels.items()}


class NewProjectDialog(Dialog):
    def __init__(
        self, parent: QWidget, create: Callable[[Path, str], object], template: str = ""
    ) -> None:
        super().__init__(parent, tr("New project"))
        self._create = create
        documents = QStandardPaths.StandardLocation.DocumentsLocation
        known = (str(preferences().value("folder", "")), QStandardPaths.writableLocation(documents))
        folder = next((name for name in known if name and Path(name).is_dir()), str(Path.home()))
        self.name = QLineEdit(said(TEMPLATES[template].title) if template else tr("My project"))
        self.folder = QLineEdit(folder)
        self.problem = text_label(role="warning", wrap=True)
        self.choices: dict[str, QRadioButton] = {}
        place = row(self.folder, button(tr("Browse…"), self._browse))
        self.folder.setAccessibleName(tr("Folder"))
        self.setLayout(
            column(
                form({tr("Name"): self.name, tr("Folder"): place}),
                text_label(tr("Labels to start with"), "heading"),
                self._templates(template),
                self.problem,
                self.buttons(tr("Create"), self._finish),
                margin=20,
                spacing=12,
            )
        )
        self.setMinimumWidth(max(600, self.sizeHint().width()))
        self.name.selectAll()
        self.name.setFocus()

    def _templates(self, chosen: str) -> QWidget:
        group, rows = QButtonGroup(self), []
        titles = {"": tr("No labels yet")} | {key: said(it.title) for key, it in TEMPLATES.items()}
        for key, title in titles.items():
            choice = self.choices[key] = QRadioButton(title)
            choice.setChecked(key == chosen)
            group.addButton(choice)
            names = " · ".join(template_labels(key)) or tr("Add your own, or import them")
            rows.append(row(choice, None, text_label(names, "muted")))
        return card(*rows)

    def _browse(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, tr("Folder"), self.folder.text()):
            self.folder.setText(name)

    def _finish(self) -> None:
        name = self.name.text().strip().removesuffix(SUFFIX)
        folder = Path(self.folder.text().strip()).expanduser()
        path = folder / (name + SUFFIX)
        if not name or set(name) & set(_FORBIDDEN):
            self.problem.setText(tr("Give it a name without any of {signs}", signs=_FORBIDDEN))
        elif not (folder.is_absolute() and folder.is_dir()):
            self.problem.setText(tr("That folder does not exist. Choose another."))
        elif path.exists():
            self.problem.setText(tr("{name} exists already. Choose another name.", name=path.name))
        else:
            preferences().setValue("folder", str(folder))
            self.accept()
            self._create(path, next(key for key, it in self.choices.items() if it.isChecked()))
