"""Choosing an outside source of suggestions, and running it in the background."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QButtonGroup, QCheckBox, QComboBox, QWidget

from kinner.app.jobs.problems import explain
from kinner.app.suggestions import outside
from kinner.core.progress import Progress
from kinner.core.suggesting.sources import LanguageModel, PredictionFile, Source
from kinner.core.values import Origin
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import said, tr
from kinner.gui.common.label_mapping import LabelMapping
from kinner.gui.common.preferences import preferences
from kinner.gui.common.widgets import Dialog, button, column, row, text_label
from kinner.gui.files.running import tell
from kinner.gui.suggestions.forms import FileForm, ServerForm, SourceForm, TaggerForm
from kinner.gui.suggestions.standings import StandingsPanel
from kinner.storage.annotations.outside_sources import remove_source, standings

_LOOK, _COUNT = "look at a source", "count sources"  # job names
_LAST_FORM, _LAST_MODEL = "outside_form", "outside_model"  # preferences


class OutsideDialog(Dialog):
    def __init__(
        self, context: Context, parent: QWidget, first: type[SourceForm] | None = None
    ) -> None:
        super().__init__(parent, tr("Suggestions from outside"))
        self._context, self._parent = context, parent
        self._found: Sequence[Source] = ()
        self.forms = (TaggerForm(), ServerForm(), FileForm())
        self.tabs = QButtonGroup(self)
        for number, form in enumerate(self.forms):
            self.tabs.addButton(tab := button(form.title, partial(self._turn, form), "tab"), number)
            tab.setCheckable(True)
            form.field.textChanged.connect(lambda _: self._forget())
            form.wanted.connect(partial(self._look, form))
        self.problem, self._busy = text_label("", "warning", wrap=True), text_label("", "muted")
        self.model, self.mapping = QComboBox(), LabelMapping(may_omit=True)
        self.model.setAccessibleName(tr("Model"))
        self.again = QCheckBox(tr("Start over, also with the sentences that it has seen"))
        self.sources = StandingsPanel()
        self.sources.removal_wanted.connect(self._remove)
        note = tr("Suggestions wait for your review, and your text stays on this machine.")
        buttons = self.buttons(tr("Get suggestions"), self._run, cancel=tr("Close"))
        buttons.insertWidget(0, text_label(note, "muted"))
        self.ok.setDefault(False)  # Enter in a field looks the source up, and does no more
        self._details = (self._busy, self.problem, self.model, self.mapping, self.again)
        top = (row(*self.tabs.buttons(), None, spacing=4), *self.forms, *self._details)
        self.setLayout(column(*top, None, self.sources, buttons, margin=20, spacing=10))
        self.resize(720, 380)
        named = first.__name__ if first else preferences().value(_LAST_FORM)
        self._turn(next((it for it in self.forms if type(it).__name__ == named), self.forms[0]))
        context.jobs.changed.connect(self._show_progress)
        self._count()

    def _turn(self, form: SourceForm) -> None:
        for it in self.forms:
            it.setVisible(it is form)
        self.tabs.button(self.forms.index(form)).setChecked(True)
        self._forget()
        form.field.setFocus()

    def _forget(self) -> None:
        self._context.jobs.cancel(_LOOK)
        self.ok.setEnabled(False)
        for widget in self._details:
            widget.hide()

    def _look(self, form: SourceForm) -> None:
        self._forget()
        if form.field.text().strip():
            preferences().setValue(_LAST_FORM, type(form).__name__)
            work, title = form.look_up(self._context.bench), tr("Looking at the source")
            self.start(self._context.jobs, _LOOK, work, self._offer, self._refused, title)

    def _show_progress(self) -> None:
        jobs = self._context.jobs
        self._busy.setVisible(jobs.running(_LOOK))
        if (job := jobs.shown()) and job.name == _LOOK:
            self._busy.setText(f"{job.title}… {job.fraction:.0%}".removesuffix(" 0%"))

    def _refused(self, error: Exception) -> None:
        self.problem.setText(said(explain(error)))
        self.problem.show()

    def _offer(self, sources: Sequence[Source]) -> None:
        self._found, source = sources, sources[0]
        self.model.clear()
        self.model.addItems([it.origin.name for it in sources])
        last = self.model.findText(str(preferences().value(_LAST_MODEL, "")))
        self.model.setCurrentIndex(max(0, last))
        self.model.setVisible(isinstance(source, LanguageModel))
        proposed = outside.proposed_map(self._context.project, source)
        own = list(self._context.label_colors)
        self.mapping.offer({name: proposed.get(name) for name in source.labels}, own)
        self.again.setVisible(not isinstance(source, PredictionFile))
        self.ok.setEnabled(True)
        self.ok.setFocus()

    def _run(self) -> None:
        context, parent, again = self._context, self._parent, self.again.isChecked()
        source, label_map = self._found[self.model.currentIndex()], self.mapping.mapping()
        if isinstance(source, LanguageModel):
            preferences().setValue(_LAST_MODEL, source.origin.name)
            label_map = outside.proposed_map(context.project, source)

        def work(progress: Progress) -> outside.Outcome:
            return outside.suggest_from(
                context.bench, source, label_map, again=again, progress=progress
            )

        def done(it: outside.Outcome) -> None:
            tell(context, parent, tr("Suggestions from outside"), it.headline(), it.remarks())

        title = tr("Getting suggestions from {name}", name=source.origin.name)
        context.jobs.start(_job_of(source.origin), work, done, title=title)
        self.accept()

    def _count(self) -> None:
        work = partial(standings, self._context.project)
        self.start(self._context.jobs, _COUNT, work, self.sources.show_standings)

    def _remove(self, index: int) -> None:
        project, origin = self._context.project, self.sources.shown[index].origin
        self.sources.remove.setEnabled(False)
        self.start(
            self._context.jobs,
            _job_of(origin),  # which stops the source's own job
            lambda _: remove_source(project, origin),
            lambda _: self._count(),
        )


def _job_of(origin: Origin) -> str:
    return f"suggestions from {origin.name}"
