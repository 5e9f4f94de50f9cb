"""The Review page: one editor, and a panel for each way of choosing what it shows."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QPushButton, QSplitter, QStackedWidget, QWidget

from kinner.gui.canvas.commands import PlainKeys
from kinner.gui.canvas.labeller import Labeller
from kinner.gui.common.commands import Command, Menu
from kinner.gui.common.context import Context
from kinner.gui.common.i18n import tr
from kinner.gui.common.page import Page
from kinner.gui.common.widgets import button, card, column, empty_state, row
from kinner.gui.labels.panel import LabelsPanel
from kinner.gui.review.bulk import AcceptAboveDialog
from kinner.gui.review.groups import GroupsPanel
from kinner.gui.review.mistakes import MistakesPanel
from kinner.gui.review.queue import QueuePanel, UncheckedPanel
from kinner.gui.review.worklist import Panel
from kinner.storage.project import Change


class ReviewPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.editor = editor = Labeller(context)
        self.queue, self.mistakes = QueuePanel(editor), MistakesPanel(editor)
        self.documents = GroupsPanel(editor, documents=True)
        self.strings = GroupsPanel(editor, documents=False)
        self.unchecked = UncheckedPanel(editor)
        self._modes: dict[str, tuple[str, Panel]] = {
            "queue": (tr("Label next"), self.queue),
            "documents": (tr("By document"), self.documents),
            "strings": (tr("By entity"), self.strings),
            "mistakes": (tr("Likely mistakes"), self.mistakes),
            "unchecked": (tr("Unchecked"), self.unchecked),
        }
        self.panel: Panel = self.queue
        self.tabs: dict[Panel, QPushButton] = {}
        self._side, self._middle, group = QStackedWidget(), QStackedWidget(), QButtonGroup(self)
        for title, panel in self._modes.values():
            self.tabs[panel] = button(title, partial(self.show_panel, panel), "tab")
            self.tabs[panel].setCheckable(True)
            group.addButton(self.tabs[panel])
            self._side.addWidget(panel)
            panel.emptied.connect(self._show_nothing)
            panel.filled.connect(partial(self._show_middle, editor))
        self.tabs[self.queue].setChecked(True)
        self._middle.addWidget(editor)
        self._nothing: QWidget | None = None
        labels = LabelsPanel(context)
        splitter = QSplitter(childrenCollapsible=False)
        for part in (self._side, card(self._middle, margin=4), labels):
            splitter.addWidget(part)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([300, 760, 220])
        self.above = button(tr("Accept above a confidence…"), self._accept_above, "flat", "check")
        top = row(*self.tabs.values(), None, self.above, spacing=4)
        whole = column(top, splitter, margin=10)
        whole.setStretch(1, 1)
        self.setLayout(whole)
        self.setFocusProxy(editor)
        PlainKeys(self, editor.canvas)
        labels.chosen.connect(editor.label)
        editor.ran_out.connect(lambda step: self.panel.ran_out(step))
        editor.canvas.captions = lambda index: self.panel.caption(index)
        editor.canvas.highlights = lambda text: self.panel.highlights(text)

    def commands(self) -> list[Command]:
        def in_groups() -> bool:
            return isinstance(self.panel, GroupsPanel)

        def in_mistakes() -> bool:
            return self.panel is self.mistakes

        def settle(accept: bool) -> None:
            if isinstance(self.panel, GroupsPanel):
                self.panel.settle(accept=accept)

        command = partial(Command, menu=Menu.REVIEW)
        modes = [
            command(f"review_{name}", title=title, run=partial(self.show_panel, panel))
            for name, (title, panel) in self._modes.items()
        ]
        keyed = (
            (
                "accept_group",
                tr("Accept the document or entity"),
                partial(settle, True),
                "Shift+A",
                in_groups,
            ),
            (
                "reject_group",
                tr("Reject the document or entity"),
                partial(settle, False),
                "Shift+X",
                in_groups,
            ),
            (
                "fix",
                tr("Fix the mistake"),
                partial(self.mistakes.settle, fix=True),
                "F",
                in_mistakes,
            ),
            (
                "keep",
                tr("Keep the label as it is"),
                partial(self.mistakes.settle, fix=False),
                "K",
                in_mistakes,
            ),
            (
                "next_item",
                tr("Next in the list"),
                lambda: self.panel.ran_out(1),
                "Alt+Down",
                lambda: True,
            ),
            (
                "previous_item",
                tr("Previous in the list"),
                lambda: self.panel.ran_out(-1),
                "Alt+Up",
                lambda: True,
            ),
        )
        return [
            *modes,
            command(
                "review_accept_above", title=self.above.text(), run=self._accept_above, section=True
            ),
            *(
                Command(f"review_{name}", Menu.REVIEW, title, run, (key,), enabled)
                for name, title, run, key, enabled in keyed
            ),
            *self.editor.commands(Menu.ANNOTATE),
        ]

    def refresh(self, change: Change | None) -> None:
        if change:
            self.panel.hear(change)
        else:
            self.panel.enter()

    def show_panel(self, panel: Panel, recheck: str | None = None) -> None:
        self.panel, self.unchecked.label = panel, recheck
        self.tabs[panel].setChecked(True)
        self._side.setCurrentWidget(panel)
        self.setFocus()
        panel.enter()

    def recheck(self, label: str) -> None:
        """Go through the sentences that were done before this label existed."""
        self.show_panel(self.unchecked, label)

    def _show_nothing(self, title: str, advice: str) -> None:
        old, self._nothing = self._nothing, empty_state("review", title, advice)
        self._nothing.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._middle.addWidget(self._nothing)
        self._show_middle(self._nothing)
        if old:
            old.deleteLater()

    def _show_middle(self, view: QWidget) -> None:
        """The keys stay with the middle, unless the user is in a side panel."""
        focused = self.window().focusWidget()
        self._middle.setCurrentWidget(view)
        self.setFocusProxy(view)
        if self.isVisible() and not (focused and self._side.isAncestorOf(focused)):
            view.setFocus()

    def _accept_above(self) -> None:
        AcceptAboveDialog(self.context, self).open()
