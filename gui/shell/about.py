"""About Kinner, the licences of its parts, and the report for support."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLabel, QListWidget, QPlainTextEdit, QWidget

from kinner.app.jobs.problems import version
from kinner.gui.common.i18n import tr
from kinner.gui.common.theme import logo
from kinner.gui.common.widgets import Dialog, button, column, row, text_label


def show_about(window: QWidget) -> None:
    """Open the dialog with Kinner's version."""
    dialog, image = Dialog(window, tr("About Kinner")), QLabel()
    image.setPixmap(logo().pixmap(56))
    words = column(
        text_label(f"Kinner {version()}", "title"),
        text_label(tr("Your text and labels stay on this computer."), "muted"),
    )
    licences = button(tr("Licences…"), lambda: LicencesDialog(dialog).open())
    buttons = row(licences, None, button(tr("Close"), dialog.accept))
    dialog.setLayout(column(row(image, words, None, spacing=16), buttons, margin=20, spacing=16))
    dialog.setMinimumWidth(400)
    dialog.open()


class LicencesDialog(Dialog):
    """Lists the third-party parts, and shows the chosen one's licence."""

    def __init__(self, parent: QWidget) -> None:
        from kinner.app.about.licences import parts

        super().__init__(parent, tr("Licences"))
        found = parts()
        self.names = QListWidget()
        self.names.setAccessibleName(tr("Libraries"))
        self.names.setFixedWidth(230)
        self.names.addItems([part.name for part in found])
        self.notice = QPlainTextEdit(readOnly=True)
        self.notice.setAccessibleName(tr("Licences"))
        self.names.currentRowChanged.connect(
            lambda at: self.notice.setPlainText(found[at].notice())
        )
        freedom = tr(
            "Kinner is built on these libraries. Qt (PySide6) and gensim are under the LGPL: they "
            "lie in Kinner's folder as files of their own, which you may replace with your own "
            "builds."
        )
        close = row(None, button(tr("Close"), self.accept))
        lists = row(self.names, self.notice)
        self.setLayout(column(text_label(freedom, wrap=True), lists, close, margin=20, spacing=12))
        self.resize(900, 560)
        self.ensurePolished()  # choosing a row lays all of them out, so their style must be known
        self.names.setCurrentRow(0)


def save_report(window: QWidget) -> None:
    """Show what the report holds, and save it where the user says."""
    from kinner.app.about.report import support_report

    dialog, report = Dialog(window, tr("Report for support")), support_report()

    def save() -> None:
        offered = str(Path.home() / "kinner-report.txt")
        if name := QFileDialog.getSaveFileName(dialog, dialog.windowTitle(), offered, "*.txt")[0]:
            Path(name).write_text(report, "utf-8")
            dialog.accept()

    promise = tr(
        "The report holds versions and the log of errors, and none of your text. Kinner sends "
        "it nowhere: save it, and attach it to your question."
    )
    shown = QPlainTextEdit(readOnly=True, plainText=report)
    shown.setAccessibleName(dialog.windowTitle())
    buttons = dialog.buttons(tr("Save…"), save)
    dialog.setLayout(column(text_label(promise, wrap=True), shown, buttons, margin=20, spacing=12))
    dialog.resize(680, 480)
    dialog.open()
