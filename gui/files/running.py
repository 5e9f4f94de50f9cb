"""Running an import in the background, and saying how it went."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from kinner.app.files.importing import Summary, import_files
from kinner.core.formats.options import BadRecord, ReadOptions
from kinner.core.messages import Message
from kinner.core.progress import Progress
from kinner.core.text.review_filter import ReviewFilter
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.widgets import Dialog, button, column, confirm, row, text_label

_MOST_UNSCROLLED = 12
_numbers = count(1)


@dataclass(frozen=True)
class Request:
    paths: Sequence[Path]
    general: bool
    options: ReadOptions
    reviews: ReviewFilter | None


def job_name(kind: str) -> str:
    """A job replaces the last of its name, and a second import or export must not."""
    return f"{kind} {next(_numbers)}"


def start_import(context: Context, parent: QWidget, request: Request) -> None:
    def work(progress: Progress) -> Summary:
        return import_files(
            context.bench,
            request.paths,
            general=request.general,
            options=request.options,
            reviews=request.reviews,
            progress=progress,
        )

    def done(summary: Summary) -> None:
        tell(context, parent, tr("Import"), summary.headline(), summary.remarks())

    def failed(error: Exception) -> None:
        if not isinstance(error, BadRecord):
            context.jobs.failed.emit(error)
            return
        advice = tr("Nothing was imported. You can mend the file, or go on without such records.")
        again = replace(request, options=replace(request.options, skip_bad=True))
        text, title = f"{said(error.message)}\n\n{advice}", tr("Skip bad records")
        confirm(parent, text, title, lambda: start_import(context, parent, again))

    context.jobs.start(job_name("import"), work, done, title=tr("Importing"), failed=failed)


def tell(
    context: Context, parent: QWidget, title: str, headline: Message, remarks: Sequence[Message]
) -> None:
    """What was left out must not pass unseen in the status bar."""
    context.notice.emit(said(headline))
    if remarks:
        Outcome(parent, title, headline, remarks).open()


class Outcome(Dialog):
    def __init__(
        self, parent: QWidget, title: str, headline: Message, remarks: Sequence[Message]
    ) -> None:
        super().__init__(parent, title)
        self.remarks = text_label("\n".join(map(said, remarks)), wrap=True)
        self.ok = button(tr("Close"), self.accept, "primary")
        self.ok.setDefault(True)
        heading = text_label(said(headline), "heading", wrap=True)
        shown: QWidget = self.remarks
        if len(remarks) > _MOST_UNSCROLLED:  # such as a folder's skipped files
            shown = QScrollArea(widgetResizable=True)
            shown.setFrameShape(QFrame.Shape.NoFrame)
            shown.setWidget(self.remarks)
            self.resize(600, 420)
        self.setLayout(column(heading, shown, row(None, self.ok), margin=20, spacing=14))
        self.setMinimumWidth(480)
