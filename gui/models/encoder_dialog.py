"""Asks before an encoder is downloaded, and offers the other ways to get one."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QFileDialog, QFormLayout, QLineEdit, QWidget

from kinner.app.training import encoders
from kinner.app.training.options import Options, store_options, stored_options
from kinner.core.messages import UserError
from kinner.core.progress import Progress
from kinner.core.tagging.encoder.languages import DEFAULT_MEGABYTES
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.preferences import preferences
from kinner.gui.common.widgets import button, column, row, text_label
from kinner.gui.help.links import term_link

_JOB = "encoder"
_HUB = "https://huggingface.co"
_MIRROR_FOR_CHINA = "https://hf-mirror.com"


def was_declined(name: str) -> bool:
    """Whether the user has already said no to downloading this encoder."""
    return bool(preferences().value(f"declined_encoders/{name}", False, bool))


def _usual_hub() -> str:
    return os.environ.get("HF_ENDPOINT") or _HUB


def _mirror_choice() -> QComboBox:
    """The address that was used last, then the well-known ones."""
    last = str(preferences().value("mirror", "")) or _usual_hub()
    choice = QComboBox(editable=True)
    choice.addItems(list(dict.fromkeys([last, _usual_hub(), _HUB, _MIRROR_FOR_CHINA])))
    return choice


class EncoderDialog(QDialog):
    """Nothing is contacted before the user presses a button. `then` runs after any choice."""

    def __init__(
        self, context: Context, wanted: encoders.Wanted, then: Callable[[], None], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self._context, self._then, self._offered, self._opener = context, then, wanted, parent
        self.setWindowTitle(tr("Pretrained encoder"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(580)
        self.name = QLineEdit(wanted.name)
        self.mirror = _mirror_choice()
        form = QFormLayout()
        for caption, field in ((tr("Encoder"), self.name), (tr("Hub or mirror"), self.mirror)):
            field.setAccessibleName(caption)
            form.addRow(caption, field)
        self.name.textChanged.connect(self._reset)
        self.mirror.currentTextChanged.connect(self._reset)
        advice = tr("In mainland China, choose hf-mirror.com. Or type your own mirror's address.")
        form.addRow("", text_label(advice, "muted"))
        self.problem = text_label(role="warning", wrap=True)
        self.download = button("", self._download, "primary")
        without = tr("Keep the encoder I have") if wanted.stand_in else tr("Use the basic model")
        self.basic = button(without, self._decline)
        self.basic.setToolTip(wanted.stand_in)
        folder = button(tr("Install from a folder…"), self._install, picture="folder")
        reason = tr(
            "With a pretrained encoder the model makes far fewer mistakes on little data. It is "
            "downloaded once and runs on this machine: none of your text is sent anywhere."
        )
        if wanted.stand_in:
            reason = tr(
                "This encoder suits the languages of your text better than the one you have. It "
                "is downloaded once and runs on this machine: none of your text is sent anywhere."
            )
        meaning = term_link(tr("What is an encoder?"), "encoder")
        heading = row(text_label(tr("Get the better model"), "title"), None, meaning)
        actions = row(folder, None, self.basic, self.download)
        parts = (heading, text_label(reason, wrap=True), form, self.problem, actions)
        self.setLayout(column(*parts, margin=20, spacing=14))
        self.rejected.connect(lambda: context.jobs.cancel(_JOB))
        self._reset()

    def _reset(self) -> None:
        name = self.name.text().strip()
        self._offer(DEFAULT_MEGABYTES.get(name))
        if self._offered.present and self._offered.name == name:
            self.download.setText(tr("Use"))

    def _offer(self, megabytes: int | None) -> None:
        self._sized = megabytes is not None
        sized = tr("Download ({size} MB)", size=megabytes)
        self.download.setText(sized if self._sized else tr("Check its size"))
        self.download.setEnabled(True)

    def _download(self) -> None:
        bench, sized = self._context.bench, self._sized
        name, mirror = self.name.text().strip(), self.mirror.currentText().strip() or None
        preferences().setValue("mirror", mirror if mirror not in (None, _usual_hub()) else "")

        def size(progress: Progress) -> int | None:
            if encoders.wanted_encoder(bench, Options(encoder=name), progress).present:
                return None
            return encoders.download_size(bench, name, mirror, progress)

        def fetch(progress: Progress) -> None:
            encoders.download(bench, name, mirror, progress)

        def reached(size: int | None) -> None:
            if size is None:
                self._use(name)
            elif sized:
                # The download's progress is in the status bar, and labelling goes on.
                finish, ask_again = self._finisher(name), self._reopener(name)
                self.accept()
                self._context.jobs.start(
                    _JOB, fetch, lambda _: finish(), title=tr("Downloading"), failed=ask_again
                )
            else:
                self._offer(size // 10**6)

        self.download.setEnabled(False)
        self.problem.setText(tr("Connecting…"))
        self._context.jobs.start(_JOB, size, reached, failed=self._failed)

    def _install(self) -> None:
        bench = self._context.bench
        if folder := QFileDialog.getExistingDirectory(self, tr("The encoder's folder")):
            self._context.jobs.start(
                _JOB,
                lambda p: encoders.install(bench, Path(folder), p),
                self._use,
                failed=self._failed,
            )

    def _finisher(self, name: str) -> Callable[[], None]:
        """Holds nothing of the dialog, which is gone by the time a download ends."""
        project, then = self._context.project, self._then
        # The default is not stored, so that it can follow the project's languages.
        is_default = name == self._offered.name and not stored_options(project).encoder

        def finish() -> None:
            store_options(project, encoder=None if is_default else name, features=None)
            then()

        return finish

    def _reopener(self, name: str) -> Callable[[Exception], None]:
        """After a broken download the dialog returns, to go on or to take another way."""
        context, offered, then, parent = self._context, self._offered, self._then, self._opener

        def reopen(error: Exception) -> None:
            again = EncoderDialog(context, offered, then, parent)
            again.name.setText(name)
            again.open()
            again._failed(error)

        return reopen

    def _use(self, name: str) -> None:
        self.accept()
        self._finisher(name)()

    def _decline(self) -> None:
        preferences().setValue(f"declined_encoders/{self._offered.name}", True)
        features = None if self._offered.stand_in else "word2vec"
        store_options(self._context.project, features=features)
        self.reject()
        self._then()

    def _failed(self, error: Exception) -> None:
        self._reset()
        if isinstance(error, UserError):
            self.problem.setText(said(error.message))
        else:
            self._context.jobs.failed.emit(error)
