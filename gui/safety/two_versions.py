"""Asks how to go on after another program has replaced the open project's file."""

from pathlib import Path

from PySide6.QtCore import Signal, SignalInstance
from PySide6.QtWidgets import QPushButton, QWidget

from kinner.gui.common.i18n import tr
from kinner.gui.common.widgets import Dialog, button, card, column, row, text_label
from kinner.gui.safety.restoring import done_sentences


class TwoVersionsDialog(Dialog):
    mine_wanted = Signal()
    other_wanted = Signal()
    both_wanted = Signal()

    def __init__(self, parent: QWidget, path: Path, mine: Path) -> None:
        super().__init__(parent, tr("The project's file was replaced"))
        self.mine = self._choice(tr("Go on with mine"), self.mine_wanted)
        self.other = self._choice(tr("Go on with the other"), self.other_wanted)
        self.both = self._choice(tr("Combine both…"), self.both_wanted)
        cards = [_version(tr("Your version"), done_sentences(mine))]
        if other := done_sentences(path):
            cause = tr(
                "Another program, perhaps a sync service, put another version of {name} in place "
                "of the one that you had open. Both are safe: the one that you do not go on with "
                "stays under File > Restore a backup.",
                name=path.name,
            )
            cards.append(_version(tr("The other version"), other))
            choices = [self.other, self.mine, self.both]
        else:
            cause = tr(
                "{name} was moved, deleted or overwritten while it was open. Your version is safe, "
                "and can be put back in its place.",
                name=path.name,
            )
            choices = [button(tr("Close"), self.reject), self.mine]
        self.ok = choices[-1]
        self.ok.setProperty("role", "primary")
        self.ok.setDefault(True)
        last_step = tr("If you were in the middle of a change, you may have to make it again.")
        layout = column(
            *(text_label(self.windowTitle(), "heading"), text_label(cause, wrap=True)),
            *(row(*cards), text_label(last_step, "muted", wrap=True), row(None, *choices)),
            margin=20,
            spacing=14,
        )
        self.setLayout(layout)
        self.setMinimumWidth(560)

    def _choice(self, title: str, wanted: SignalInstance) -> QPushButton:
        def choose() -> None:
            self.accept()
            wanted.emit()

        return button(title, choose)


def _version(title: str, done: str | None) -> QWidget:
    return card(text_label(title, "heading"), text_label(tr("Done sentences: {count}", count=done)))
