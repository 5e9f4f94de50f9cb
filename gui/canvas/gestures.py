"""The canvas with its picker, joined to the project: what each labelling gesture does."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from kinner.core.messages import Message
from kinner.core.values import Sentence, Span, Suggestion, trimmed
from kinner.gui.canvas.block import Mark
from kinner.gui.canvas.editor import POINT_SIZE, SpanCanvas
from kinner.gui.canvas.picker import LabelPicker, tool_button
from kinner.gui.canvas.ranker import LabelRanker
from kinner.gui.canvas.sentence_list import Feed
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.preferences import preferences
from kinner.storage.annotations.annotating import Adopted, Mention, annotate
from kinner.storage.annotations.labels import add_label
from kinner.storage.database.undo_history import Travel
from kinner.storage.project import Change, Topic

_UNSHOWN_TABLES = {Topic.SETTINGS, Topic.HISTORY, Topic.RUNS}
_LOOK_AHEAD = 30  # sentences below the screen that the model tags in advance
_SEARCHED = 500  # sentences that "next suggestion" looks through at one press
_SETTLE_MS = 120
_SIZES = (9.0, 40.0)


class Gestures(QWidget):
    """`Labeller` lays it out, and adds the keys and buttons that call these methods."""

    state_changed = Signal()  # the sentence, the selection or the pen may be another
    finished = Signal(int)  # this sentence was marked done, and the next one is current
    ran_out = Signal(int)  # the user moved past the last sentence (1) or the first (-1)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.feed = Feed(context)
        self.canvas = canvas = SpanCanvas(tr("Text to label"))
        self.last_span: tuple[str, str] | None = None  # the text and label given last
        self.pen: str | None = None  # the label that a selection by mouse gets at once
        self.ranker = LabelRanker(context)
        everywhere = tool_button(
            "occurrences", tr("Label all occurrences (Ctrl+Shift+L)"), self.label_everywhere
        )
        self._remove = tool_button("trash", tr("Delete or reject (X)"), self.reject)
        self.picker = LabelPicker(canvas, everywhere, self._remove)
        self._settle = QTimer(self, singleShot=True)
        self.setFocusProxy(canvas)
        canvas.point_size = float(str(preferences().value("text_size", POINT_SIZE)))
        canvas.label_colors = context.label_colors
        canvas.selection_changed.connect(self._offer_labels)
        canvas.scrolled.connect(self._scrolled)
        canvas.resized.connect(self.accept)
        canvas.swept.connect(lambda: self.pen and self.label(self.pen))
        canvas.mark_activated.connect(self.accept)
        canvas.mark_dismissed.connect(self.reject)
        canvas.state_clicked.connect(self.toggle_done)
        canvas.zoom_wanted.connect(self.zoom)
        self.picker.chosen.connect(self.label)
        self.picker.left.connect(self._offer_labels)
        self._settle.timeout.connect(self.ask_for_suggestions)
        context.changed.connect(self._hear)
        context.matches_changed.connect(self._rematch)

    def show_ids(self, sentence_ids: Sequence[int], current: int = 0) -> None:
        """If the current sentence stays current, so do its place on screen and its selection."""
        canvas, old = self.canvas, self.canvas.sentence
        self.feed = Feed(self.context, sentence_ids)
        current = max(0, min(current, len(sentence_ids) - 1))
        if old and sentence_ids and sentence_ids[current] == old.id:
            canvas.replace(self.feed, current - canvas.current)
        else:
            canvas.replace(self.feed, None)
            canvas.place_caret(0)
            canvas.set_current(current)

    # Moving

    def move_by(self, step: int) -> None:
        if 0 <= self.canvas.current + step < len(self.feed):
            self.canvas.set_current(self.canvas.current + step)
        else:
            self.ran_out.emit(step)

    def move_vertically(self, step: int) -> None:
        """Through the picker's labels while it is open, and otherwise through the sentences."""
        if self.picker.isVisible() and not self.canvas.mark:
            self.picker.step(step)
        else:
            self.move_by(step)

    def next_mark(self, step: int, *, suggestions_only: bool = False) -> None:
        canvas = self.canvas
        here = _order(canvas.mark) if canvas.mark else (canvas.caret, 0, "")
        for index in range(canvas.current, len(self.feed) if step > 0 else -1, step)[:_SEARCHED]:
            sentence = self.feed[index]
            marks = [*sentence.suggestions, *(() if suggestions_only else sentence.spans)]
            if index == canvas.current:
                marks = [m for m in marks if (_order(m) > here if step > 0 else _order(m) < here)]
            if marks:
                canvas.set_current(index)
                canvas.select_mark((min if step > 0 else max)(marks, key=_order))
                return
        self.context.notice.emit(
            tr("There are no more suggestions nearby.")
            if suggestions_only
            else tr("There are no more spans nearby.")
        )

    def zoom(self, steps: int) -> None:
        """No steps: back to the usual size."""
        size = (
            min(max(self.canvas.point_size + steps, _SIZES[0]), _SIZES[1]) if steps else POINT_SIZE
        )
        self.canvas.set_point_size(size)
        self.canvas.reveal_caret()
        preferences().setValue("text_size", size)

    # Editing

    def go_on(self) -> None:
        """Enter: label the selection, or go to an open suggestion, or finish the sentence."""
        sentence = self.canvas.sentence
        if self.canvas.selection:
            self.label(self.picker.choice) if self.picker.choice else self.picker.find_label()
        elif sentence and sentence.suggestions:
            self.canvas.select_mark(sentence.suggestions[0])
        else:
            self.finish()

    def label(self, name: str) -> None:
        sentence, selection, mark = self.canvas.sentence, self.canvas.selection, self.canvas.mark
        span = sentence and selection and trimmed(sentence.text, Span(*selection, name))
        if not sentence or not span:
            self.context.notice.emit(tr("Select some text first."))
            return
        if name not in self.context.label_colors:
            add_label(self.context.project, name)
        self.last_span = (sentence.text[span.start : span.end], name)
        if isinstance(mark, Suggestion) and mark.span == span:
            self.edit(Message("Accept a suggestion"), add=[span], accepted=True)
        elif isinstance(mark, Suggestion):
            self.edit(Message("Correct a suggestion"), add=[span], reject=[mark.span])
        elif mark:
            self.edit(Message("Change a span"), add=[span], remove=[mark] if mark != span else [])
        else:
            self.edit(Message("Label a span"), add=[span])

    def choose(self, name: str | None) -> None:
        """Label the selection. Without one, take the label as the pen, or put that pen down."""
        if name and self.canvas.selection:
            self.label(name)
        else:
            self.pen = None if name == self.pen else name
            self.state_changed.emit()

    def escape(self) -> None:
        if self.canvas.selection or self.canvas.targets:
            self.canvas.select(None)
        else:
            self.choose(None)

    def accept(self) -> None:
        """The selected mark with the selection's edges, or else the first open suggestion."""
        sentence = self.canvas.sentence
        if sentence and sentence.suggestions and not self.canvas.selection:
            self.canvas.select_mark(sentence.suggestions[0])
        if self.canvas.mark:
            self.label(self.canvas.mark.label)

    def reject(self) -> None:
        """A deleted span counts as rejected, or it would be suggested again at once."""
        sentence, mark = self.canvas.sentence, self.canvas.mark
        if isinstance(mark, Span):
            self.edit(Message("Delete a span"), remove=[mark], reject=[mark])
        elif mark:
            self.edit(Message("Reject a suggestion"), reject=[mark.span])
        elif sentence and sentence.suggestions and not self.canvas.selection:
            self.canvas.select_mark(sentence.suggestions[0])

    def finish(self, accept_all: bool = False) -> None:
        if sentence := self.canvas.sentence:
            add = [it.span for it in sentence.best_suggestions] if accept_all else []
            self.edit(
                Message("Mark a sentence done"), add=add, accepted=True, done=True, move_on=True
            )
            self.finished.emit(sentence.id)

    def toggle_done(self) -> None:
        sentence = self.canvas.sentence
        if sentence and sentence.done and not sentence.unknown:
            self.edit(Message("Reopen a sentence"), done=False)
        else:
            self.edit(Message("Mark a sentence done"), done=True)

    def label_everywhere(self) -> None:
        """The selection, or else the span that was labelled last."""
        from kinner.gui.canvas.occurrences import OccurrencesDialog

        sentence, selection = self.canvas.sentence, self.canvas.selection
        wanted = self.last_span
        if sentence and selection and self.picker.choice:
            wanted = (sentence.text[slice(*selection)].strip(), self.picker.choice)
        if wanted and wanted[0] and self.context.labels:
            self.canvas.select(None)
            OccurrencesDialog(self.context, *wanted, self).open()
        else:
            self.context.notice.emit(tr("Select some text first."))

    def edit(
        self,
        title: Message,
        *,
        add: Sequence[Span] = (),
        remove: Sequence[Span] = (),
        reject: Sequence[Span] = (),
        accepted: bool = False,
        done: bool | None = None,
        move_on: bool = False,
    ) -> None:
        """Change the current sentence: on screen first, so that no key waits for the disk.

        What is added is the user's own, unless it is `accepted` as it was suggested.
        """
        canvas, old = self.canvas, self.canvas.sentence
        if not old or not old.text:
            return
        new = _foreseen(old, add, remove, reject, done)
        last = canvas.current == len(self.feed) - 1
        self.feed.foresee(new)
        later = [it for it in new.suggestions if it.start >= min(canvas.anchor, canvas.caret)]
        canvas.select_mark(later[0] if later and isinstance(canvas.mark, Suggestion) else None)
        if move_on:
            canvas.set_current(canvas.current + 1)
        canvas.viewport().repaint()
        try:
            annotate(
                self.context.project,
                title,
                add=[Adopted(old.id, it, old.origins.get(it) if accepted else None) for it in add],
                remove=[Mention(old.id, span) for span in remove],
                reject=[Mention(old.id, span) for span in reject],
                done=[old.id] if done else [],
                reopen=[old.id] if done is False else [],
            )
        finally:  # whatever happened, show what is on disk
            self.feed.forget_matches()
            canvas.viewport().update()
        if move_on and last:
            self.ran_out.emit(1)

    # Following the canvas and the project

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        self._settle.start(_SETTLE_MS)

    def _offer_labels(self) -> None:
        canvas = self.canvas
        if self.picker.field.hasFocus():
            canvas.setFocus()
        self.picker.hide()
        if canvas.sentence and canvas.selection and not canvas.dragging:
            ranked = self.ranker.rank(canvas.sentence.text, *canvas.selection)
            own = canvas.mark and canvas.mark.label
            self._remove.setVisible(canvas.mark is not None)
            self.picker.offer(sorted(ranked, key=lambda label: label.name != own))
            self.picker.place(canvas.selection_box())
        self.state_changed.emit()

    def _scrolled(self) -> None:
        self._settle.start(_SETTLE_MS)
        if self.canvas.selection and not self.canvas.dragging:
            self.picker.place(self.canvas.selection_box())

    def postpone_suggestions(self, milliseconds: int) -> None:
        """What is on screen may well be replaced by then."""
        self._settle.start(milliseconds)

    def ask_for_suggestions(self) -> None:
        if self.isVisible() and (shown := list(self.canvas.visible())):
            self.context.showing(self.feed.ids[shown[0] : shown[-1] + _LOOK_AHEAD])

    def _rematch(self) -> None:
        self.feed.forget_matches()
        self._refresh()

    def _hear(self, change: Change) -> None:
        if change.tables <= _UNSHOWN_TABLES:
            return
        self.feed.forget(change)
        if isinstance(change, Travel):
            self.canvas.select(None)
        self._refresh()
        if isinstance(change, Travel) and self.isVisible():
            here = self.canvas.sentence
            ids = (here.id,) if here and here.id in change.sentence_ids else change.sentence_ids
            if ids and (index := self.feed.find(ids[0])) is not None:
                self.canvas.set_current(index)

    def _refresh(self) -> None:
        canvas = self.canvas
        if not self.isVisible():
            return
        canvas.label_colors = self.context.label_colors
        self.pen = self.pen if self.pen in canvas.label_colors else None
        if sentence := canvas.sentence:
            present: list[Mark] = [*sentence.suggestions, *sentence.spans]
            marks = {_order(it): it for it in present}
            if max(canvas.anchor, canvas.caret) > len(sentence.text):
                canvas.place_caret(0)
            elif canvas.mark:  # a newer model may have changed its mind; the selection stays
                canvas.mark = marks.get(_order(canvas.mark), canvas.mark)
        canvas.scroll_by(0)
        self.state_changed.emit()


def _order(mark: Mark) -> tuple[int, int, str]:
    return mark.start, mark.end, mark.label


def _foreseen(
    old: Sentence,
    add: Sequence[Span],
    remove: Sequence[Span],
    reject: Sequence[Span],
    done: bool | None,
) -> Sentence:
    new = replace(
        old,
        spans=tuple(sorted({*old.spans} - {*remove} | {*add})),
        unchecked=frozenset() if done else old.unchecked - {*add},
        rejected=old.rejected | {*reject},
        done=old.done if done is None else done,
        unknown=old.unknown if done is None else frozenset(),
    )
    return replace(new, suggestions=tuple(filter(new.awaits, old.suggestions)))
