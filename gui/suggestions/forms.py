"""One form for each kind of outside source. None contacts anything until its button is pressed."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QLineEdit, QPushButton, QWidget

from kinner.app.jobs.workbench import Workbench
from kinner.app.suggestions import outside
from kinner.core.formats.options import ReadOptions
from kinner.core.progress import Progress
from kinner.core.suggesting.sources import ENGLISH_TAGGER, Source
from kinner.gui.common.i18n import tr
from kinner.gui.common.preferences import preferences
from kinner.gui.common.widgets import button, column, row, text_label


class SourceForm(QWidget):
    """A field that names a source, under a few words on what belongs there."""

    wanted = Signal()  # the user wants the source looked at

    def __init__(self, title: str, advice: str, hint: str) -> None:
        super().__init__()
        self.title = title
        self.field = QLineEdit(placeholderText=hint)
        self.field.setAccessibleName(title)
        self.field.returnPressed.connect(self.wanted)
        self._row = row(self.field)
        self.setLayout(column(text_label(advice, "muted", wrap=True), self._row))

    def look_up(self, bench: Workbench) -> Callable[[Progress], Sequence[Source]]:
        """The work of finding the sources that the form names. It touches no widget."""
        raise NotImplementedError

    def _add_button(self, title: str, run: Callable[[], object]) -> QPushButton:
        self._row.addWidget(made := button(title, run))
        return made

    def _take(self, chosen: str) -> None:
        if chosen:
            self.field.setText(chosen)
            self.wanted.emit()

    def _remembered(self, key: str) -> str:
        preferences().setValue(key, text := self.field.text().strip())
        return text


class FileForm(SourceForm):
    def __init__(self) -> None:
        advice = tr(
            "What another tool found in this project's texts, in any format that Kinner imports. "
            "All that the file marks becomes suggestions, and no document is added."
        )
        super().__init__(tr("File of predictions"), advice, "predictions.jsonl")
        self.go = self._add_button(tr("Choose a file…"), self._choose)

    def look_up(self, bench: Workbench) -> Callable[[Progress], Sequence[Source]]:
        path = Path(self.field.text().strip())
        return lambda progress: [outside.prediction_file(bench, path, ReadOptions(), progress)]

    def _choose(self) -> None:
        self._take(QFileDialog.getOpenFileName(self, self.title)[0])


class TaggerForm(SourceForm):
    def __init__(self) -> None:
        advice = tr(
            "A token-classification model, by its name on Hugging Face or its folder. It is "
            "downloaded once and runs on this machine. {name} (433 MB) finds people, places and "
            "organisations in English.",
            name=ENGLISH_TAGGER,
        )
        super().__init__(tr("Ready-made model"), advice, ENGLISH_TAGGER)
        self.field.setText(str(preferences().value("outside_tagger", ENGLISH_TAGGER)))
        self._add_button(tr("Choose a folder…"), self._choose)
        self.go = self._add_button(tr("Load"), self.wanted.emit)

    def look_up(self, bench: Workbench) -> Callable[[Progress], Sequence[Source]]:
        name, mirror = self._remembered("outside_tagger"), str(preferences().value("mirror", ""))
        return lambda progress: [outside.tagger(bench, name, mirror or None, progress)]

    def _choose(self) -> None:
        self._take(QFileDialog.getExistingDirectory(self, self.title))


class ServerForm(SourceForm):
    def __init__(self) -> None:
        advice = tr(
            "A language model that runs on this machine. It is given your labels' guidelines and "
            "your most similar done sentences. The usual ports are 11434 for Ollama, 1234 for "
            "LM Studio and 8080 for llama.cpp."
        )
        super().__init__(tr("Local language model"), advice, "http://localhost:11434")
        self.field.setText(str(preferences().value("outside_server", self.field.placeholderText())))
        self.go = self._add_button(tr("Connect"), self.wanted.emit)

    def look_up(self, bench: Workbench) -> Callable[[Progress], Sequence[Source]]:
        return partial(outside.language_models, bench, self._remembered("outside_server"))
