"""Exporting the project's documents: the format, what goes in, and an optional split."""

from pathlib import Path

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QCheckBox, QFileDialog, QSpinBox, QWidget

from kinner.app.files.exporting import (
    export_files,
    foreseen_losses,
    headline,
    late_cause,
    late_counts,
)
from kinner.core.formats.options import LateLabels, WriteOptions
from kinner.core.formats.registry import WRITE_FORMATS, Holds
from kinner.core.formats.triple_wording import ENGLISH, TripleWording
from kinner.core.formats.writing import output_paths
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import CONTEXT, said, tr
from kinner.gui.common.widgets import Dialog, column, confirm, form, row, text_label
from kinner.gui.files.choices import choice
from kinner.gui.files.running import job_name, tell
from kinner.storage.annotations.relation_types import list_relation_types
from kinner.storage.documents.loading import totals


class ExportDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent, tr("Export"))
        self._context, self._parent = context, parent
        self.collection = choice({False: tr("My texts"), True: tr("General corpora")})
        related = bool(list_relation_types(context.project))
        offered = (it for it in WRITE_FORMATS.values() if related or not it.for_relations)
        self.format = choice({it.name: it.title for it in offered})
        self.losses = text_label(role="warning", wrap=True)
        self.contents = text_label(role="muted", wrap=True)
        self.late_cause = text_label(role="warning", wrap=True)
        self.late_labels = choice(
            {
                LateLabels.ABSENT: tr("They hold none of these labels: export them all"),
                LateLabels.OMIT: tr("Export them all, without these labels"),
                LateLabels.SKIP: tr("Leave these sentences out"),
            }
        )
        self.late_labels.setPlaceholderText(tr("Choose what to do with these sentences"))
        self.late_labels.setAccessibleName(self.late_labels.placeholderText())
        self.late_labels.setCurrentIndex(-1)
        self.suggestions = QCheckBox(tr("Add the suggestions, apart from my spans"))
        self.split = QCheckBox(tr("Split the documents into train, dev and test"))
        self.dev, self.test = (QSpinBox(maximum=49, value=10, suffix=" %") for _ in range(2))
        self.seed = QSpinBox(maximum=999_999)
        shares = row()
        for title, box in ((tr("Dev"), self.dev), (tr("Test"), self.test), (tr("Seed"), self.seed)):
            box.setAccessibleName(title)
            shares.addLayout(row(text_label(title), box, None))
        shares.setContentsMargins(23, 0, 0, 0)
        self._shares = QWidget(enabled=False)
        self._shares.setLayout(shares)
        fields = form({tr("Collection"): self.collection, tr("Format"): self.format})
        fields.setRowVisible(self.collection, totals(context.project, general=True).sentences > 0)
        self.contents.setMinimumHeight(2 * self.contents.fontMetrics().lineSpacing())
        layout = column(
            *(text_label(tr("Export"), "title"), fields, self.contents, self.losses),
            column(self.late_cause, self.late_labels),
            *(column(self.suggestions, self.split, self._shares, spacing=10), None),
            self.buttons(tr("Export…"), self._choose),
            margin=20,
            spacing=14,
        )
        self.setLayout(layout)
        self.setMinimumWidth(520)
        self.split.toggled.connect(self._shares.setEnabled)
        for chooser in (self.collection, self.format, self.late_labels):
            chooser.currentIndexChanged.connect(self._describe)
        self._describe()

    def _describe(self) -> None:
        general = self.collection.currentData()
        total, done = totals(self._context.project, general=general)
        chosen = WRITE_FORMATS[self.format.currentData()]
        everything = chosen.holds in (Holds.EVERYTHING, Holds.RELATIONS)
        lost = [] if general else foreseen_losses(self._context.project, chosen)
        self.losses.setText("\n".join(map(said, lost)))
        self.losses.setVisible(bool(lost))
        late = {} if general else late_counts(self._context.project, chosen)
        self.late_cause.setText(said(late_cause(late)))
        for widget in (self.late_cause, self.late_labels):
            widget.setVisible(bool(late))
        if not total:
            text = tr("There is nothing to export. Import some text first.")
        elif chosen.holds is Holds.RELATIONS:
            text = tr("Only the relations, with their sentences and sources.")
        elif everything or done == total:
            text = tr(
                "All {total:,} sentences, of which {done:,} are done.", total=total, done=done
            )
        elif chosen.holds is Holds.WHOLE_DOCUMENTS:
            text = tr("Every document that has a done sentence, with its whole text.")
        else:
            text = tr(
                "Only the {done:,} done sentences of {total:,}, because this format cannot say "
                "that a sentence is not yet labelled.",
                total=total,
                done=done,
            )
        self.contents.setText(text)
        self.suggestions.setEnabled(everything and not general)
        settled = not late or self.late_labels.currentIndex() >= 0
        self.ok.setEnabled(bool(total if everything else done) and settled)
        self.adjustSize()

    def _options(self) -> WriteOptions:
        dev, test = self.dev.value(), self.test.value()
        split = (100 - dev - test, dev, test) if self.split.isChecked() else None
        words = TripleWording(*(QCoreApplication.translate(CONTEXT, it) for it in ENGLISH))
        chosen = self.format.currentData()
        return WriteOptions(chosen, split, self.seed.value(), triple_wording=words)

    def _choose(self) -> None:
        chosen = WRITE_FORMATS[self.format.currentData()]
        title, extension = chosen.title, chosen.extension
        start = str(self._context.project.path.with_suffix(extension))
        kinds = f"{title} (*{extension})" if extension else ""
        typed, _ = QFileDialog.getSaveFileName(self, tr("Export"), start, kinds)
        if not typed:
            return
        out = Path(typed if Path(typed).suffix else typed + extension)
        # The file dialog has asked only about the name that was typed.
        unasked = (it for it in output_paths(out, self._options()) if it != Path(typed))
        if names := [path.name for path in unasked if path.is_file()]:
            text = tr("These files exist: {names}", names=tr(", ").join(names))
            confirm(self, text, tr("Replace them"), lambda: self._export(out), danger=True)
        else:
            self._export(out)

    def _export(self, out: Path) -> None:
        context, parent, options = self._context, self._parent, self._options()
        general = self.collection.currentData()
        suggestions = self.suggestions.isEnabled() and self.suggestions.isChecked()
        late = self.late_labels.currentData()
        self.accept()
        context.jobs.start(
            job_name("export"),
            lambda progress: export_files(
                context.bench,
                out,
                options,
                general=general,
                suggestions=suggestions,
                late_labels=late and LateLabels(late),
                progress=progress,
            ),
            lambda report: tell(context, parent, tr("Export"), headline(report), report.messages()),
            title=tr("Exporting"),
        )
