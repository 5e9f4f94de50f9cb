"""Offers the openly licensed general corpora, with their licences and credits."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from kinner.app.transfer import corpora
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import button, card, column, row, text_label


class CorpusDialog(QDialog):
    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent)
        self._context = context
        self.setWindowTitle(tr("Get a general corpus"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(540)
        self.buttons: list[QPushButton] = []
        advice = tr("These are downloaded from GitHub. None of your text is sent anywhere.")
        layout = column(text_label(advice, wrap=True), margin=20, spacing=12)
        for corpus in corpora.CORPORA:
            caption = tr("Download ({size} MB)", size=f"{corpus.size / 1e6:.1f}")
            self.buttons.append(button(caption, partial(self._get, corpus)))
            terms = text_label(f"{corpus.language} · {corpus.licence} · {corpus.credit}", "muted")
            about = column(text_label(corpus.name, "heading"), terms, spacing=2)
            layout.addWidget(card(row(about, None, self.buttons[-1])))
        self.setLayout(layout)

    def _get(self, corpus: corpora.Corpus) -> None:
        bench = self._context.bench
        self._context.jobs.start(
            "corpus", lambda p: corpora.get_corpus(bench, corpus, p), title=tr("Downloading")
        )
        self.accept()
