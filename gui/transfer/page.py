"""The Transfer page: what F-KNST would borrow at each K, and whether it helps."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFileDialog,
    QScrollArea,
    QSlider,
    QStackedLayout,
    QWidget,
)

from kinner.app.training.options import store_options, stored_options
from kinner.app.transfer import borrowing, preview
from kinner.core.progress import Progress
from kinner.core.transfer.methods import MAX_K, METHODS, UNITS
from kinner.core.values import Sentence
from kinner.gui.canvas.view import SentenceView
from kinner.gui.common.commands import Command, Menu
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.page import Page
from kinner.gui.common.widgets import button, card, column, empty_state, row, text_label
from kinner.gui.transfer import charts
from kinner.gui.transfer.corpus_dialog import CorpusDialog
from kinner.gui.transfer.feedback import Feedback
from kinner.gui.transfer.label_map import LabelMapEditor
from kinner.gui.transfer.neighbors import NeighborsPanel
from kinner.storage.documents.loading import read_sentences, totals
from kinner.storage.models.borrowing import exclude, excluded_ids
from kinner.storage.project import Change, Topic

_LISTED = 2000


class TransferPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.overview: preview.Overview | None = None
        self._used_k: int | None = None
        self.sentences = SentenceView(tr("Your sentences"), point_size=11.0)
        self.neighbors = NeighborsPanel(context)
        self.label_map = LabelMapEditor(context)
        self.map, self.feedback = charts.SentenceMap(), Feedback(context)
        self._whose = text_label(role="heading")
        cards = column(
            card(text_label(tr("Label map"), "heading"), self.label_map, margin=8),
            card(self.feedback, margin=8),
            card(self._legend(), self.map, margin=8),
        )
        cards.setStretch(2, 1)
        side = QScrollArea(widgetResizable=True)  # for a low screen
        side.setWidget(content := QWidget())
        content.setLayout(cards)
        body = row(card(self._whose, self.sentences), self.neighbors, side)
        for position, stretch in enumerate((5, 6, 4)):
            body.setStretch(position, stretch)
        full = QWidget()
        full.setLayout(column(self._controls(), body, margin=10))
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self._empty())
        self._stack.addWidget(full)
        self.sentences.current_changed.connect(self._show_neighbors)
        self.sentences.activated.connect(
            lambda index: context.sentence_wanted.emit(self.sentences.sentences[index].id)
        )

    def _controls(self) -> QWidget:
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(MAX_K)
        self.slider.setPageStep(5)
        self.slider.setAccessibleName(tr("Neighbors for each sentence"))
        self.slider.setMinimumWidth(200)
        self.slider.valueChanged.connect(self._slid)
        self.slider.sliderReleased.connect(self._store_pin)
        self._k = text_label(role="title")
        self._k.setMinimumWidth(76)
        self.pin = QCheckBox(tr("Always train with this K"))
        self.pin.clicked.connect(self._store_pin)
        methods = (tr("Shared wording, with entities"), tr("Shared wording (TF-IDF)"))
        methods += (tr("Doc2Vec + Mahalanobis (the paper)"),)  # type: ignore[assignment]
        self.method = self._choice("method", tr("Method"), dict(zip(METHODS, methods, strict=True)))
        units = dict(zip(UNITS, (tr("By sentence"), tr("By document")), strict=True))
        self.unit = self._choice("unit", tr("Unit"), units)
        self.verdict = text_label(tr("Finding neighbors"), "heading", wrap=True)
        self.totals = text_label(role="muted", wrap=True)
        meaning = tr(
            "K is how many similar sentences of the general corpus each of yours borrows. Slide "
            "to preview another K."
        )
        self.restore = button("", self._restore, "flat")
        export = button(tr("Export the extended set…"), self._export, "flat", "export")
        lead = row(self.verdict, self.restore, export)
        lead.setStretch(0, 1)
        trial = row(self._k, self.slider, self.pin, None, self.method, self.unit, spacing=12)
        below = row(text_label(meaning, "muted", wrap=True), self.totals, spacing=24)
        return card(lead, trial, below)

    def _choice(self, option: str, name: str, titles: dict[str, str]) -> QComboBox:
        choice = QComboBox()
        choice.setAccessibleName(name)
        for value, title in titles.items():
            choice.addItem(title, value)
        project = self.context.project
        choice.activated.connect(lambda _: store_options(project, **{option: choice.currentData()}))
        return choice

    def _legend(self) -> QWidget:
        entries = {
            charts.DOMAIN: "● " + tr("Yours"),
            charts.ADDED: "▲ " + tr("Borrowed"),
            charts.OTHER: "• " + tr("Other"),
        }
        legend = QWidget()
        legend.setLayout(layout := row(text_label(tr("Map"), "heading"), None))
        for color, text in entries.items():
            layout.addWidget(entry := text_label(text))
            entry.setStyleSheet(f"color: {color}")
        legend.setFixedHeight(legend.sizeHint().height())
        return legend

    def _empty(self) -> QWidget:
        advice = tr(
            "Kinner can borrow the labelled sentences of a general corpus that are most like "
            "yours, and checks whether they help. Without one it simply trains on your labels."
        )
        wanted = self.context.command_wanted
        return empty_state(
            "transfer",
            tr("No general corpus yet"),
            advice,
            button(tr("Get a general corpus…"), self._get_corpus, "primary"),
            button(tr("Import one…"), lambda: wanted.emit("import_general"), picture="import"),
        )

    def commands(self) -> list[Command]:
        return [Command("get_corpus", Menu.MODEL, tr("Get a general corpus…"), self._get_corpus)]

    def refresh(self, change: Change | None) -> None:
        if change and change.tables <= {Topic.SUGGESTIONS}:
            return
        bench, project = self.context.bench, self.context.project
        self._stack.setCurrentIndex(int(totals(project, general=True).sentences > 0))
        if not self._stack.currentIndex():
            return
        options = stored_options(project)
        self.method.setCurrentIndex(self.method.findData(options.method))
        self.unit.setCurrentIndex(self.unit.findData(options.unit))
        self.pin.setChecked(options.k is not None)
        if (k := borrowing.current_k(project, options)) != self._used_k:
            self._used_k = k
            self.slider.setValue(k if options.k is not None else k or borrowing.STARTING_K)
        excluded = len(excluded_ids(project))
        self.restore.setText(tr("Restore {count} excluded", count=excluded))
        self.restore.setVisible(bool(excluded))
        self.label_map.refresh()
        self.feedback.refresh()
        self._show_k()

        def load(progress: Progress) -> tuple[preview.Overview, list[Sentence]]:
            overview = preview.overview(bench, options, progress)
            return overview, read_sentences(project, overview.seekers[:_LISTED])

        self.context.jobs.start("overview", load, self._loaded, title=tr("Finding neighbors"))

    def _loaded(self, result: tuple[preview.Overview, list[Sentence]]) -> None:
        self.overview, sentences = result
        project = self.context.project
        verdict = borrowing.verdict(project, stored_options(project), self.overview.borrowed)
        self.verdict.setText(said(verdict))
        labelled = any(sentence.done or sentence.spans for sentence in sentences)
        self._whose.setText(tr("Your labelled sentences") if labelled else tr("Your sentences"))
        self.sentences.show_sentences(sentences, self.context.label_colors)
        self.sentences.set_current(max(0, self.sentences.current))
        self.map.show_points(self.overview.points)
        self._show_neighbors()
        self._show_k()

    def _show_neighbors(self) -> None:
        view = self.sentences
        self.neighbors.show_for(view.sentences[view.current] if view.current >= 0 else None)

    def _slid(self) -> None:
        self._show_k()
        if self.pin.isChecked() and not self.slider.isSliderDown():
            self._store_pin()

    def _show_k(self) -> None:
        k = self.slider.value()
        self._k.setText(f"K = {k}")
        self.neighbors.set_k(k)
        if self.overview:
            self.map.set_k(k)
            counts = self.overview.entities[k]
            added = tr(
                "K = {k} would add {sentences:,} sentences with {entities:,} entities",
                k=k,
                sentences=self.overview.sentences[k],
                entities=counts.total(),
            )
            self.totals.setText(
                "  ·  ".join([added, *(f"{n} {c:,}" for n, c in counts.most_common())])
            )

    def _store_pin(self) -> None:
        k = self.slider.value() if self.pin.isChecked() else None
        if k != stored_options(self.context.project).k:
            store_options(self.context.project, k=k)

    def _restore(self) -> None:
        exclude(self.context.project, excluded_ids(self.context.project), False)

    def _get_corpus(self) -> None:
        CorpusDialog(self.context, self).open()

    def _export(self) -> None:
        bench, k = self.context.bench, self.slider.value()
        name, _ = QFileDialog.getSaveFileName(
            self, tr("Export"), "extended.jsonl", "JSONL (*.jsonl)"
        )
        if name:
            self.context.jobs.start(
                "export extended",
                lambda p: preview.export_extended(
                    bench, stored_options(bench.project), k, Path(name), p
                ),
                lambda _: self.context.notice.emit(tr("Wrote {path}", path=name)),
                title=tr("Exporting"),
            )
