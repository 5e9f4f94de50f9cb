"""Asking where a report goes, writing it in the background, and saying what it covers."""

from datetime import date
from pathlib import Path

from PySide6.QtCore import QCoreApplication, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from kinner.app.entities.reporting import SUFFIXES, Report, export_report
from kinner.core.entities.counting import Scope
from kinner.core.entities.selection import ALL, Selection
from kinner.core.entities.wording import ENGLISH, Wording, summary
from kinner.core.messages import UserError
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import CONTEXT, tr

EXPORT = "export entities"  # the job's name


def translated_wording() -> Wording:
    return Wording(*(QCoreApplication.translate(CONTEXT, template) for template in ENGLISH))


def export_entities(
    context: Context, parent: QWidget, scope: Scope, selection: Selection, *, finish: bool = True
) -> None:
    kinds = {
        ".xlsx": tr("Excel workbook"),
        ".csv": tr("CSV, three files"),
        ".html": tr("Web page with highlights"),
    }
    name = tr("{project} entities", project=context.project.path.stem)
    if selection.new_since:  # or each week's report would ask to replace the last
        name += f" {date.today()}"
    if out := _ask(context, parent, tr("Export the entities"), name, kinds):
        _export(context, parent, out, scope, selection, finish)


def export_page(context: Context, parent: QWidget, document_id: int) -> None:
    name = f"{context.project.path.stem} {document_id}"
    kinds = {".html": tr("Web page with highlights")}
    if out := _ask(context, parent, tr("Export the document"), name, kinds):
        _export(context, parent, out, Scope(document_id=document_id), ALL, finish=True)


def _ask(
    context: Context, parent: QWidget, title: str, name: str, kinds: dict[str, str]
) -> Path | None:
    filters = {f"{text} (*{suffix})": suffix for suffix, text in kinds.items()}
    first = next(iter(kinds))
    start = context.project.path.with_name(name + first)
    typed, chosen = QFileDialog.getSaveFileName(parent, title, str(start), ";;".join(filters))
    if not typed or Path(typed).suffix.lower() in SUFFIXES:
        return Path(typed) if typed else None
    out = Path(typed + filters.get(chosen, first))
    if out.exists():  # the dialog has not asked about this name
        error = UserError("{name} exists. Choose it by its full name to replace it.", name=out.name)
        context.jobs.failed.emit(error)
        return None
    return out


def _export(
    context: Context, parent: QWidget, out: Path, scope: Scope, selection: Selection, finish: bool
) -> None:
    words = translated_wording()

    def written(report: Report) -> None:
        text = tr(
            "Wrote {mentions:,} mentions of {entities:,} entities to {files}.",
            mentions=report.mentions,
            entities=report.entities,
            files=", ".join(path.name for path in report.files),
        )
        context.notice.emit(f"{text} {summary(report.coverage, words)}")
        _offer_to_open(parent, "\n\n".join([text, *report.caveats]), out)

    context.jobs.start(
        f"{EXPORT} {out}" if context.jobs.running(EXPORT) else EXPORT,
        lambda it: export_report(
            context.bench, out, scope, selection=selection, finish=finish, words=words, progress=it
        ),
        written,
        title=tr("Exporting the entities"),
    )


def _offer_to_open(parent: QWidget, text: str, path: Path) -> None:
    box = QMessageBox(QMessageBox.Icon.Information, "Kinner", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.addButton(tr("Close"), QMessageBox.ButtonRole.RejectRole)
    opener = box.addButton(tr("Open the file"), QMessageBox.ButtonRole.AcceptRole)
    opener.clicked.connect(lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(path)))
    box.open()
